#include "server/net/http/websocket.hpp"

#include <openssl/evp.h>
#include <openssl/sha.h>

#include <array>

#include "server/net/http/big_endian.hpp"
#include "shared/base/text/unicode.hpp"
#include "shared/rpc/channel.hpp"

namespace almanac::net::http {
namespace {

constexpr std::string_view kHandshakeSuffix = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
constexpr std::size_t kKeyLength = 24;

// The first byte of a frame.
constexpr unsigned kFinal = 0x80;
constexpr unsigned kReserved = 0x70;
constexpr unsigned kOpcode = 0x0f;

// The second.
constexpr unsigned kMasked = 0x80;
constexpr unsigned kLength = 0x7f;
constexpr unsigned kLongestShort = 125;
constexpr unsigned kLengthIn2Bytes = 126;
constexpr unsigned kLengthIn8Bytes = 127;

constexpr std::size_t kMaskBytes = 4;

Result<void> check_frame(unsigned first, unsigned second, bool is_mid_message) {
  const auto bad = [](std::string_view why) {
    return refuse(Reason::kBadArgument, "this is not a valid WebSocket frame: {}", why);
  };
  if ((first & kReserved) != 0) return bad("it uses an extension");
  if ((second & kMasked) == 0) return bad("it has no mask");
  switch (static_cast<Opcode>(first & kOpcode)) {
    case Opcode::kContinuation:
      return is_mid_message ? Result<void>() : bad("it continues no message");
    case Opcode::kText:
    case Opcode::kBinary:
      return is_mid_message ? bad("the last message is not finished") : Result<void>();
    case Opcode::kClose:
    case Opcode::kPing:
    case Opcode::kPong:
      return (first & kFinal) != 0 && (second & kLength) <= kLongestShort
                 ? Result<void>()
                 : bad("a control frame is in one piece, of at most 125 bytes");
  }
  return bad("its opcode is unknown");
}

tl::unexpected<WebSocketReader::Fault> fault(CloseCode code, std::string why) {
  const Reason reason = code == CloseCode::kTooBig    ? Reason::kOverLimit
                        : code == CloseCode::kNotUtf8 ? Reason::kBadText
                                                      : Reason::kBadArgument;
  return tl::unexpected(WebSocketReader::Fault{code, {reason, std::move(why)}});
}

tl::expected<void, WebSocketReader::Fault> check_close(std::string_view payload) {
  if (payload.empty()) return {};
  const std::uint64_t code = payload.size() < 2 ? 0 : from_big_endian(payload.substr(0, 2));
  const bool may_be_sent = (code >= 1000 && code <= 1003) || (code >= 1007 && code <= 1014) ||
                           (code >= 3000 && code <= 4999);
  if (!may_be_sent) return fault(CloseCode::kProtocolError, "that is not a code to close with");
  if (!text::is_utf8(payload.substr(2)))
    return fault(CloseCode::kNotUtf8, "the reason for closing is not valid UTF-8");
  return {};
}

class ClosingStream final : public Stream {
 public:
  ClosingStream(Connection& connection, WebSocketReader reader)
      : connection_(connection), reader_(std::move(reader)) {}

  std::size_t on_bytes(std::string_view bytes) override {
    const auto frame = reader_.read(bytes);
    if (!frame || frame->opcode == Opcode::kClose) connection_.finish();
    return frame ? frame->size : 0;
  }

  void on_writable() override { connection_.set_timer(std::chrono::seconds(1)); }
  void on_timer() override { connection_.finish(); }
  void on_shutdown() override {}
  void on_detached() override {}

 private:
  Connection& connection_;
  WebSocketReader reader_;
};

}  // namespace

void await_close(Connection& connection, WebSocketReader reader) {
  const auto closing = std::make_shared<ClosingStream>(connection, std::move(reader));
  connection.hand_over(closing);
  closing->on_writable();
}

Result<Response> accept_websocket(const Request& request) {
  const auto key = request.header("sec-websocket-key");
  if (request.method != "GET" || key.size() != kKeyLength ||
      request.header("sec-websocket-version") != "13")
    return refuse(Reason::kBadArgument,
                  "a WebSocket begins with a GET that has a Sec-WebSocket-Key, and "
                  "Sec-WebSocket-Version: 13");
  const auto salted = fmt::format("{}{}", key, kHandshakeSuffix);
  std::array<unsigned char, SHA_DIGEST_LENGTH> digest{};
  SHA1(reinterpret_cast<const unsigned char*>(salted.data()), salted.size(), digest.data());
  std::array<unsigned char, 2UL * SHA_DIGEST_LENGTH> encoded{};
  const int size = EVP_EncodeBlock(encoded.data(), digest.data(), SHA_DIGEST_LENGTH);
  return Response{101,
                  {{"Upgrade", "websocket"},
                   {"Connection", "Upgrade"},
                   {"Sec-WebSocket-Accept", {encoded.begin(), encoded.begin() + size}}}};
}

std::string websocket_frame(Opcode opcode, std::string_view payload) {
  std::string frame = to_big_endian(kFinal | static_cast<unsigned>(opcode), 1);
  if (payload.size() <= kLongestShort) {
    frame += to_big_endian(payload.size(), 1);
  } else if (payload.size() <= UINT16_MAX) {
    frame += to_big_endian(kLengthIn2Bytes, 1) + to_big_endian(payload.size(), 2);
  } else {
    frame += to_big_endian(kLengthIn8Bytes, 1) + to_big_endian(payload.size(), 8);
  }
  frame += payload;
  return frame;
}

std::string close_frame(CloseCode code, std::string_view reason) {
  reason = reason.substr(0, text::utf8_prefix(reason.substr(0, kLongestShort - 2)));
  return websocket_frame(Opcode::kClose,
                         to_big_endian(static_cast<unsigned>(code), 2).append(reason));
}

tl::expected<WebSocketReader::Frame, WebSocketReader::Fault> WebSocketReader::read(
    std::string_view bytes) {
  if (bytes.size() < 2) return Frame();
  const unsigned first = static_cast<unsigned char>(bytes[0]);
  const unsigned second = static_cast<unsigned char>(bytes[1]);
  if (const auto sound = check_frame(first, second, fragments_.has_value()); !sound)
    return fault(CloseCode::kProtocolError, sound.error().message);

  std::uint64_t length = second & kLength;
  const std::size_t length_bytes = length == kLengthIn8Bytes   ? 8
                                   : length == kLengthIn2Bytes ? 2
                                                               : 0;
  if (bytes.size() < 2 + length_bytes) return Frame();
  if (length_bytes > 0) length = from_big_endian(bytes.substr(2, length_bytes));
  const auto opcode = static_cast<Opcode>(first & kOpcode);
  const bool is_control = opcode >= Opcode::kClose;
  const std::size_t room = rpc::kMaxRequestBytes - (fragments_ ? fragments_->size() : 0);
  if (!is_control && length > room)
    return fault(CloseCode::kTooBig,
                 fmt::format("a message has at most {} bytes", rpc::kMaxRequestBytes));
  const std::size_t start = 2 + length_bytes + kMaskBytes;
  if (bytes.size() < start + length) return Frame();

  Frame frame{start + length, opcode, std::string(bytes.substr(start, length))};
  const auto mask = bytes.substr(start - kMaskBytes, kMaskBytes);
  for (std::size_t i = 0; i < length; ++i)
    frame.payload[i] = static_cast<char>(frame.payload[i] ^ mask[i % kMaskBytes]);
  if (opcode == Opcode::kClose) return check_close(frame.payload).map([&] { return frame; });
  if (is_control) return frame;
  if (opcode != Opcode::kContinuation) is_text_ = opcode == Opcode::kText;
  std::string message = std::exchange(fragments_, std::nullopt).value_or("").append(frame.payload);
  if ((first & kFinal) != 0 && is_text_ && !text::is_utf8(message))
    return fault(CloseCode::kNotUtf8, "a text message must be valid UTF-8");
  if ((first & kFinal) != 0) return Frame{frame.size, Opcode::kText, std::move(message)};
  fragments_ = std::move(message);
  return Frame{frame.size};
}

}  // namespace almanac::net::http
