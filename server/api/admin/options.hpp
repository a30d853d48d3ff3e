// What the admin calls need from the process that serves them.
#pragma once

#include <filesystem>
#include <functional>
#include <map>

#include "server/api/admin/keyring.hpp"
#include "server/sim/world/reload.hpp"
#include "shared/wire/target.hpp"

namespace almanac::api {

// Who is connected, which only the transport knows.
struct Audience {
  int watchers = 0;
  world::WatchedZones zones;
  std::map<std::string, int> streams_by_invitation;
};

struct AdminOptions {
  Keyring& keyring;
  wire::HostAndPort players;
  wire::HostAndPort admin;
  std::function<std::string()> fingerprint;  // of the certificate in use; empty without TLS
  std::filesystem::path world;  // the database's file, beside which a backup is made to be sent
  std::function<Result<config::Settings>()> load_settings;  // null if the server has no world file
  std::optional<wire::HostAndPort> http;
  std::optional<wire::HostAndPort> admin_http;
  std::string public_url;  // these two end in a slash, or are empty
  std::string admin_public_url;
  std::function<Audience()> audience = [] { return Audience(); };
};

}  // namespace almanac::api
