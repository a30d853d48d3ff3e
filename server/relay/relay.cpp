#include "server/relay/relay.hpp"

#include <sodium/core.h>
#include <spdlog/spdlog.h>

#include <absl/cleanup/cleanup.h>
#include <csignal>

#include "server/net/gateway/http_port.hpp"
#include "server/net/grpc/grpc_port.hpp"
#include "server/process/metrics_page.hpp"
#include "server/process/process.hpp"
#include "server/relay/world_replica.hpp"
#include "server/storage/files/named_secrets.hpp"

namespace almanac::relay {
namespace {

using namespace std::chrono_literals;

void read_invitations(process::DataFolder& folder, net::AdmissionControl& admission) {
  const storage::NamedSecrets named(folder.path() / storage::kInvitationsFile, "invitation");
  admission.set_invitations(folder.join_secret(), named.hashes());
}

// Runs until SIGTERM or SIGINT, or until a different world replaces the one being relayed.
void supervise(const WorldReplica& replica, net::Transport& transports, process::Signals& signals,
               const std::function<void()>& on_hangup) {
  bool was_ready = false;
  for (std::optional<int> signal; signal.value_or(SIGHUP) == SIGHUP && !replica.is_superseded();
       signal = signals.next(50ms)) {
    if (signal) on_hangup();
    process::notify_supervisor("WATCHDOG=1");
    const auto ready = replica.readiness();
    if (std::exchange(was_ready, ready.has_value()) == ready.has_value()) continue;
    transports.set_serving(was_ready);
    ready ? spdlog::info("The sky is live")
          : spdlog::warn("Not serving: {}", ready.error().message);
  }
  process::notify_supervisor("STOPPING=1");
}

// Delays startup briefly, so that a relay whose server is running can serve as soon as it reports
// that it is ready.
void wait_briefly_until_ready(const WorldReplica& replica, const net::NatsBus& nats) {
  while (!replica.readiness() && nats.is_connected() && replica.silence() < 2s)
    std::this_thread::sleep_for(5ms);
}

}  // namespace

int serve(const process::NetworkOptions& network, const std::optional<std::string>& data,
          std::size_t cache_bytes) {
  if (sodium_init() < 0) throw std::runtime_error("libsodium has no source of randomness");
  if (!data && (network.is_by_invitation() || (network.tls && network.tls_chain.empty())))
    throw std::runtime_error(
        "with TLS a relay needs --data, for its certificate and join secret; copy tls.crt, tls.key "
        "and join.secret there from the server's folder");
  process::Signals signals;
  process::DataFolder folder(data, !data);
  process::Listeners listeners(network, folder);
  if (network.is_by_invitation()) read_invitations(folder, listeners.player_admission);
  net::NatsBus nats(network.nats);
  WorldReplica replica(nats, cache_bytes);
  wait_briefly_until_ready(replica, nats);

  const api::WorldSource source(replica);
  const net::CurrentCertificate* certificate = listeners.certificate.get();
  net::Transports transports;
  transports.add(make_grpc_port(source, *listeners.players, certificate, listeners.limiters()));
  if (auto& port = listeners.http)
    transports.add(make_http_port(source, *port, certificate, listeners.limiters()));
  transports.start();
  transports.set_serving(replica.readiness().has_value());
  replica.set_listener([&] { transports.wake(); });
  const absl::Cleanup stop_waking = [&] { replica.set_listener({}); };
  const auto metrics = serve_metrics(listeners, transports, [&](process::MetricsPage& page) {
    page.add("almanac_nats_connected", nats.is_connected() ? 1 : 0, "1 while NATS is there.");
    page.add("almanac_relay_stale", replica.readiness() ? 0 : 1, "1 while it has no live sky.");
    page.add("almanac_relay_silence_seconds",
             std::chrono::duration<double>(replica.silence()).count(),
             "Since the server was last heard.");
  });
  folder.publish(listeners.endpoints(folder));

  supervise(replica, transports, signals, [&] {
    listeners.reload_certificate(network, folder);
    if (!network.is_by_invitation()) return;
    try {
      read_invitations(folder, listeners.player_admission);
      spdlog::info("SIGHUP: read the invitations again");
    } catch (const std::exception& error) {
      spdlog::error("SIGHUP: the invitations stay as they were: {}", text::printable(error.what()));
    }
  });

  const bool is_superseded = replica.is_superseded();
  is_superseded ? spdlog::error(
                      "Stopping, since another world has taken the place of this one; start the "
                      "relay again to follow it")
                : spdlog::info("Stopping");
  const int status = is_superseded ? EXIT_FAILURE : EXIT_SUCCESS;
  const bool is_closed = process::close_with_deadline([&] {
    transports.stop_accepting();
    replica.set_listener({});
    transports.close();
  });
  if (is_closed) return status;
  folder.clean_up();
  std::_Exit(status);
}

}  // namespace almanac::relay
