#include <fmt/core.h>

#include <stdexcept>

#include "tests/fanout/crowd.hpp"
#include "tests/fanout/http2.hpp"

namespace almanac::test {
namespace {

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
    return open_grpc_stream("/almanac.v1.WorldService/WatchSky", stalls) +
           grpc_message(request(number), true);
  };
  const auto take = [](std::string_view received, Heard& heard) {
    std::string_view data;
    const auto taken = take_http2(received, data, heard.reply);
    if (!data.empty()) heard.greetings = ++heard.messages;
    return taken;
  };
  return {hello, take};
}

}  // namespace almanac::test
