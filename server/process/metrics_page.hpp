// Serves a page of metrics in Prometheus's text format. docs/hosting.md lists them.
#pragma once

#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include "server/net/fanout/transport.hpp"
#include "server/net/http/server.hpp"
#include "server/process/listeners.hpp"

namespace almanac::process {

class MetricsPage {
 public:
  // Starts the page with the metrics of the process and of the players' port.
  MetricsPage(const Listeners& listeners, const net::WatchCounts& counts);

  void head(std::string_view name, std::string_view type, std::string_view help);
  void sample(std::string_view name, auto value) { text_ += fmt::format("{} {}\n", name, value); }

  // With one label, whose text may be anything on one line.
  void sample(std::string_view name, std::string_view label, std::string_view text, auto value) {
    const auto escaped = absl::StrReplaceAll(std::string(text), {{"\\", "\\\\"}, {"\"", "\\\""}});
    sample(fmt::format("{}{{{}=\"{}\"}}", name, label, escaped), value);
  }

  // Adds a counter if the name ends in "_total", and a gauge otherwise.
  void add(std::string_view name, auto value, std::string_view help) {
    head(name, name.ends_with("_total") ? "counter" : "gauge", help);
    sample(name, value);
  }

  const std::string& text() const { return text_; }

 private:
  std::string text_;
};

// Answers GET /metrics on a thread of its own, where `add_own` completes each page. Null if the
// metrics port is off.
std::unique_ptr<net::http::Server> serve_metrics(Listeners& listeners,
                                                 const net::Transport& transports,
                                                 std::function<void(MetricsPage&)> add_own);

}  // namespace almanac::process
