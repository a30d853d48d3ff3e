// WorldService over HTTP. Its streams are written on the port's own thread.
#pragma once

#include "server/net/fanout/long_polls.hpp"
#include "server/net/fanout/subscriptions.hpp"
#include "server/net/gateway/route.hpp"
#include "server/net/http/server.hpp"
#include "server/net/listener/call_scheduler.hpp"

namespace almanac::net::gateway {

// It must outlive the server's connections. Any thread may call the public functions.
class WorldRoutes {
 public:
  WorldRoutes(const api::WorldSource& source, Limiters limiters, http::Server& server)
      : source_(source),
        admission_(limiters.admission),
        calls_(limiters.calls),
        server_(server),
        subscriptions_(source),
        polls_(source) {}

  Routes routes();

  // Call when the source has changed.
  void wake();

  // Call after the scheduler has closed.
  void close() { polls_.close(server_is_stopping()); }

  WatchCounts counts() const { return subscriptions_.counts(watchers_); }

 private:
  template <class Request, class Reply>
  class Watch;

  template <class Request>
  Route unary();
  template <class Request, class Reply>
  Route stream();
  Route long_poll();

  void pump();
  void schedule_pump();

  const api::WorldSource& source_;
  AdmissionControl& admission_;
  CallScheduler& calls_;
  http::Server& server_;
  Subscriptions subscriptions_;
  LongPolls polls_;
  Steady::time_point scheduled_ = Steady::time_point::max();
  std::atomic<bool> is_waking_ = false;
  std::atomic<int> watchers_ = 0;
};

}  // namespace almanac::net::gateway
