// Listens to the frame sets that a server publishes for its relays.
#pragma once

#include <mutex>

#include "almanac/v1/relay.pb.h"
#include "server/net/nats/nats_bus.hpp"

namespace almanac::test {

class SceneListener {
 public:
  explicit SceneListener(const std::string& nats_url)
      : bus({.urls = nats_url}),
        subscription_(bus.subscribe(bus.frames_subject(),
                                    [this](const std::string& bytes, const std::string&) {
                                      const std::scoped_lock lock(mutex_);
                                      latest_.ParseFromString(bytes);
                                      bytes_ += bytes.size();
                                    })) {}

  v1::RelayScene latest() const {
    const std::scoped_lock lock(mutex_);
    return latest_;
  }

  std::size_t bytes() const {
    const std::scoped_lock lock(mutex_);
    return bytes_;
  }

  net::NatsBus bus;

 private:
  mutable std::mutex mutex_;
  v1::RelayScene latest_;
  std::size_t bytes_ = 0;
  const net::Subscription subscription_;
};

}  // namespace almanac::test
