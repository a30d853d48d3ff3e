// Messages from and to the bytes of HTTP: JSON, protobuf's own form, query parameters, gzip and
// Connect's envelopes. It works from descriptors, and knows no message by name.
#pragma once

#include <google/protobuf/message.h>

#include <variant>

#include "server/net/http/message.hpp"

namespace almanac::net::gateway {

using Message = google::protobuf::Message;

enum class Codec : std::uint8_t { kJson, kProto };

struct Body {
  Codec codec = Codec::kJson;
  std::string bytes;
};

// A request that has not been decoded yet: a body, or the parameters of a query.
using Input = std::variant<Body, http::Fields>;

// JSON and queries take both spellings of a field's name, and refuse a field that is unknown.
Result<void> decode(const Input& input, Message& request);
std::string encode(const Message& message, Codec codec);

enum class Envelope : std::uint8_t { kMessage = 0, kCompressed = 1, kEnd = 2 };

std::string in_envelope(Envelope kind, std::string_view bytes);

// The message in a body that is exactly one envelope.
Result<std::string> from_envelope(std::string_view body, bool may_be_gzip = false);

}  // namespace almanac::net::gateway
