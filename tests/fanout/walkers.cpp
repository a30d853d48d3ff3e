#include "tests/fanout/walkers.hpp"

#include <sys/epoll.h>
#include <unistd.h>

#include <thread>

#include "server/net/http/big_endian.hpp"
#include "tests/fanout/http2.hpp"

namespace almanac::test {

Walkers::Walkers(Protocol protocol, const std::string& address, int count, int steps_to_a_turn)
    : protocol_(protocol),
      steps_to_a_turn_(steps_to_a_turn),
      poller_(epoll_create1(EPOLL_CLOEXEC)) {
  constexpr std::size_t kAtOnce = 20;
  const std::string path = "/almanac.v1.PlayService/Play";
  const std::string hello =
      protocol == Protocol::kGrpc
          ? open_grpc_stream(path)
          : fmt::format(
                "GET {} HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: "
                "Upgrade\r\n"
                "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n"
                "Sec-WebSocket-Protocol: almanac.proto\r\n\r\n",
                path);
  v1::PlayRequest request;
  v1::Join& join = *request.mutable_join();
  join.set_token("a token that is long enough");
  join.set_packed_tiles(true);
  while (std::cmp_less(joined_, count)) {
    if (std::ssize(walkers_) == count || walkers_.size() >= joined_ + kAtOnce) {
      run_once();
      continue;
    }
    Walker& walker = walkers_.emplace_back(Walker{Socket(address)});
    epoll_event interest{EPOLLIN, {&walker}};
    epoll_ctl(poller_, EPOLL_CTL_ADD, walker.socket.descriptor(), &interest);
    join.set_name(fmt::format("Walker {}", walkers_.size()));
    walker.socket.send(hello + framed(request));
  }
}

Walkers::~Walkers() { close(poller_); }

Walkers::Tally Walkers::walk_for(Steady::duration length) {
  tally_ = {};
  for (const auto end = Steady::now() + length; Steady::now() < end;) run_once();
  return tally_;
}

// No request here has over 125 bytes. A mask of zeros costs the server what any other does.
std::string Walkers::framed(const v1::PlayRequest& request) const {
  const auto bytes = request.SerializeAsString();
  if (protocol_ == Protocol::kGrpc) return grpc_message(bytes);
  return std::string{'\x82', static_cast<char>(0x80 | bytes.size()), 0, 0, 0, 0} + bytes;
}

// Like the crowd, it never blocks on a socket: waking it would be charged to the server.
void Walkers::run_once() {
  for (; !due_.empty() && due_.top().first <= Steady::now(); due_.pop()) step(*due_.top().second);
  std::array<epoll_event, 64> ready{};
  const int count = epoll_wait(poller_, ready.data(), ready.size(), 0);
  for (int i = 0; i < count; ++i) read_from(*static_cast<Walker*>(ready[i].data.ptr));
  if (count == 0) std::this_thread::sleep_for(std::chrono::microseconds(200));
}

void Walkers::read_from(Walker& walker) {
  static std::array<char, 1 << 16> buffer;
  const auto count = read(walker.socket.descriptor(), buffer.data(), buffer.size());
  if (count <= 0) throw std::runtime_error("the server has closed a player's connection");
  tally_.bytes += count;
  walker.received.append(buffer.data(), count);
  protocol_ == Protocol::kGrpc ? take_grpc(walker) : take_websocket(walker);
}

void Walkers::take_websocket(Walker& walker) {
  std::string_view rest = walker.received;
  if (rest.starts_with("HTTP/")) rest.remove_prefix(rest.find("\r\n\r\n") + 4);
  while (rest.size() >= 4) {
    const std::size_t length_bytes = rest[1] == 126 ? 2 : rest[1] == 127 ? 8 : 0;
    const auto size = net::http::from_big_endian(length_bytes == 0 ? rest.substr(1, 1)
                                                                   : rest.substr(2, length_bytes));
    if (rest.size() < 2 + length_bytes + size) break;
    if (rest[0] != '\x82') throw std::runtime_error("a player was refused: " + std::string(rest));
    take_message(walker, rest.substr(2 + length_bytes, size));
    rest.remove_prefix(2 + length_bytes + size);
  }
  walker.received.erase(0, walker.received.size() - rest.size());
}

void Walkers::take_grpc(Walker& walker) {
  std::string reply;
  std::string_view data;
  while (const auto taken = take_http2(walker.received, data, reply)) {
    walker.messages += data;
    walker.received.erase(0, taken);
  }
  if (!reply.empty()) walker.socket.send(reply);
  constexpr std::size_t kPrefix = 5;
  while (walker.messages.size() >= kPrefix) {
    const auto size = net::http::from_big_endian(std::string_view(walker.messages).substr(1, 4));
    if (walker.messages.size() < kPrefix + size) break;
    take_message(walker, std::string_view(walker.messages).substr(kPrefix, size));
    walker.messages.erase(0, kPrefix + size);
  }
}

void Walkers::take_message(Walker& walker, std::string_view bytes) {
  v1::PlayResponse update;
  update.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
  update.clear_sky();
  update.clear_neighbours();
  learn(walker, wire::decode(update));
}

void Walkers::learn(Walker& walker, const play::Update& update) {
  const auto now = Steady::now();
  walker.self = update.self;
  for (const auto& [position, tile] : update.tiles) walker[position] = tile;
  if (update.terms) {
    ++joined_;
    walker.heading = static_cast<terrain::Direction>(hash_() % 4);
    due_.emplace(now + std::chrono::milliseconds(hash_() % 200), &walker);
  }
  if (update.outcomes.empty()) return;
  if (update.outcomes.back().refused) walker.heading = static_cast<terrain::Direction>(hash_() % 4);
  tally_.step_ms.push_back(std::chrono::duration<double, std::milli>(now - walker.sent_at).count());
  due_.emplace(walker.free_at, &walker);
}

void Walkers::step(Walker& walker) {
  const auto takes = [&] {
    return step_time(walker[toward(walker.self.position, walker.heading)], walker.self.gait);
  };
  bool turns = hash_() % steps_to_a_turn_ == 0;
  for (int tries = 0; tries < 20 && (std::exchange(turns, false) || !takes()); ++tries)
    walker.heading = static_cast<terrain::Direction>(hash_() % 4);
  walker.number = successor(walker.number);
  v1::PlayRequest request;
  *request.mutable_input() =
      wire::encode(play::Input{play::Verb::kStep, walker.number, walker.heading});
  walker.sent_at = Steady::now();
  walker.free_at = walker.sent_at + takes().value_or(walker.self.gait.step);
  walker.socket.send(framed(request));
}

}  // namespace almanac::test
