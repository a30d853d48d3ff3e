// Carries the core's calls to a server over gRPC. It belongs to one thread, on which every handler
// runs. A thread of its own only moves bytes.
#pragma once

#include <functional>
#include <memory>

#include "client/core/calls.hpp"

namespace almanac::client {

class Connection {
 public:
  // wake() is called from the other thread when there is something for poll(), and must be quick.
  // Throws if the address cannot be read.
  Connection(const std::string& address, std::function<void()> wake);
  ~Connection();

  Calls& calls() { return calls_; }

  // Hands `client` what has arrived, and sends what it has to say. Returns when to call again.
  template <class Client>
  Steady::time_point poll(Client& client, Steady::time_point now) {
    deliver(now);
    const auto next = client.poll(now);
    send();
    return next;
  }

 private:
  class Channel;

  void deliver(Steady::time_point now);
  void send();

  Calls calls_;
  std::unique_ptr<Channel> channel_;
};

}  // namespace almanac::client
