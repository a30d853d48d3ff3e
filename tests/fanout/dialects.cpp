#include <fmt/core.h>

#include <stdexcept>

#include "tests/fanout/crowd.hpp"

namespace almanac::test {
namespace {

enum Http2Type : char { kData = 0, kHeaders = 1, kSettings = 4, kPing = 6, kWindowUpdate = 8 };
constexpr char kEndOrAck = 1;
constexpr char kEndOfHeaders = 4;
constexpr std::size_t kHeadBytes = 9;

std::string big_endian(std::size_t number, int bytes) {
  std::string encoded;
  while (bytes-- > 0) encoded += static_cast<char>(number >> (8 * bytes));
  return encoded;
}

std::string http2_frame(Http2Type type, char flags, int stream, std::string_view body) {
  return big_endian(body.size(), 3) + static_cast<char>(type) + flags + big_endian(stream, 4) +
         std::string(body);
}

// A literal that is not compressed, or kept in the table.
std::string header(const std::string& name, const std::string& value) {
  return '\0' + big_endian(name.size(), 1) + name + big_endian(value.size(), 1) + value;
}

std::size_t take_http2(std::string_view received, Heard& heard) {
  if (received.size() < kHeadBytes) return 0;
  std::size_t length = 0;
  for (const unsigned char byte : received.substr(0, 3)) length = length << 8 | byte;
  if (received.size() < kHeadBytes + length) return 0;
  const char type = received[3];
  const bool is_flagged = (received[4] & kEndOrAck) != 0;
  if (type == kHeaders && is_flagged)
    throw std::runtime_error("a stream was refused: " +
                             std::string(received.substr(kHeadBytes, length)));
  if (type == kData) heard.greetings = ++heard.messages;
  if (type == kSettings && !is_flagged) heard.reply += http2_frame(kSettings, kEndOrAck, 0, "");
  if (type == kPing && !is_flagged)
    heard.reply += http2_frame(kPing, kEndOrAck, 0, received.substr(kHeadBytes, length));
  return kHeadBytes + length;
}

std::size_t take_event(std::string_view received, Heard& heard) {
  const auto end = received.find("\n\n");
  if (end == std::string_view::npos) return 0;
  if (received.substr(0, end).find("data: ") != std::string_view::npos) ++heard.messages;
  return end + 2;
}

// No frame here has over 65,535 bytes.
std::size_t take_websocket_frame(std::string_view received, Heard& heard) {
  if (received.size() < 4) return 0;
  const auto byte = [&](int index) {
    return std::size_t{static_cast<unsigned char>(received[index])};
  };
  const auto size = byte(1) < 126 ? 2 + byte(1) : 4 + (byte(2) << 8 | byte(3));
  if (received.size() < size) return 0;
  ++heard.messages;
  return size;
}

}  // namespace

Dialect http_dialect(Over over, const std::function<std::string(int)>& path, bool uses_tls) {
  const auto hello = [=](int number, bool) {
    return fmt::format("GET {} HTTP/1.1\r\nHost: localhost\r\n{}\r\n\r\n", path(number),
                       over == Over::kEventStream
                           ? "Accept: text/event-stream"
                           : "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: "
                             "13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==");
  };
  const auto take = [=](std::string_view received, Heard& heard) -> std::size_t {
    if (!received.starts_with("HTTP/"))
      return (over == Over::kEventStream ? take_event : take_websocket_frame)(received, heard);
    if (!received.starts_with(over == Over::kEventStream ? "HTTP/1.1 200" : "HTTP/1.1 101"))
      throw std::runtime_error("a stream was refused: " + std::string(received));
    const auto end = received.find("\r\n\r\n");
    if (end == std::string_view::npos) return 0;
    ++heard.greetings;
    return end + 4;
  };
  return {hello, take, uses_tls};
}

Dialect bare_dialect(std::size_t frame_bytes) {
  return {[](int, bool) { return ""; },
          [=](std::string_view received, Heard& heard) -> std::size_t {
            if (received.size() < frame_bytes) return 0;
            heard.greetings = ++heard.messages;
            return frame_bytes;
          }};
}

Dialect redis_dialect(std::size_t frame_bytes) {
  const std::string subscribed = "*3\r\n$9\r\nsubscribe\r\n$3\r\nsky\r\n:1\r\n";
  const auto message_bytes =
      fmt::formatted_size("*3\r\n$7\r\nmessage\r\n$3\r\nsky\r\n${}\r\n\r\n", frame_bytes) +
      frame_bytes;
  return {[](int, bool) { return "SUBSCRIBE sky\r\n"; },
          [=](std::string_view received, Heard& heard) -> std::size_t {
            const bool is_greeting = received.starts_with(subscribed);
            if (!is_greeting && received.size() < message_bytes) return 0;
            ++(is_greeting ? heard.greetings : heard.messages);
            return is_greeting ? subscribed.size() : message_bytes;
          }};
}

Dialect nats_dialect() {
  return {[](int, bool) { return "CONNECT {\"verbose\":false}\r\nSUB sky 1\r\nPING\r\n"; },
          [](std::string_view received, Heard& heard) -> std::size_t {
            const auto line = received.substr(0, received.find('\n') + 1);
            if (line.starts_with("PING")) heard.reply += "PONG\r\n";
            if (line.starts_with("PONG")) ++heard.greetings;
            if (!line.starts_with("MSG")) return line.size();
            const auto whole =
                line.size() + std::stoul(std::string(line.substr(line.rfind(' ')))) + 2;
            if (received.size() < whole) return 0;
            ++heard.messages;
            return whole;
          }};
}

Dialect grpc_dialect(const std::function<std::string(int)>& request) {
  const auto hello = [=](int number, bool stalls) {
    constexpr int kInitialWindowSize = 4;
    constexpr std::size_t kWide = 1 << 30;
    // One that stalls has room for only a few frames, so that the server soon feels it.
    const auto window = big_endian(kInitialWindowSize, 2) + big_endian(stalls ? 1'024 : kWide, 4);
    const auto headers = header(":method", "POST") + header(":scheme", "http") +
                         header(":path", "/almanac.v1.WorldService/WatchSky") +
                         header(":authority", "localhost") +
                         header("content-type", "application/grpc") + header("te", "trailers");
    const auto message = request(number);
    return "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n" + http2_frame(kSettings, 0, 0, window) +
           http2_frame(kWindowUpdate, 0, 0, big_endian(kWide, 4)) +
           http2_frame(kHeaders, kEndOfHeaders, 1, headers) +
           http2_frame(kData, kEndOrAck, 1, big_endian(message.size(), 5) + message);
  };
  return {hello, take_http2};
}

}  // namespace almanac::test
