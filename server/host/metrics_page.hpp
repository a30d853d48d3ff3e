// Figures in Prometheus's text format. docs/hosting.md lists them.
#pragma once

#include <fmt/format.h>

#include "server/host/doors.hpp"
#include "server/watch/world_service.hpp"

namespace almanac::host {

class MetricsPage {
 public:
  // Starts with those of the process and its players' port.
  MetricsPage(const Doors& doors, const watch::WorldService& service);

  void head(std::string_view name, std::string_view type, std::string_view help);
  void sample(std::string_view name, auto value) { text_ += fmt::format("{} {}\n", name, value); }

  // A counter, if its name says so.
  void add(std::string_view name, auto value, std::string_view help) {
    head(name, name.ends_with("_total") ? "counter" : "gauge", help);
    sample(name, value);
  }

  const std::string& text() const { return text_; }

 private:
  std::string text_;
};

}  // namespace almanac::host
