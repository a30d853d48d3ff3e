#include "server/net/gateway/codec.hpp"

#include <nlohmann/json.hpp>

#include "server/net/gateway/json_request.hpp"
#include "server/net/http/big_endian.hpp"
#include "server/net/listener/gzip.hpp"
#include "shared/base/text/unicode.hpp"
#include "shared/rpc/channel.hpp"
#include "shared/wire/json/json.hpp"

namespace almanac::net::gateway {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using nlohmann::json;

constexpr std::size_t kLengthBytes = 4;

// Numbers, flags and enums are read from JSON strings too, so each value stays a string.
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
  return from_json(fields.dump(), request);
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
  return is_gzip ? gunzip(body.substr(kHeadBytes), rpc::kMaxRequestBytes)
                 : std::string(body.substr(kHeadBytes));
}

}  // namespace almanac::net::gateway
