// What the admin calls need from the process that serves them.
#pragma once

#include <filesystem>
#include <functional>
#include <map>

#include "server/api/admin/keyring.hpp"
#include "server/api/admin/rule_checker.hpp"
#include "server/sim/sky/reload.hpp"
#include "server/webhooks/dispatcher.hpp"
#include "shared/rpc/target.hpp"

namespace almanac::api {

// Who is connected, which only the transports know.
struct Audience {
  int watchers = 0;
  world::WatchedZones zones;
  std::map<std::string, int> streams_by_invitation;
};

struct AdminOptions {
  Keyring& keyring;
  RuleChecker& rule_checker;
  webhooks::Dispatcher& webhooks;
  rpc::HostAndPort players;
  rpc::HostAndPort admin;
  std::function<std::string()> fingerprint;  // of the certificate in use; empty without TLS
  std::filesystem::path world;  // the database's file, beside which a backup is made to be sent
  std::function<Result<config::Settings>()> load_settings;  // null if the server has no world file
  std::optional<rpc::HostAndPort> http;
  std::optional<rpc::HostAndPort> admin_http;
  std::string public_url;  // these two end in a slash, or are empty
  std::string admin_public_url;
  // The path of the browser game on the players' HTTP port, or nothing while it is not built.
  std::function<std::string_view()> game_page = [] { return ""; };
  std::function<Audience()> audience = [] { return Audience(); };
};

}  // namespace almanac::api
