#include "server/net/gateway/json_request.hpp"

#include <absl/strings/escaping.h>
#include <absl/strings/numbers.h>
#include <google/protobuf/reflection.h>
#include <simdjson.h>

#include <charconv>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>
#include <optional>

#include "shared/base/text/suggest.hpp"
#include "shared/base/text/unicode.hpp"

namespace almanac::net::gateway {
namespace {

namespace pb = google::protobuf;
namespace ondemand = simdjson::ondemand;
using Field = pb::FieldDescriptor;
using Type = ondemand::json_type;

constexpr std::size_t kLongestComplaint = 300;   // characters
constexpr std::size_t kLongestQuickNumber = 20;  // characters
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// No request nests half as deep.
constexpr int kMostJsonDepth = 16;

std::vector<std::string> field_names(const pb::Descriptor& type, const std::string& prefix) {
  std::vector<std::string> names;
  names.reserve(static_cast<std::size_t>(type.field_count()));
  for (int i = 0; i < type.field_count(); ++i) names.push_back(prefix + type.field(i)->name());
  return names;
}

std::string_view wanted_by(const Field& field) {
  switch (field.cpp_type()) {
    case Field::CPPTYPE_INT32:
      return "a whole number, of up to 2,147,483,647 in size";
    case Field::CPPTYPE_DOUBLE:
    case Field::CPPTYPE_FLOAT:
      return "a number";
    case Field::CPPTYPE_BOOL:
      return "true or false";
    case Field::CPPTYPE_STRING:
      return field.type() == Field::TYPE_BYTES ? "base64" : "text";
    case Field::CPPTYPE_ENUM:
      return "one of its names";
    default:
      return "a whole number";
  }
}

// A value that is not a list or an object.
struct Scalar {
  Type type = Type::null;
  std::string_view text;  // a string's content, or else the value as it was written
  double number = 0;

  absl::string_view for_absl() const { return {text.data(), text.size()}; }
};

// Like all reading here, it throws at bad syntax.
double number_of(ondemand::value& value) {
  const std::string_view written = value.raw_json_token();
  double number = value.get_double();
  // simdjson 3.0 overflows on a number such as 0.12345678901234567890123, and reports no error.
  if (written.size() > kLongestQuickNumber) std::from_chars(written.begin(), written.end(), number);
  return number;
}

// A list or an object gives its JSON as the text.
Scalar scalar_of(ondemand::value& value) {
  const Type type = value.type();
  if (type == Type::string) return {type, value.get_string()};
  if (type == Type::array || type == Type::object) return {type, simdjson::to_json_string(value)};
  const std::string_view written = text::trim(value.raw_json_token());
  if (type == Type::number) return {type, written, number_of(value)};
  if (written != "null" && written != "true" && written != "false")
    throw simdjson::simdjson_error(simdjson::INCORRECT_TYPE);
  return {type, written};
}

template <class Whole>
std::optional<Whole> whole_in(const Scalar& scalar) {
  using Limits = std::numeric_limits<Whole>;
  if (Whole exact = 0; absl::SimpleAtoi(scalar.for_absl(), &exact)) return exact;
  // Such as 3.0 or 1e3.
  const double number = scalar.number;
  if (scalar.type != Type::number || std::trunc(number) != number ||
      number < static_cast<double>(Limits::min()) || number >= std::ldexp(1.0, Limits::digits))
    return std::nullopt;
  return static_cast<Whole>(number);
}

template <class Real>
std::optional<Real> real_in(const Scalar& scalar) {
  using Limits = std::numeric_limits<Real>;
  double number = scalar.number;
  if (scalar.type != Type::number) {
    if (scalar.text == "NaN") return Limits::quiet_NaN();
    if (scalar.text == "Infinity") return Limits::infinity();
    if (scalar.text == "-Infinity") return -Limits::infinity();
    if (!absl::SimpleAtod(scalar.for_absl(), &number)) return std::nullopt;
  }
  if (std::isnan(number) || std::abs(number) > Limits::max()) return std::nullopt;
  return static_cast<Real>(number);
}

std::optional<bool> flag_in(const Scalar& scalar) {
  bool flag = false;
  if (scalar.type == Type::number || !absl::SimpleAtob(scalar.for_absl(), &flag))
    return std::nullopt;
  return flag;
}

std::optional<std::string> string_in(const Scalar& scalar, const Field& field) {
  if (scalar.type != Type::string) return std::nullopt;
  if (field.type() != Field::TYPE_BYTES) return std::string(scalar.text);
  std::string bytes;
  if (absl::WebSafeBase64Unescape(scalar.for_absl(), &bytes) ||
      absl::Base64Unescape(scalar.for_absl(), &bytes))
    return bytes;
  return std::nullopt;
}

// A number need not be a member's, so that an enumeration can grow. In a string it must be.
std::optional<int> member_in(const Scalar& scalar, const pb::EnumDescriptor& type) {
  const auto number = whole_in<int>(scalar);
  if (scalar.type != Type::string) return number;
  const auto* member =
      number ? type.FindValueByNumber(*number) : type.FindValueByName(std::string(scalar.text));
  return member != nullptr ? std::optional(member->number()) : std::nullopt;
}

// Fills one field, from one value or from each of a list's.
class FieldReader {
 public:
  FieldReader(pb::Message& message, const Field& field, std::string path)
      : message_(message),
        of_(*message.GetReflection()),
        field_(field),
        kind_(field.cpp_type()),
        path_(std::move(path)) {}

  Result<void> read(ondemand::value& value);

 private:
  Result<void> read_one(ondemand::value& value);

  // False if the value does not suit the field.
  bool store(const Scalar& scalar) {
#define ALMANAC_STORE(Name, value) \
  store(value, &pb::Reflection::Set##Name, &pb::Reflection::Add##Name)
    switch (kind_) {
      case Field::CPPTYPE_DOUBLE:
        return ALMANAC_STORE(Double, real_in<double>(scalar));
      case Field::CPPTYPE_FLOAT:
        return ALMANAC_STORE(Float, real_in<float>(scalar));
      case Field::CPPTYPE_INT32:
        return ALMANAC_STORE(Int32, whole_in<std::int32_t>(scalar));
      case Field::CPPTYPE_UINT32:
        return ALMANAC_STORE(UInt32, whole_in<std::uint32_t>(scalar));
      case Field::CPPTYPE_INT64:
        return ALMANAC_STORE(Int64, whole_in<std::int64_t>(scalar));
      case Field::CPPTYPE_UINT64:
        return ALMANAC_STORE(UInt64, whole_in<std::uint64_t>(scalar));
      case Field::CPPTYPE_BOOL:
        return ALMANAC_STORE(Bool, flag_in(scalar));
      case Field::CPPTYPE_STRING:
        return ALMANAC_STORE(String, string_in(scalar, field_));
      case Field::CPPTYPE_ENUM:
        return ALMANAC_STORE(EnumValue, member_in(scalar, *field_.enum_type()));
      case Field::CPPTYPE_MESSAGE:
        break;
    }
#undef ALMANAC_STORE
    return false;
  }

  template <class Value>
  using Setter = void (pb::Reflection::*)(pb::Message*, const Field*, Value) const;

  template <class Value>
  bool store(std::optional<Value> value, Setter<Value> set, Setter<Value> add) {
    if (value) (of_.*(field_.is_repeated() ? add : set))(&message_, &field_, std::move(*value));
    return value.has_value();
  }

  tl::unexpected<Refusal> unsuitable(const Scalar& scalar) const {
    if (kind_ == Field::CPPTYPE_MESSAGE) return needs_its_parts(field_, path_);
    if (kind_ == Field::CPPTYPE_ENUM && scalar.type == Type::string) {
      const pb::EnumDescriptor& type = *field_.enum_type();
      std::vector<std::string> names;
      for (int i = 1; i < type.value_count(); ++i) names.push_back(type.value(i)->name());
      return refuse(Reason::kBadArgument, "{} cannot be {}; {}", path_, text::quote(scalar.text),
                    text::suggest(scalar.text, names));
    }
    return refuse(Reason::kBadArgument, "{} must be {}{}, not {}", path_,
                  field_.is_repeated() ? "a list, each " : "", wanted_by(field_),
                  text::quote(scalar.text));
  }

  pb::Message& message_;
  const pb::Reflection& of_;
  const Field& field_;
  const Field::CppType kind_;
  const std::string path_;
};

// Lua has one kind of table, so its encoders write an empty one as either of [] and {}.
bool is_empty_table(const Scalar& scalar) {
  return (scalar.type == Type::array || scalar.type == Type::object) &&
         (text::trim(scalar.text.substr(1)) == (scalar.type == Type::array ? "]" : "}"));
}

// NOLINTBEGIN(misc-no-recursion): it follows the nesting of the protos
Result<void> read_object(ondemand::object object, pb::Message& message, const std::string& prefix) {
  const pb::Reflection& of = *message.GetReflection();
  for (ondemand::field member : object) {
    const std::string name(member.unescaped_key().value());
    const auto found = field_named(*message.GetDescriptor(), prefix, name);
    if (!found) return pass_on(found);
    const Field* field = *found;
    ondemand::value& value = member.value();
    of.ClearField(&message, field);  // of a name that is given twice, the last value counts
    if (value.type() == Type::null) {
      scalar_of(value);
      continue;
    }
    if (const auto* choice = field->containing_oneof(); choice && of.HasOneof(message, choice)) {
      return refuse(Reason::kBadArgument, "give {0}{1} or {0}{2}, not both", prefix,
                    of.GetOneofFieldDescriptor(message, choice)->name(), name);
    }
    if (auto read = FieldReader(message, *field, prefix + name).read(value); !read) return read;
  }
  return {};
}

Result<void> FieldReader::read(ondemand::value& value) {
  if (!field_.is_repeated()) return read_one(value);
  if (value.type() == Type::object) {
    const Scalar scalar = scalar_of(value);
    return is_empty_table(scalar) ? Result<void>() : unsuitable(scalar);
  }
  if (value.type() != Type::array) return read_one(value);
  // A list of coordinates may have many thousands, so its numbers skip the general conversion.
  std::optional<pb::MutableRepeatedFieldRef<double>> doubles;
  if (kind_ == Field::CPPTYPE_DOUBLE)
    doubles.emplace(of_.GetMutableRepeatedFieldRef<double>(&message_, &field_));
  for (ondemand::value each : value.get_array()) {
    if (doubles && each.type() == Type::number) {
      doubles->Add(number_of(each));
    } else if (auto read = read_one(each); !read) {
      return read;
    }
  }
  return {};
}

Result<void> FieldReader::read_one(ondemand::value& value) {
  const bool is_message = kind_ == Field::CPPTYPE_MESSAGE;
  const auto add_message = [&]() -> pb::Message& {
    return field_.is_repeated() ? *of_.AddMessage(&message_, &field_)
                                : *of_.MutableMessage(&message_, &field_);
  };
  if (is_message && value.type() == Type::object)
    return read_object(value.get_object(), add_message(), path_ + ".");
  const Scalar scalar = scalar_of(value);
  if (store(scalar)) return {};
  if (is_message && is_empty_table(scalar)) {
    add_message();
    return {};
  }
  // Protobuf skips a null in a list. But JavaScript writes NaN as null, and skipping that would
  // move every later number to the wrong place.
  const bool is_real = kind_ == Field::CPPTYPE_DOUBLE || kind_ == Field::CPPTYPE_FLOAT;
  if (scalar.type == Type::null && !is_real) return {};
  return unsuitable(scalar);
}
// NOLINTEND(misc-no-recursion)

Result<void> read_document(std::string_view bytes, pb::Message& request) {
  const simdjson::padded_string padded(bytes);
  ondemand::parser parser;
  ondemand::document document = parser.iterate(padded);
  if (document.type() != Type::object) {
    if (bytes == "null" || is_empty_table({document.type(), bytes})) return {};
    return refuse(Reason::kBadArgument, "a request is a JSON object");
  }
  auto read = read_object(document.get_object(), request, "");
  if (read && document.current_location().error() == simdjson::SUCCESS)
    throw simdjson::simdjson_error(simdjson::TRAILING_CONTENT);
  return read;
}

// simdjson says neither where bad syntax is nor what it expected, so a slower parser looks again.
Result<void> check_syntax(std::string_view bytes) {
  using nlohmann::json;
  const auto keep_nothing = [](int depth, json::parse_event_t /*event*/, json& /*parsed*/) {
    if (depth > kMostJsonDepth) throw std::length_error("too deep");
    return false;
  };
  try {
    std::ignore = json::parse(bytes, keep_nothing);
    return {};
  } catch (const std::length_error&) {
    return refuse(Reason::kOverLimit, "JSON may nest at most {} deep", kMostJsonDepth);
  } catch (const json::exception& error) {
    const std::string_view why = error.what();  // after an id in square brackets
    return refuse(Reason::kBadArgument, "the request is not valid JSON: {}",
                  text::shorten(why.substr(why.find("] ") + 2), kLongestComplaint));
  }
}

}  // namespace

Result<void> from_json(std::string_view bytes, pb::Message& request) {
  if (bytes.starts_with(kByteOrderMark)) bytes.remove_prefix(kByteOrderMark.size());
  if (text::trim(bytes).empty()) return {};
  Result<void> read;
  try {
    read = read_document(text::trim(bytes), request);
  } catch (const simdjson::simdjson_error& error) {
    if (error.error() == simdjson::MEMALLOC) throw std::bad_alloc();
    read = refuse(Reason::kBadArgument, "the request is not valid JSON: {}", error.what());
  }
  return read ? read : check_syntax(bytes).and_then([&] { return read; });
}

Result<const Field*> field_named(const pb::Descriptor& type, const std::string& prefix,
                                 const std::string& name) {
  if (const auto* field = type.FindFieldByName(name)) return field;
  if (const auto* field = type.FindFieldByCamelcaseName(name)) return field;
  return refuse(Reason::kBadArgument, "the request has no field {}; {}", text::quote(prefix + name),
                type.field_count() == 0 ? "it takes none"
                                        : text::suggest(prefix + name, field_names(type, prefix)));
}

tl::unexpected<Refusal> needs_its_parts(const Field& field, const std::string& path) {
  return refuse(Reason::kBadArgument, "{} is made of fields: {}", path,
                text::list(field_names(*field.message_type(), path + ".")));
}

}  // namespace almanac::net::gateway
