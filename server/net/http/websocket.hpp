// WebSocket frames, as RFC 6455 defines them, with no extensions.
//
// Beast's websocket::stream is not used, because it keeps a read buffer for each connection and
// frames each message anew for each reader. Here one frame's bytes are shared by all who get it.
#pragma once

#include <cstdint>
#include <optional>

#include "server/net/http/connection.hpp"

namespace almanac::net::http {

enum class Opcode : std::uint8_t {
  kContinuation = 0,
  kText = 1,
  kBinary = 2,
  kClose = 8,
  kPing = 9,
  kPong = 10,
};

enum class CloseCode : std::uint16_t {
  kNormal = 1000,
  kGoingAway = 1001,
  kProtocolError = 1002,
  kNotUtf8 = 1007,
  kRefused = 1008,
  kTooBig = 1009,
  kTryLater = 1013
};

// The response that accepts an upgrade.
Result<Response> accept_websocket(const Request& request);

std::string websocket_frame(Opcode opcode, std::string_view payload);
// A reason that is too long for the frame is cut short.
std::string close_frame(CloseCode code, std::string_view reason);

class WebSocketReader {
 public:
  struct Frame {
    std::size_t size = 0;                   // of its bytes; 0 if they have not all come
    Opcode opcode = Opcode::kContinuation;  // kText for any whole message
    std::string payload;
  };

  struct Fault {
    CloseCode code;
    Refusal refusal;
  };

  // Reads a client's frame from the front of `bytes`. The fragments of a message each give an empty
  // continuation, except the last, which gives the message. One that is too long is refused as soon
  // as its length is known.
  tl::expected<Frame, Fault> read(std::string_view bytes);

 private:
  std::optional<std::string> fragments_;
  bool is_text_ = false;  // the message that is being read
};

// Takes over a connection on which a Close frame has been sent, and ends it once the client has
// sent its own, or after a second. Some clients lose the frame if TLS ends right behind it.
void await_close(Connection& connection, WebSocketReader reader);

}  // namespace almanac::net::http
