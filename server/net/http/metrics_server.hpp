// Answers GET /metrics, on a thread of its own.
#pragma once

#include "server/net/http/server.hpp"

namespace almanac::net {

class MetricsServer {
 public:
  // Does nothing if `listener` is empty. `page` is called on the metrics thread.
  MetricsServer(std::optional<Listener>& listener, std::function<std::string()> page);

 private:
  std::optional<http::Server> server_;
};

}  // namespace almanac::net
