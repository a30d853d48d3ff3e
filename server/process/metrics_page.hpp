// Builds a page of metrics in Prometheus's text format. docs/hosting.md lists them.
#pragma once

#include <fmt/format.h>

#include "server/net/fanout/subscriptions.hpp"
#include "server/process/listeners.hpp"

namespace almanac::process {

class MetricsPage {
 public:
  // Starts the page with the metrics of the process and of the players' port.
  MetricsPage(const Listeners& listeners, const net::WatchCounts& counts);

  void head(std::string_view name, std::string_view type, std::string_view help);
  void sample(std::string_view name, auto value) { text_ += fmt::format("{} {}\n", name, value); }

  // Adds a counter if the name ends in "_total", and a gauge otherwise.
  void add(std::string_view name, auto value, std::string_view help) {
    head(name, name.ends_with("_total") ? "counter" : "gauge", help);
    sample(name, value);
  }

  const std::string& text() const { return text_; }

 private:
  std::string text_;
};

}  // namespace almanac::process
