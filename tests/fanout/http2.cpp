#include "tests/fanout/http2.hpp"

#include <stdexcept>

#include "server/net/http/big_endian.hpp"

namespace almanac::test {
namespace {

using net::http::from_big_endian;
using net::http::to_big_endian;

enum Http2Type : char { kData = 0, kHeaders = 1, kSettings = 4, kPing = 6, kWindowUpdate = 8 };
constexpr char kEndOrAck = 1;
constexpr char kEndOfHeaders = 4;
constexpr std::size_t kHeadBytes = 9;

std::string http2_frame(Http2Type type, char flags, int stream, std::string_view body) {
  return to_big_endian(body.size(), 3) + static_cast<char>(type) + flags +
         to_big_endian(stream, 4) + std::string(body);
}

// A literal that is not compressed, or kept in the table.
std::string header(const std::string& name, const std::string& value) {
  return '\0' + to_big_endian(name.size(), 1) + name + to_big_endian(value.size(), 1) + value;
}

}  // namespace

std::string open_grpc_stream(const std::string& path, bool stalls) {
  constexpr int kInitialWindowSize = 4;
  constexpr std::size_t kWide = 1 << 30;
  const auto window =
      to_big_endian(kInitialWindowSize, 2) + to_big_endian(stalls ? 1'024 : kWide, 4);
  const auto headers = header(":method", "POST") + header(":scheme", "http") +
                       header(":path", path) + header(":authority", "localhost") +
                       header("content-type", "application/grpc") + header("te", "trailers");
  return "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n" + http2_frame(kSettings, 0, 0, window) +
         http2_frame(kWindowUpdate, 0, 0, to_big_endian(kWide, 4)) +
         http2_frame(kHeaders, kEndOfHeaders, 1, headers);
}

std::string grpc_message(const std::string& bytes, bool is_last) {
  return http2_frame(kData, is_last ? kEndOrAck : 0, 1, to_big_endian(bytes.size(), 5) + bytes);
}

std::size_t take_http2(std::string_view received, std::string_view& data, std::string& reply) {
  data = {};
  if (received.size() < kHeadBytes) return 0;
  const std::size_t length = from_big_endian(received.substr(0, 3));
  if (received.size() < kHeadBytes + length) return 0;
  const auto body = received.substr(kHeadBytes, length);
  const char type = received[3];
  const bool is_flagged = (received[4] & kEndOrAck) != 0;
  if (type == kHeaders && is_flagged)
    throw std::runtime_error("a stream was refused: " + std::string(body));
  if (type == kData) data = body;
  if (type == kSettings && !is_flagged) reply += http2_frame(kSettings, kEndOrAck, 0, "");
  if (type == kPing && !is_flagged) reply += http2_frame(kPing, kEndOrAck, 0, body);
  return kHeadBytes + length;
}

}  // namespace almanac::test
