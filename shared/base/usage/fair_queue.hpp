// A queue that serves cheap work first, and starves none. A job's deadline is its arrival plus a
// multiple of what its client's jobs have lately cost, and the earliest deadline is served first.
// The caller passes in the time. Not thread-safe.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <unordered_map>
#include <utility>

namespace almanac::usage {

// Tells one client's jobs from another's.
enum class Flow : std::uint64_t {};

template <class Job>
class FairQueue {
 public:
  using Time = std::chrono::steady_clock::time_point;
  using Cost = std::chrono::nanoseconds;

  struct Entry {
    Flow flow{};
    Cost expected{};
    Job job;
  };

  std::size_t size() const { return entries_.size(); }
  bool empty() const { return entries_.empty(); }

  void push(Flow flow, Job job, Time now) {
    if (flows_.size() >= forget_at_) forget_idle_flows(now);
    const auto [slot, is_new] = flows_.try_emplace(flow);
    History& history = slot->second;
    // A lone newcomer is presumed cheap, but a crowd of them must not go before those who are.
    if (is_new && now - std::exchange(last_newcomer_, now) < kCrowdGap)
      history.expected = kInACrowd;
    history.last_seen = now;
    entries_.emplace(now + kPatience * history.expected * ++history.waiting,
                     Entry{flow, history.expected, std::move(job)});
  }

  // The most urgent job of those that `may_run` accepts.
  template <class MayRun>
  std::optional<Entry> pop_if(MayRun may_run) {
    return take(
        std::ranges::find_if(entries_, [&](const auto& each) { return may_run(each.second); }));
  }

  std::optional<Entry> pop() { return take(entries_.begin()); }

  std::optional<Entry> pop_least_urgent() {
    return take(empty() ? entries_.end() : std::prev(entries_.end()));
  }

  void record(Flow flow, Cost cost) {
    if (const auto found = flows_.find(flow); found != flows_.end())
      found->second.expected = (found->second.expected + cost) / 2;
  }

 private:
  static constexpr int kPatience = 2'000;
  static constexpr std::chrono::seconds kMemory{10};
  static constexpr std::chrono::milliseconds kCrowdGap{10};
  static constexpr std::chrono::milliseconds kInACrowd{1};

  struct History {
    Cost expected = std::chrono::microseconds(100);
    int waiting = 0;
    Time last_seen;
  };
  using Entries = std::multimap<Time, Entry>;

  std::optional<Entry> take(typename Entries::iterator found) {
    if (found == entries_.end()) return std::nullopt;
    --flows_[found->second.flow].waiting;
    return std::move(entries_.extract(found).mapped());
  }

  void forget_idle_flows(Time now) {
    std::erase_if(flows_, [&](const auto& each) {
      return each.second.waiting == 0 && each.second.last_seen + kMemory < now;
    });
    forget_at_ = 2 * flows_.size() + 100;
  }

  Entries entries_;
  std::unordered_map<Flow, History> flows_;
  std::size_t forget_at_ = 0;
  Time last_newcomer_;
};

}  // namespace almanac::usage
