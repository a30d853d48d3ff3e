// The real server with TLS, and a world in the preset `fronts` that has been played in for a while.
#pragma once

#include "tests/calls/clients.hpp"

namespace almanac::test {

struct WorldSize {
  std::string_view name;
  int zones = 0;  // 0 keeps the preset's
  int plots_across = 0;
  int settlements = 0;
  int players = 0;
  int overrides = 0;
  int travellers = 0;
  int announcements = 0;
};

// Replaces the zones with so many, named z0, z1 and so on, which tile the map in rows of 100.
void tile_with_zones(config::Settings& settings, int count);

class PeopledWorld {
 public:
  explicit PeopledWorld(const WorldSize& size);

  const rpc::Caller& caller_for(const Method& method) const;
  const std::string& http_address_for(const Method& method) const;

  // Gives the reply as JSON. Throws if it is refused.
  std::string call(std::string_view method, const std::string& json = "{}") const;

  // The player stays online until the next one joins.
  void join(const std::string& name);

  // These differ from one call to the next, so that no cache has the answer.
  sky::Position new_position();
  std::string new_name() { return fmt::format("name{}", ++names_); }

  const config::Settings settings;
  const TestServer server;

 private:
  const rpc::Caller admin_ = server.admin();
  const rpc::Caller public_;
  std::optional<GrpcCall> player_;
  Chance chance_{1};
  int names_ = 0;
};

}  // namespace almanac::test
