#include "server/net/gateway/codec.hpp"

#include <google/protobuf/util/json_util.h>
#define ZLIB_CONST
#include <zlib.h>

#include <nlohmann/json.hpp>

#include "server/net/http/big_endian.hpp"
#include "shared/base/text/suggest.hpp"
#include "shared/base/text/unicode.hpp"
#include "shared/rpc/channel.hpp"
#include "shared/wire/json/json.hpp"

namespace almanac::net::gateway {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using nlohmann::json;

constexpr std::size_t kLengthBytes = 4;
constexpr std::size_t kLongestComplaint = 300;  // characters

// No request nests half as deep.
constexpr int kMostJsonDepth = 16;

std::vector<std::string> field_names(const Descriptor& type, const std::string& prefix) {
  std::vector<std::string> names;
  names.reserve(static_cast<std::size_t>(type.field_count()));
  for (int i = 0; i < type.field_count(); ++i) names.push_back(prefix + type.field(i)->name());
  return names;
}

// `prefix` is the path to `type` from the request, such as "position.".
Result<const FieldDescriptor*> field_named(const Descriptor& type, const std::string& prefix,
                                           const std::string& name) {
  if (const auto* field = type.FindFieldByName(name)) return field;
  if (const auto* field = type.FindFieldByCamelcaseName(name)) return field;
  return refuse(Reason::kBadArgument, "the request has no field {}; {}", text::quote(prefix + name),
                type.field_count() == 0 ? "it takes none"
                                        : text::suggest(prefix + name, field_names(type, prefix)));
}

tl::unexpected<Refusal> needs_its_parts(const FieldDescriptor& field, const std::string& path) {
  return refuse(Reason::kBadArgument, "{} is made of fields: {}", path,
                text::list(field_names(*field.message_type(), path + ".")));
}

Result<void> check_enum(const json& value, const google::protobuf::EnumDescriptor& type,
                        const std::string& path) {
  if (!value.is_string()) return {};
  const auto& name = value.get_ref<const std::string&>();
  const bool is_number = !name.empty() && name.find_first_not_of("0123456789") == std::string::npos;
  if (is_number || type.FindValueByName(name) != nullptr) return {};
  std::vector<std::string> names;
  for (int i = 1; i < type.value_count(); ++i) names.push_back(type.value(i)->name());
  return refuse(Reason::kBadArgument, "{} cannot be {}; {}", path, text::quote(name),
                text::suggest(name, names));
}

std::string_view wanted_by(const FieldDescriptor& field) {
  switch (field.cpp_type()) {
    case FieldDescriptor::CPPTYPE_INT32:
      return "a whole number, of up to 2,147,483,647 in size";
    case FieldDescriptor::CPPTYPE_DOUBLE:
    case FieldDescriptor::CPPTYPE_FLOAT:
      return "a number";
    case FieldDescriptor::CPPTYPE_BOOL:
      return "true or false";
    case FieldDescriptor::CPPTYPE_STRING:
      return field.type() == FieldDescriptor::TYPE_BYTES ? "base64" : "text";
    case FieldDescriptor::CPPTYPE_ENUM:
      return "one of its names";
    default:
      return "a whole number";
  }
}

// The first value that protobuf does not take by itself, if there is one.
// NOLINTNEXTLINE(misc-no-recursion): the depth is at most kMostJsonDepth
Result<void> check_values(const json& object, const Message& kind, const std::string& prefix) {
  for (const auto& [name, value] : object.items()) {
    const FieldDescriptor& field = **field_named(*kind.GetDescriptor(), prefix, name);
    const std::unique_ptr<Message> alone(kind.New());
    if (google::protobuf::util::JsonStringToMessage(json{{name, value}}.dump(), alone.get()).ok())
      continue;
    if (field.message_type() != nullptr && !field.is_repeated())
      return check_values(value, kind.GetReflection()->GetMessage(kind, &field),
                          prefix + name + ".");
    return refuse(Reason::kBadArgument, "{}{} must be {}{}, not {}", prefix, name,
                  field.is_repeated() ? "a list, each " : "", wanted_by(field),
                  text::quote(value.is_string() ? value.get<std::string>() : value.dump()));
  }
  return {};
}

// Lua has one kind of table, so its encoders write an empty one as any of [], {} and null.
bool is_empty_table(const json& value) {
  return value.is_null() || (value.is_structured() && value.empty());
}

// An empty table may stand for a list or a message.
void shape_empty_table(json& value, const FieldDescriptor& field) {
  if (!is_empty_table(value)) return;
  if (field.is_repeated()) {
    value = json::array();
  } else if (field.message_type() != nullptr) {
    value = json::object();
  }
}

// Protobuf's own complaints about these faults do not say what would be right.
// NOLINTNEXTLINE(misc-no-recursion): the depth is at most kMostJsonDepth
Result<void> check_fields(json& object, const Descriptor& type, const std::string& prefix) {
  std::map<const google::protobuf::OneofDescriptor*, std::string> chosen;
  for (auto& [name, value] : object.get_ref<json::object_t&>()) {
    const auto found = field_named(type, prefix, name);
    if (!found) return pass_on(found);
    if (value.is_null()) continue;
    const FieldDescriptor& field = **found;
    shape_empty_table(value, field);
    const auto path = prefix + name;
    if (const auto* choice = field.containing_oneof();
        choice && !chosen.emplace(choice, path).second)
      return refuse(Reason::kBadArgument, "give {} or {}, not both", chosen[choice], path);
    Result<void> sound;
    if (field.enum_type() != nullptr) {
      for (const json& each : value)
        sound = sound.and_then([&] { return check_enum(each, *field.enum_type(), path); });
    } else if (field.message_type() != nullptr && !field.is_repeated()) {
      sound = value.is_object() ? check_fields(value, *field.message_type(), path + ".")
                                : needs_its_parts(field, path);
    }
    if (!sound) return sound;
  }
  return {};
}

Result<void> from_fields(json fields, Message& request) {
  if (auto sound = check_fields(fields, *request.GetDescriptor(), ""); !sound) return sound;
  const auto status = google::protobuf::util::JsonStringToMessage(fields.dump(), &request);
  if (status.ok()) return {};
  if (auto sound = check_values(fields, request, ""); !sound) return sound;
  return refuse(Reason::kBadArgument, "the request is not a valid {}: {}",
                request.GetDescriptor()->name(),
                text::shorten(std::string(status.message()), kLongestComplaint));
}

Result<void> from_json(const std::string& bytes, Message& request) {
  if (text::trim(bytes).empty()) return {};
  const auto limit_depth = [](int depth, json::parse_event_t /*event*/, json& /*parsed*/) {
    if (depth > kMostJsonDepth) throw std::length_error("too deep");
    return true;
  };
  try {
    json parsed = json::parse(bytes, limit_depth);
    if (is_empty_table(parsed)) return {};
    if (!parsed.is_object()) return refuse(Reason::kBadArgument, "a request is a JSON object");
    return from_fields(std::move(parsed), request);
  } catch (const std::length_error&) {
    return refuse(Reason::kOverLimit, "JSON may nest at most {} deep", kMostJsonDepth);
  } catch (const json::exception& error) {
    const std::string_view why = error.what();  // after an id in square brackets
    return refuse(Reason::kBadArgument, "the request is not valid JSON: {}",
                  text::shorten(why.substr(why.find("] ") + 2), kLongestComplaint));
  }
}

// Protobuf reads numbers, flags and enums from JSON strings too, so each value stays a string.
Result<void> add_parameter(json& root, const Descriptor& root_type, const std::string& path,
                           const std::string& value) {
  json* slot = &root;
  const Descriptor* type = &root_type;
  for (std::size_t start = 0;;) {
    const auto dot = path.find('.', start);
    const auto found = field_named(*type, path.substr(0, start), path.substr(start, dot - start));
    if (!found) return pass_on(found);
    const FieldDescriptor& field = **found;
    slot = &(*slot)[field.name()];
    type = field.message_type();
    if (type != nullptr && dot != std::string::npos) {
      start = dot + 1;
      continue;
    }
    if (type != nullptr) return needs_its_parts(field, path);
    if (dot != std::string::npos)
      return refuse(Reason::kBadArgument, "{} has no fields", path.substr(0, dot));
    if (!field.is_repeated() && !slot->is_null())
      return refuse(Reason::kBadArgument, "{} is given twice", path);
    if (!text::is_utf8(value)) return refuse(Reason::kBadText, "{} is not valid UTF-8", path);
    (field.is_repeated() ? slot->emplace_back() : *slot) = value;
    return {};
  }
}

Result<void> from_query(const http::Fields& query, Message& request) {
  if (query.empty()) return {};
  json fields = json::object();
  for (const auto& [path, value] : query) {
    if (auto added = add_parameter(fields, *request.GetDescriptor(), path, value); !added)
      return added;
  }
  return from_fields(std::move(fields), request);
}

}  // namespace

Result<void> decode(const Input& input, Message& request) {
  if (const auto* query = std::get_if<http::Fields>(&input)) return from_query(*query, request);
  const auto& [codec, bytes] = std::get<Body>(input);
  if (codec == Codec::kJson) return from_json(bytes, request);
  // Protobuf would log each string that is not UTF-8, and so let a client fill the log.
  const google::protobuf::LogSilencer quiet;
  if (request.ParseFromString(bytes)) return {};
  return refuse(Reason::kBadArgument, "the request is not a valid {}", request.GetTypeName());
}

std::string encode(const Message& message, Codec codec) {
  return codec == Codec::kJson ? wire::to_json(message) : message.SerializeAsString();
}

Result<std::string> gunzip(std::string_view compressed) {
  constexpr int kGzipOnly = 16 + MAX_WBITS;
  if (compressed.empty()) return "";
  std::string bytes(rpc::kMaxRequestBytes + 1, '\0');
  z_stream stream{.next_in = reinterpret_cast<const Bytef*>(compressed.data()),
                  .avail_in = static_cast<uInt>(compressed.size()),
                  .next_out = reinterpret_cast<Bytef*>(bytes.data()),
                  .avail_out = static_cast<uInt>(bytes.size())};
  if (inflateInit2(&stream, kGzipOnly) != Z_OK) throw std::bad_alloc();
  const int status = inflate(&stream, Z_FINISH);
  inflateEnd(&stream);
  if (stream.avail_out == 0)
    return refuse(Reason::kOverLimit, "a request's body has at most {} bytes, once inflated",
                  rpc::kMaxRequestBytes);
  if (status != Z_STREAM_END || stream.avail_in > 0)
    return refuse(Reason::kBadArgument, "the body is said to be gzip, but is not one whole member");
  return bytes.substr(0, stream.total_out);
}

std::string in_envelope(Envelope kind, std::string_view bytes) {
  return (static_cast<char>(kind) + http::to_big_endian(bytes.size(), kLengthBytes)).append(bytes);
}

Result<std::string> from_envelope(std::string_view body, bool may_be_gzip) {
  constexpr std::size_t kHeadBytes = 1 + kLengthBytes;
  const bool is_gzip = may_be_gzip && body.starts_with(static_cast<char>(Envelope::kCompressed));
  if (body.size() < kHeadBytes || (body[0] != static_cast<char>(Envelope::kMessage) && !is_gzip) ||
      http::from_big_endian(body.substr(1, kLengthBytes)) != body.size() - kHeadBytes)
    return refuse(Reason::kBadArgument,
                  "the body must be one message, after a byte of 0 and its length in 4 bytes; the "
                  "byte is 1 with Connect-Content-Encoding: gzip");
  return is_gzip ? gunzip(body.substr(kHeadBytes)) : std::string(body.substr(kHeadBytes));
}

}  // namespace almanac::net::gateway
