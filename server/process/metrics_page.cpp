#include "server/process/metrics_page.hpp"

#include <unistd.h>

#include <ctime>
#include <fstream>

#include "shared/rpc/channel.hpp"

namespace almanac::process {

MetricsPage::MetricsPage(const Listeners& listeners, const net::WatchCounts& counts) {
  std::int64_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  add("process_resident_memory_bytes", pages * sysconf(_SC_PAGESIZE), "Memory in use.");
  add("process_cpu_seconds_total", static_cast<double>(std::clock()) / CLOCKS_PER_SEC,
      "Processor time.");
  std::error_code error;
  const std::filesystem::directory_iterator descriptors("/proc/self/fd", error);
  add("process_open_fds", std::distance(begin(descriptors), end(descriptors)), "Open descriptors.");

  const net::Quota held = listeners.player_admission.in_use();
  add("almanac_watchers", counts.watchers, "Open WatchSky streams.");
  add("almanac_connections", held.connections, "Connections to the players' ports.");
  add("almanac_streams", held.streams, "Streams on the players' ports.");
  add("almanac_connections_refused_total",
      listeners.players->refused_connections() +
          (listeners.http ? listeners.http->refused_connections() : 0),
      "Connections closed at once, for a limit.");
  add("almanac_skipped_frames_total", counts.skipped_frames, "Frames that a slow reader missed.");
  head("almanac_refusals_total", "counter", "Calls and streams that ended in a refusal.");
  auto sent = rpc::refusals_sent();
  for (const Reason reason : all_reasons())
    sample("almanac_refusals_total", "reason", name(reason), sent[reason]);
}

void MetricsPage::head(std::string_view name, std::string_view type, std::string_view help) {
  text_ += fmt::format("# HELP {0} {2}\n# TYPE {0} {1}\n", name, type, help);
}

std::unique_ptr<net::http::Server> serve_metrics(Listeners& listeners,
                                                 const net::Transport& transports,
                                                 std::function<void(MetricsPage&)> add_own) {
  namespace http = net::http;
  if (!listeners.metrics) return nullptr;
  const auto handle = [&listeners, &transports, add_own = std::move(add_own)](
                          http::Connection& connection, const http::Request& request) {
    const std::string type = "text/plain; version=0.0.4";
    if (!request.is_get_or_head() || request.path != "/metrics")
      return connection.respond(http::response_of(type, "The metrics are at /metrics\n", 404));
    MetricsPage page(listeners, transports.counts());
    add_own(page);
    connection.respond(http::response_of(type, page.text()));
  };
  auto server = std::make_unique<http::Server>(
      *listeners.metrics, http::ServerOptions{.handle = handle, .keeps_alive = false});
  server->start();
  return server;
}

}  // namespace almanac::process
