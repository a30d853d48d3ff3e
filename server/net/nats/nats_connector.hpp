// Opens connections to NATS, and puts their failures into words.
#pragma once

#include <nats/nats.h>

#include <memory>
#include <stop_token>
#include <string>

#include "server/net/nats/nats_options.hpp"

namespace almanac::net {

using NatsConnection = std::shared_ptr<natsConnection>;

class NatsConnector {
 public:
  // Throws if the options are malformed.
  explicit NatsConnector(const NatsOptions& options);

  struct Attempt {
    NatsConnection connection;  // null if it failed
    std::string cause;
    bool has_bad_url = false;
  };

  // Takes a few seconds at most for each server, and returns soon after a request to stop.
  Attempt connect(const std::stop_token& stop) const;

 private:
  std::shared_ptr<natsOptions> options_;
};

// Logs a warning, unless the same one has been logged within the last minute.
void warn_once_a_minute(const std::string& warning);

}  // namespace almanac::net
