// The listeners of a server or relay. They are checked against the flags and bound before anything
// else starts, so a port in use fails startup with the world untouched.
#pragma once

#include "server/net/listener/call_scheduler.hpp"
#include "server/net/listener/certificate.hpp"
#include "server/net/listener/listener.hpp"
#include "server/process/data_folder.hpp"
#include "server/process/network_options.hpp"
#include "shared/rpc/target.hpp"

namespace almanac::process {

// Not thread-safe, except for the AdmissionControl members and the listeners' counters.
struct Listeners {
  // Throws if a port cannot be bound, or would be open beyond this machine with no TLS.
  Listeners(const NetworkOptions& network, DataFolder& folder);

  net::Limiters limiters() { return {player_admission, calls, replies}; }

  // Empty without TLS.
  std::string fingerprint() const;

  // Reads the certificate's files again, for SIGHUP, and logs the result.
  void reload_certificate(const NetworkOptions& network, const DataFolder& folder);

  rpc::Endpoints endpoints(const DataFolder& folder) const;

  net::AdmissionControl player_admission;
  net::AdmissionControl admin_admission;
  net::AdmissionControl admin_http_admission;  // so that browsers cannot lock out almanacctl
  net::AdmissionControl metrics_admission;
  net::ReplyBudget replies;
  net::CallScheduler calls;
  std::optional<net::Listener> players;  // never empty
  std::optional<net::Listener> admin;
  std::optional<net::Listener> http;
  std::optional<net::Listener> admin_http;
  std::optional<net::Listener> metrics;
  std::unique_ptr<net::CurrentCertificate> certificate;  // null without TLS
};

}  // namespace almanac::process
