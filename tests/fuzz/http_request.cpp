// Any bytes, as a request, a WebSocket's frames, an envelope or JSON, are refused or read; and a
// refusal is safe to print.
#include <cassert>

#include "almanac/v1/admin_service.pb.h"
#include "almanac/v1/play_service.pb.h"
#include "almanac/v1/world_service.pb.h"
#include "server/net/gateway/codec.hpp"
#include "server/net/http/request_reader.hpp"
#include "server/net/http/websocket.hpp"
#include "shared/base/text/unicode.hpp"

namespace almanac::net {
namespace {

template <class... Requests>
void decode_as(const gateway::Input& input) {
  const auto attempt = [&](auto request) {
    const auto decoded = gateway::decode(input, request);
    assert(decoded || text::printable(decoded.error().message) == decoded.error().message);
  };
  (attempt(Requests()), ...);
}

void decode_as_any(const gateway::Input& input) {
  decode_as<v1::WatchEventsRequest, v1::FindWeatherRequest, v1::SampleSkyRequest, v1::PlayRequest>(
      input);
}

void read_frames(std::string_view bytes) {
  http::WebSocketReader reader;
  for (auto frame = reader.read(bytes); frame && frame->size > 0; frame = reader.read(bytes)) {
    assert(frame->size <= bytes.size());
    bytes.remove_prefix(frame->size);
    if (frame->opcode == http::Opcode::kText)
      decode_as_any(gateway::Body{gateway::Codec::kJson, frame->payload});
  }
}

void read_request(std::string_view bytes) {
  http::RequestReader reader;
  std::string inbox(bytes.substr(0, bytes.size() / 2));
  auto read = reader.read(inbox);
  inbox += bytes.substr(bytes.size() / 2);
  if (read && !*read) read = reader.read(inbox);
  const auto request = read.value_or(std::nullopt);
  if (!request) return;
  decode_as_any(request->query);
  const auto body = gateway::from_envelope(request->body).value_or(request->body);
  for (const auto codec : {gateway::Codec::kJson, gateway::Codec::kProto})
    decode_as_any(gateway::Body{codec, body});
  if (http::accept_websocket(*request)) read_frames(inbox);
}

}  // namespace
}  // namespace almanac::net

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  using namespace almanac::net;
  read_request({bytes, size});
  read_frames({bytes, size});
  decode_as_any(gateway::Body{gateway::Codec::kJson, {bytes, size}});
  return 0;
}
