// Carries the core's calls to a server. It belongs to one thread, on which every handler runs.
#pragma once

#include "client/core/calls.hpp"

namespace almanac::client {

class Transport {
 public:
  // `address` is only shown to the user.
  explicit Transport(std::string address) : calls_(std::move(address)) {}
  Transport(const Transport&) = delete;
  Transport& operator=(const Transport&) = delete;
  virtual ~Transport() = default;

  Calls& calls() { return calls_; }

  // Hands `client` what has arrived, and sends what it has to say. Returns when to call again.
  template <class Client>
  Steady::time_point poll(Client& client, Steady::time_point now) {
    for (const Incoming& incoming : take_arrived()) calls_.receive(incoming);
    if (!is_held_up(now)) calls_.expire(now);
    const auto next = client.poll(now);
    send(calls_.take_outgoing());
    return next;
  }

 private:
  virtual std::vector<Incoming> take_arrived() = 0;
  virtual void send(const std::vector<Outgoing>& messages) = 0;

  // Whether silence may be this machine's own doing, and so ends no call.
  virtual bool is_held_up(Steady::time_point /*now*/) { return false; }

  Calls calls_;
};

}  // namespace almanac::client
