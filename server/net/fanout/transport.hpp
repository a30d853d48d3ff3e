// One way of serving a source to clients. The application that owns the source starts and stops its
// transports, and none of them knows of another. Any thread may call them.
#pragma once

#include <memory>
#include <vector>

#include "server/net/fanout/subscriptions.hpp"

namespace almanac::net {

// In order: start(), stop_accepting(), close().
class Transport {
 public:
  virtual ~Transport() = default;

  // Throws if it cannot serve.
  virtual void start() {}

  // The source has changed.
  virtual void wake() = 0;

  // What health checks report.
  virtual void set_serving(bool /*is_serving*/) {}
  virtual WatchCounts counts() const { return {}; }

  virtual void stop_accepting() {}

  // Ends every call. It may wait indefinitely for a client, and may be called more than once.
  virtual void close() {}
};

// All of a program's transports as one. All are added before any call, and close in that order.
class Transports final : public Transport {
 public:
  void add(std::unique_ptr<Transport> transport) { all_.push_back(std::move(transport)); }

  void start() override {
    for (const auto& each : all_) each->start();
  }
  void wake() override {
    for (const auto& each : all_) each->wake();
  }
  void set_serving(bool is_serving) override {
    for (const auto& each : all_) each->set_serving(is_serving);
  }
  WatchCounts counts() const override {
    WatchCounts sum;
    for (const auto& each : all_) {
      const WatchCounts more = each->counts();
      sum.watchers += more.watchers;
      sum.skipped_frames += more.skipped_frames;
      for (const auto& [zone, count] : more.zones) sum.zones[zone] += count;
    }
    return sum;
  }
  void stop_accepting() override {
    for (const auto& each : all_) each->stop_accepting();
  }
  void close() override {
    for (const auto& each : all_) each->close();
  }

 private:
  std::vector<std::unique_ptr<Transport>> all_;
};

}  // namespace almanac::net
