// How a server or a relay meets the network, as its flags say.
#pragma once

#include <optional>
#include <string>

#include "server/watch/gate.hpp"
#include "shared/wire/data_folder.hpp"

namespace almanac::host {

struct Network {
  wire::HostAndPort listen;
  std::optional<wire::HostAndPort> metrics_listen;
  bool tls = false;
  std::string tls_chain;  // empty for its own
  std::string tls_key;
  bool is_open = false;
  bool insecure = false;
  watch::Limits limits;

  std::string nats_url;  // may hold a password, and is never shown
  std::string nats_subject = "almanac";

  bool is_by_invitation() const { return tls && !is_open; }
};

}  // namespace almanac::host
