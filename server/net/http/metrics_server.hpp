// Answers GET /metrics on its own thread, with one request per connection.
#pragma once

#include "server/net/listener/listener.hpp"

namespace almanac::net {

class MetricsServer {
 public:
  // Does nothing if `listener` is empty. `page` is called on the metrics thread.
  MetricsServer(std::optional<Listener>& listener, std::function<std::string()> page);
  ~MetricsServer();

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace almanac::net
