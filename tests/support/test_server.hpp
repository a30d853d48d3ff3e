// The real almanac-server on free ports with a paused clock, and the real almanacctl to operate it.
#pragma once

#include <csignal>

#include "almanac/v1/admin_service.pb.h"
#include "almanac/v1/world_service.pb.h"
#include "shared/rpc/call.hpp"
#include "shared/rpc/data_folder.hpp"
#include "tests/support/process.hpp"
#include "tests/support/stream.hpp"
#include "tests/support/worlds.hpp"

namespace almanac::test {

// Splits at spaces.
Arguments words(const std::string& line);

// Waits for a newly started server or relay, and returns its endpoints. Throws if it exits.
rpc::Endpoints await_ready(Process& process, const std::string& data);

// World-file text for `count` one-tile zones, named from a_long_name_for_zone_0 on.
std::string many_zones(int count);

// A request about that place.
std::string position_json(int x, int y);

// Reads a number from the environment, or returns the default. scripts/deep-test sets these
// variables to make tests longer.
int setting(const char* variable, int usual);

class TestServer {
 public:
  // An empty `world_file` means the built-in world.
  explicit TestServer(const std::string& world_file = "", const Arguments& extra_flags = {});

  Arguments command() const;
  void start();
  int stop(int signal = SIGTERM);
  void restart(int signal = SIGTERM);

  // The next start listens on the same port, so that clients can find it again.
  void keep_port() { listen_ = endpoints.listen; }

  // Runs the program with --restore, which exits when it is done.
  Outcome restore(const std::string& file) const;

  Arguments ctl_command(const Arguments& arguments) const;
  Outcome try_ctl(const Arguments& arguments) const { return run(ctl_command(arguments)); }

  // Throws unless it succeeds.
  std::string ctl_text(const std::string& line) const;

  template <class Reply>
  Reply ctl(const std::string& line) const {
    return from_json<Reply>(ctl_text("--json " + line));
  }

  v1::Sky sky(const std::string& flags = "") const {
    return ctl<v1::InspectSkyResponse>("sky " + flags).sky();
  }
  v1::GetStatusResponse status() const { return ctl<v1::GetStatusResponse>("status"); }
  std::string invitation(const std::string& flags = "") const {
    return ctl<v1::InviteResponse>("invite " + flags).invitation();
  }

  rpc::Caller admin() const;
  rpc::Caller world() const;

  // Requests are JSON.
  Stream<v1::WatchSkyResponse> watch(const std::string& request = "{}") const {
    return Stream<v1::WatchSkyResponse>(endpoints.listen, request);
  }
  Stream<v1::WatchEventsResponse> watch_events(const std::string& request = "{}") const {
    return Stream<v1::WatchEventsResponse>(endpoints.listen, request);
  }

  Scratch files;
  Arguments flags;
  rpc::Endpoints endpoints;
  std::optional<Process> process;

 private:
  std::string listen_ = "127.0.0.1:0";
};

// "OK", or the code and the reason, as in "NOT_FOUND unknown_zone".
template <class Request>
std::string outcome_of(const rpc::Caller& caller, const std::string& json) {
  v1::GetWorldRequest any_reply;
  const auto failure = caller.call(from_json<Request>(json), any_reply);
  return failure ? failure->code + " " + failure->reason : "OK";
}

template <class Reply>
Reply call(const rpc::Caller& caller, const std::string& json = "{}") {
  Reply reply;
  if (const auto failure = caller.call(*request_answered_by(reply, json), reply))
    throw std::runtime_error(failure->message);
  return reply;
}

}  // namespace almanac::test
