// Sends and receives messages of any size through NATS, and reconnects after an outage. A message
// that cannot be sent now is dropped rather than sent late. Any thread may call it.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include "server/net/nats/nats_options.hpp"

namespace almanac::net {

// Destroying the last copy unsubscribes, and waits for a running handler to return.
using Subscription = std::shared_ptr<void>;

class NatsBus {
 public:
  using Handler = std::function<void(const std::string& bytes, const std::string& reply_to)>;

  // Throws if the URLs are malformed. If NATS is unreachable, it returns within a second and
  // keeps retrying.
  explicit NatsBus(const NatsOptions& options);
  ~NatsBus();

  bool is_connected() const;

  std::string updates_subject() const { return prefix_ + ".scene"; }
  std::string sync_subject(const std::string& world_id) const {
    return prefix_ + "." + world_id + ".sync";
  }

  bool publish(const std::string& subject, std::string_view bytes,
               const std::string& reply_to = "");

  // Each handler runs on its own thread. The subscription must not outlive the bus.
  [[nodiscard]] Subscription subscribe(const std::string& subject, Handler handler);

 private:
  struct Impl;
  const std::string prefix_;
  std::unique_ptr<Impl> impl_;
};

}  // namespace almanac::net
