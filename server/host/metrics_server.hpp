// Answers GET /metrics on a thread of its own, one short exchange a connection.
#pragma once

#include "server/watch/door.hpp"

namespace almanac::host {

class MetricsServer {
 public:
  // With no door it does nothing. `page` is called on its own thread.
  MetricsServer(std::optional<watch::Door>& door, std::function<std::string()> page);
  ~MetricsServer();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace almanac::host
