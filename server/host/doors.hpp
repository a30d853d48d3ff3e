// The ports of a server or relay, bound and checked against its flags before anything else is
// begun.
#pragma once

#include "server/host/data_folder.hpp"
#include "server/host/network.hpp"
#include "server/watch/port.hpp"
#include "shared/wire/target.hpp"

namespace almanac::host {

// A member is used by one thread, but for the gates and what the doors count.
struct Doors {
  // Throws if a port cannot be had, or would be open beyond this machine with no TLS.
  Doors(const Network& network, const std::optional<wire::HostAndPort>& admin_listen,
        DataFolder& folder);

  wire::Target target_of(const watch::Door& door) const;
  wire::Endpoints endpoints(const DataFolder& folder) const;

  watch::Gate player_gate;
  watch::Gate admin_gate;
  watch::Gate metrics_gate;
  std::optional<watch::Door> players;  // always there
  std::optional<watch::Door> admin;
  std::optional<watch::Door> metrics;
  std::optional<watch::Certificate> certificate;
};

}  // namespace almanac::host
