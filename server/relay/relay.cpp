#include "server/relay/relay.hpp"

#include <sodium/core.h>
#include <spdlog/spdlog.h>

#include <csignal>

#include "server/host/metrics_page.hpp"
#include "server/host/metrics_server.hpp"
#include "server/host/process.hpp"
#include "server/relay/mirror.hpp"

namespace almanac::relay {
namespace {

using namespace std::chrono_literals;

// Until SIGTERM or SIGINT, or another world has taken its world's place.
void watch_over(const Mirror& mirror, watch::Port& port, host::Signals& signals) {
  bool was_ready = false;
  while (signals.next(50ms).value_or(SIGHUP) == SIGHUP && !mirror.is_superseded()) {
    host::notify_supervisor("WATCHDOG=1");
    const auto ready = mirror.readiness();
    if (std::exchange(was_ready, ready.has_value()) == ready.has_value()) continue;
    port.set_serving(was_ready);
    ready ? spdlog::info("The sky is live")
          : spdlog::warn("Not serving: {}", ready.error().message);
  }
  host::notify_supervisor("STOPPING=1");
}

// So that whoever starts a relay beside a running world can use it as soon as it says it is ready.
void give_it_a_moment(const Mirror& mirror, const bus::Bus& nats) {
  while (!mirror.readiness() && nats.is_connected() && mirror.silence() < 2s)
    std::this_thread::sleep_for(5ms);
}

}  // namespace

int serve(const host::Network& network, const std::optional<std::string>& data) {
  if (sodium_init() < 0) throw std::runtime_error("libsodium has no source of randomness");
  if (!data && (network.is_by_invitation() || (network.tls && network.tls_chain.empty())))
    throw std::runtime_error(
        "with TLS a relay needs --data, for its certificate and join secret; copy tls.crt, tls.key "
        "and join.secret there from the server's folder");
  host::Signals signals;
  host::DataFolder folder(data, !data);
  host::Doors doors(network, std::nullopt, folder);
  bus::Bus nats(network.nats_url, network.nats_subject);
  Mirror mirror(nats);
  give_it_a_moment(mirror, nats);

  std::optional<watch::WorldService> service;  // outlives the port
  watch::Port port(*doors.players, doors.certificate);
  service.emplace(mirror, doors.player_gate, port.builder());
  port.start({"almanac.v1.WorldService"});
  port.set_serving(mirror.readiness().has_value());
  service->start();
  mirror.set_listener([&] { service->wake(); });
  const host::MetricsServer metrics(doors.metrics, [&] {
    host::MetricsPage page(doors, *service);
    page.add("almanac_nats_connected", nats.is_connected() ? 1 : 0, "1 while NATS is there.");
    page.add("almanac_relay_stale", mirror.readiness() ? 0 : 1, "1 while it has no live sky.");
    page.add("almanac_relay_silence_seconds",
             std::chrono::duration<double>(mirror.silence()).count(),
             "Since the server was last heard.");
    return page.text();
  });
  folder.publish(doors.endpoints(folder));

  watch_over(mirror, port, signals);

  const bool is_superseded = mirror.is_superseded();
  is_superseded ? spdlog::error(
                      "Stopping, since another world has taken the place of this one; start the "
                      "relay again to follow it")
                : spdlog::info("Stopping");
  const int status = is_superseded ? EXIT_FAILURE : EXIT_SUCCESS;
  const bool is_closed = host::close_in_time([&] {
    port.close_door();
    mirror.set_listener({});
    service->close_streams();
    port.shut_down();
    service->stop();
  });
  if (is_closed) return status;
  folder.tidy();
  std::_Exit(status);
}

}  // namespace almanac::relay
