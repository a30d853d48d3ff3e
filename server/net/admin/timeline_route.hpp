// WatchTimeline over HTTP. Its streams are written on the port's own thread.
#pragma once

#include <atomic>
#include <set>

#include "server/api/admin/admin_api.hpp"
#include "server/net/gateway/route.hpp"
#include "server/net/http/server.hpp"

namespace almanac::net::gateway {

// It must outlive the server's connections. Any thread may call the public functions.
class TimelineRoute {
 public:
  TimelineRoute(api::AdminApi& admin, http::Server& server) : admin_(admin), server_(server) {}

  Route route();

  // Call when the world has changed.
  void wake();

 private:
  class Stream;

  void pump();

  api::AdminApi& admin_;
  http::Server& server_;
  std::set<Stream*> streams_;
  std::atomic<bool> is_waking_ = false;
};

}  // namespace almanac::net::gateway
