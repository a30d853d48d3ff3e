// Thousands of watchers on one thread, each with a TCP connection of its own. It speaks just enough
// of each protocol to subscribe and count, so that it is as light against one server as another.
#pragma once

#include <openssl/ssl.h>

#include <chrono>
#include <deque>
#include <functional>
#include <memory>
#include <vector>

#include "tests/support/socket.hpp"

namespace almanac::test {

using Steady = std::chrono::steady_clock;

struct Heard {
  int messages = 0;
  int greetings = 0;  // says that the subscription stands
  std::string reply;
};

// What a watcher says first, and how it takes one unit off the front of what it has received. The
// second gives the unit's length, or 0 if it is not all there.
struct Dialect {
  std::function<std::string(int number, bool stalls)> hello;
  std::function<std::size_t(std::string_view received, Heard& heard)> take;
  bool uses_tls = false;
};

Dialect bare_dialect(std::size_t frame_bytes);
Dialect redis_dialect(std::size_t frame_bytes);
Dialect nats_dialect();

// WatchSky over HTTP/2. `request` gives each watcher's encoded request.
Dialect grpc_dialect(const std::function<std::string(int number)>& request);

enum class Over { kEventStream, kWebSocket };

// `path` gives what each watcher asks for.
Dialect http_dialect(Over over, const std::function<std::string(int number)>& path, bool uses_tls);

class Crowd {
 public:
  Crowd();
  ~Crowd();

  // Returns when they have all subscribed. Those that stall then read no more.
  void join(const std::string& address, const Dialect& dialect, int count, bool stall = false);

  // Calls `change` on another thread and waits for a message to each reader. Gives their delays in
  // milliseconds, in rising order.
  std::vector<double> await_all(const std::function<void()>& change);

  // Watchers are numbered in the order in which they joined.
  void send(std::size_t watcher, std::string_view bytes) const { watchers_[watcher].send(bytes); }

  void read_for(Steady::duration length);

  std::int64_t delivered() const { return delivered_; }

 private:
  struct Watcher {
    Socket socket;
    const Dialect* dialect;
    std::string received;
    bool has_joined = false;
    int round = 0;
    std::shared_ptr<SSL> tls;

    void send(std::string_view bytes) const;
  };

  void read_until(const std::function<bool()>& is_done);
  void read_some();
  void read_from(Watcher& watcher);

  const int poller_;
  const std::shared_ptr<SSL_CTX> tls_{SSL_CTX_new(TLS_client_method()), SSL_CTX_free};
  std::deque<Dialect> dialects_;
  std::deque<Watcher> watchers_;
  std::size_t joined_ = 0;
  std::size_t readers_ = 0;
  std::int64_t delivered_ = 0;
  int round_ = 0;
  std::vector<Steady::time_point> arrivals_;
};

}  // namespace almanac::test
