// The network settings of a server or relay, from its flags.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "server/net/listener/admission_control.hpp"
#include "server/net/nats/nats_options.hpp"
#include "shared/rpc/data_folder.hpp"

namespace almanac::process {

struct NetworkOptions {
  rpc::HostAndPort listen;
  std::optional<rpc::HostAndPort> http_listen;
  std::optional<rpc::HostAndPort> metrics_listen;
  // A relay has neither of these.
  std::optional<rpc::HostAndPort> admin_listen;
  std::optional<rpc::HostAndPort> admin_http_listen;
  bool tls = false;
  std::string tls_chain;  // empty to use the self-signed certificate
  std::string tls_key;
  bool is_open = false;
  bool insecure = false;
  net::Limits limits;
  // Where a proxy serves the two HTTP ports. Each ends in a slash, or is empty.
  std::string public_url;
  std::string admin_public_url;
  std::vector<std::string> play_origins;
  std::filesystem::path browser_game;  // its folder, which need not exist

  net::NatsOptions nats;

  bool is_by_invitation() const { return tls && !is_open; }
};

}  // namespace almanac::process
