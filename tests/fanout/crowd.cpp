#include "tests/fanout/crowd.hpp"

#include <fcntl.h>
#include <sys/epoll.h>
#include <unistd.h>

#include <array>
#include <future>
#include <thread>

#include "tests/support/process.hpp"

namespace almanac::test {
namespace {

constexpr std::size_t kJoiningAtOnce = 100;

}  // namespace

Crowd::Crowd() : poller_(epoll_create1(EPOLL_CLOEXEC)) {}

Crowd::~Crowd() { close(poller_); }

void Crowd::join(const std::string& address, const Dialect& dialect, int count, bool stall) {
  dialects_.push_back(dialect);
  const std::size_t first = watchers_.size();
  for (int number = 0; number < count; ++number) {
    Watcher& watcher = watchers_.emplace_back(Watcher{Socket(address), &dialects_.back()});
    if (dialect.uses_tls) {
      watcher.tls = {SSL_new(tls_.get()), SSL_free};
      SSL_set_fd(watcher.tls.get(), watcher.socket.descriptor());
      if (SSL_connect(watcher.tls.get()) != 1) throw std::runtime_error("a TLS handshake failed");
      fcntl(watcher.socket.descriptor(), F_SETFL, O_NONBLOCK);
    }
    epoll_event interest{EPOLLIN, {&watcher}};
    epoll_ctl(poller_, EPOLL_CTL_ADD, watcher.socket.descriptor(), &interest);
    watcher.send(dialect.hello(number, stall));
    read_until([&] { return watchers_.size() - joined_ < kJoiningAtOnce; });
  }
  read_until([&] { return joined_ == watchers_.size(); });
  read_for(std::chrono::milliseconds(300));
  readers_ += stall ? 0 : count;
  for (std::size_t i = first; stall && i < watchers_.size(); ++i)
    epoll_ctl(poller_, EPOLL_CTL_DEL, watchers_[i].socket.descriptor(), nullptr);
}

std::vector<double> Crowd::await_all(const std::function<void()>& change) {
  ++round_;
  arrivals_.clear();
  const auto start = Steady::now();
  auto changed = std::async(std::launch::async, change);
  read_until([&] { return arrivals_.size() >= readers_; });
  changed.get();
  std::vector<double> delays;
  delays.reserve(arrivals_.size());
  for (const auto arrival : arrivals_)
    delays.push_back(std::chrono::duration<double, std::milli>(arrival - start).count());
  return delays;
}

void Crowd::read_for(Steady::duration length) {
  for (const auto end = Steady::now() + length; Steady::now() < end;) read_some();
}

void Crowd::read_until(const std::function<bool()>& is_done) {
  for (const auto deadline = Steady::now() + kTimeout; !is_done(); read_some()) {
    if (Steady::now() > deadline) throw std::runtime_error("some watchers have heard nothing");
  }
}

// Never blocks in the kernel: waking this thread would be charged to the server that writes.
void Crowd::read_some() {
  std::array<epoll_event, 256> ready{};
  const int count = epoll_wait(poller_, ready.data(), ready.size(), 0);
  for (int i = 0; i < count; ++i) read_from(*static_cast<Watcher*>(ready[i].data.ptr));
  if (count == 0) std::this_thread::sleep_for(std::chrono::microseconds(200));
}

void Crowd::Watcher::send(std::string_view bytes) const {
  tls ? void(SSL_write(tls.get(), bytes.data(), static_cast<int>(bytes.size())))
      : socket.send(bytes);
}

void Crowd::read_from(Watcher& watcher) {
  static std::array<char, 1 << 16> buffer;
  const auto count = watcher.tls ? SSL_read(watcher.tls.get(), buffer.data(), buffer.size())
                                 : read(watcher.socket.descriptor(), buffer.data(), buffer.size());
  if (count < 0 && watcher.tls && SSL_want_read(watcher.tls.get())) return;
  if (count <= 0) throw std::runtime_error("the server has closed a watcher's connection");
  watcher.received.append(buffer.data(), count);
  Heard heard;
  while (const auto taken = watcher.dialect->take(watcher.received, heard))
    watcher.received.erase(0, taken);
  if (!heard.reply.empty()) watcher.send(heard.reply);
  if (heard.greetings > 0 && !std::exchange(watcher.has_joined, true)) ++joined_;
  delivered_ += heard.messages;
  if (heard.messages > 0 && std::exchange(watcher.round, round_) != round_)
    arrivals_.push_back(Steady::now());
}

}  // namespace almanac::test
