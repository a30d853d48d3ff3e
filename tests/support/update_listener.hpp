// Counts the bytes that a server publishes for its relays.
#pragma once

#include <atomic>

#include "server/net/nats/nats_bus.hpp"

namespace almanac::test {

class UpdateListener {
 public:
  explicit UpdateListener(const std::string& nats_url)
      : bus_({.urls = nats_url}),
        subscription_(bus_.subscribe(bus_.updates_subject(),
                                     [this](const std::string& bytes, const std::string&) {
                                       bytes_ += bytes.size();
                                       largest_ = std::max<std::size_t>(largest_, bytes.size());
                                     })) {}

  std::size_t bytes() const { return bytes_; }
  std::size_t largest() const { return largest_; }

 private:
  net::NatsBus bus_;
  std::atomic<std::size_t> bytes_ = 0;
  std::atomic<std::size_t> largest_ = 0;
  const net::Subscription subscription_;
};

}  // namespace almanac::test
