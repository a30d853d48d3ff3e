// The admin calls, independent of any transport. AdminApi checks the caller's token, works out the
// author, recognises retries, and then reads a snapshot or runs a command on the world's thread.
// Any thread may call it; each call blocks until its reply is ready.
#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "almanac/v1/admin_service.pb.h"
#include "server/api/admin/calls.hpp"
#include "server/api/admin/options.hpp"
#include "server/api/admin/timeline_stream.hpp"
#include "server/engine/engine.hpp"
#include "server/host/game_host.hpp"

namespace almanac::api {

// What the transport knows about the caller.
struct Caller {
  std::string_view token;  // empty if the call has none
  // True once the caller has stopped waiting. A command that was accepted still takes effect.
  std::function<bool()> is_cancelled = [] { return false; };
};

class AdminApi {
 public:
  AdminApi(engine::Engine& engine, host::GameHost& host, AdminOptions options);
  ~AdminApi();

  // Reloads the rules for SIGHUP, and logs the result. It does not wait for it, because the reload
  // may be queued behind a long move of the clock.
  void reload_on_hangup();

  // Refuses a caller whose token a call of that scope would refuse.
  Result<void> check(const Caller& caller, std::optional<Scope> scope) const;

#define ALMANAC_DECLARE(Name, handler, scope) \
  Result<v1::Name##Response> call(const Caller& caller, const v1::Name##Request& request);
  ALMANAC_ADMIN_CALLS(ALMANAC_DECLARE)
#undef ALMANAC_DECLARE

  // Passes a copy of the database to `send` in chunks. Stops early if `send` returns false.
  Result<void> backup(const Caller& caller, const v1::BackupRequest& request,
                      const std::function<bool(const v1::BackupResponse&)>& send);

  // The stream counts against the limit until it is destroyed, which must be before this is.
  Result<std::shared_ptr<TimelineStream>> watch_timeline(const Caller& caller,
                                                         const v1::WatchTimelineRequest& request);

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace almanac::api
