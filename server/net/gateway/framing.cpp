#include "server/net/gateway/framing.hpp"

#include <fmt/compile.h>

#include <nlohmann/json.hpp>

#include "server/net/http/errors.hpp"

namespace almanac::net::gateway {
namespace {

std::string in_chunk(const auto&... parts) {
  constexpr std::size_t kMostFramingBytes = 20;
  const std::size_t size = (std::string_view(parts).size() + ...);
  std::string chunk;
  chunk.reserve(size + kMostFramingBytes);
  chunk += fmt::format(FMT_COMPILE("{:x}\r\n"), size);
  (chunk.append(parts), ...);
  chunk += "\r\n";
  return chunk;
}

http::CloseCode close_code_of(const Refusal& refusal) {
  if (refusal.reason == Reason::kShuttingDown) return http::CloseCode::kGoingAway;
  const auto code = wire::to_failure(refusal).code;
  return code == "UNAVAILABLE" || code == "RESOURCE_EXHAUSTED" ? http::CloseCode::kTryLater
                                                               : http::CloseCode::kRefused;
}

std::string connect_end(const std::optional<Refusal>& refusal) {
  wire::Json end = wire::Json::object();
  if (refusal) {
    end["error"] = http::error_of(*refusal);
    end["metadata"]["almanac-reason"].push_back(name(refusal->reason));
  }
  return in_chunk(in_envelope(Envelope::kEnd, wire::json_line(end)));
}

}  // namespace

std::string frame_of(Framing framing, const google::protobuf::Descriptor& type,
                     std::string_view serialised, std::optional<std::int64_t> id) {
  if (framing == Framing::kWebSocketProto)
    return http::websocket_frame(http::Opcode::kBinary, serialised);
  const auto bytes =
      framing == Framing::kConnectProto ? std::string(serialised) : wire::to_json(type, serialised);
  if (framing == Framing::kWebSocketJson) return http::websocket_frame(http::Opcode::kText, bytes);
  if (framing != Framing::kEventStream) return in_chunk(in_envelope(Envelope::kMessage, bytes));
  return in_chunk(id ? fmt::format("id: {}\n", *id) : "", "data: ", bytes, "\n\n");
}

std::string last_frame(Framing framing, const std::optional<Refusal>& refusal,
                       std::optional<http::CloseCode> code) {
  if (framing == Framing::kConnectJson || framing == Framing::kConnectProto)
    return connect_end(refusal);
  if (!refusal) return is_websocket(framing) ? http::close_frame(http::CloseCode::kNormal, "") : "";
  const auto error = wire::json_line({{"error", http::error_of(*refusal)}});
  if (!is_websocket(framing)) return in_chunk("data: ", error, "\n\n");
  // Some clients drop a message that arrives with the close frame, so that says why too.
  return http::websocket_frame(http::Opcode::kText, error) +
         http::close_frame(code.value_or(close_code_of(*refusal)), refusal->message);
}

std::string_view without_chunking(std::string_view chunk) {
  if (chunk.empty()) return chunk;
  chunk.remove_prefix(chunk.find('\n') + 1);
  chunk.remove_suffix(2);
  return chunk;
}

std::string_view content_type_of(Framing framing) {
  if (framing == Framing::kEventStream) return "text/event-stream";
  return framing == Framing::kConnectJson ? "application/connect+json"
                                          : "application/connect+proto";
}

}  // namespace almanac::net::gateway
