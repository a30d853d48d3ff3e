// The servers that are measured, each running on loopback until this goes.
#pragma once

#include "tests/fanout/crowd.hpp"
#include "tests/support/test_relay.hpp"

namespace almanac::test {

struct Subject {
  int pid = 0;
  std::string address;
  Dialect dialect;
  std::function<void()> change;  // sends one frame to every watcher
  std::shared_ptr<void> owned;
  rpc::Endpoints endpoints;  // only Almanac's
};

// Its watchers are spread over that many zones.
Subject almanac_subject(int zones, const Arguments& flags = {"--ephemeral"});

Subject almanac_http_subject(Over over, int zones = 1, bool uses_tls = false);

// With the built-in world and a running clock, and so no change().
Subject idle_almanac_subject();

Subject yardstick_subject(const std::string& kind, const std::string& frame);
Subject redis_subject(const std::string& frame);
Subject nats_subject(const std::string& frame);

Subject nchan_subject(const std::string& frame, Over over, bool uses_tls = false);

// What almanac_subject() sends, and what almanac_http_subject() does.
std::string usual_frame();
std::string usual_json_frame();

// Servers share one core, and the crowd has another.
void pin_server(int pid);
void pin_crowd();
void unpin(int pid);

}  // namespace almanac::test
