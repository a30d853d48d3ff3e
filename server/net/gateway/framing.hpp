// How each kind of HTTP stream wraps its messages, and how it ends.
#pragma once

#include <optional>

#include "server/net/gateway/codec.hpp"
#include "server/net/http/websocket.hpp"

namespace almanac::net::gateway {

enum class Framing : std::uint8_t {
  kEventStream,
  kConnectJson,
  kConnectProto,
  kWebSocketJson,
  kWebSocketProto
};
inline constexpr std::size_t kFramingCount = 5;

// The WebSocket subprotocol with which a client asks for protobuf.
inline constexpr std::string_view kProtoSubprotocol = "almanac.proto";

constexpr bool is_websocket(Framing framing) {
  return framing == Framing::kWebSocketJson || framing == Framing::kWebSocketProto;
}

// All but a WebSocket's bytes come as one HTTP chunk. An event stream gives `id` to the client to
// resume from.
std::string frame_of(Framing framing, const google::protobuf::Descriptor& type,
                     std::string_view serialised, std::optional<std::int64_t> id = {});

inline std::string frame_of(Framing framing, const Message& message) {
  return frame_of(framing, *message.GetDescriptor(), message.SerializeAsString());
}

// The last bytes of a stream, which may be none. A WebSocket's code follows from the refusal,
// unless one is given.
std::string last_frame(Framing framing, const std::optional<Refusal>& refusal,
                       std::optional<http::CloseCode> code = {});

// For HTTP/1.0, which has no chunks.
std::string_view without_chunking(std::string_view chunk);
inline constexpr std::string_view kLastChunk = "0\r\n\r\n";

std::string_view content_type_of(Framing framing);

}  // namespace almanac::net::gateway
