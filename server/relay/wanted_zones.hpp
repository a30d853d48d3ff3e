// The frame keys whose frames this relay has used lately. A server publishes a cell's frame, or in
// a large world any frame, only while some relay asks for it. Any thread may call it.
#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <mutex>
#include <vector>

#include "server/net/fanout/stream_sink.hpp"
#include "server/net/nats/relay_calls.hpp"

namespace almanac::relay {

class WantedZones {
 public:
  explicit WantedZones(std::function<void()> on_miss) : on_miss_(std::move(on_miss)) {}

  void note(const api::FrameKey& zone, bool is_held, net::Steady::time_point now) {
    const std::scoped_lock lock(mutex_);
    Use& use = uses_[zone];
    use.used_at = now;
    if (is_held || now - use.asked_at < kRetryAfter) return;
    use.asked_at = now;
    missed_.push_back(zone);
    has_missed_ = true;
    on_miss_();
  }

  bool has_missed() const { return has_missed_; }

  // The zones to ask the server for now: those that were missing, and now and then all of them.
  std::vector<api::FrameKey> take_due(net::Steady::time_point now) {
    const std::scoped_lock lock(mutex_);
    has_missed_ = false;
    auto due = std::exchange(missed_, {});
    if (now - renewed_at_ < net::kInterestLifetime / 3) return due;
    renewed_at_ = now;
    std::erase_if(uses_,
                  [&](const auto& each) { return now - each.second.used_at > kForgottenAfter; });
    due.clear();
    for (const auto& [zone, use] : uses_) due.push_back(zone);
    return due;
  }

 private:
  static constexpr std::chrono::milliseconds kRetryAfter{250};
  static constexpr auto kForgottenAfter = 2 * net::kDefaultHeartbeat;

  struct Use {
    net::Steady::time_point used_at;
    net::Steady::time_point asked_at;
  };

  const std::function<void()> on_miss_;
  std::mutex mutex_;
  std::map<api::FrameKey, Use> uses_;
  std::vector<api::FrameKey> missed_;
  std::atomic<bool> has_missed_ = false;
  net::Steady::time_point renewed_at_;
};

}  // namespace almanac::relay
