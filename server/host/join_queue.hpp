// Joins wait here for their share of the world's thread, so that a crowd at the door does not hold
// up those who are playing. Whatever a connection sends after its join waits with it.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <vector>

#include "server/sim/game/play/session.hpp"
#include "shared/base/usage/duty_cycle.hpp"

namespace almanac::host {

class JoinQueue {
 public:
  using Task = std::function<void()>;

  // The join must keep its connection alive.
  void push(const play::PlayerConnection& connection, Task join) {
    order_.push_back(&connection);
    tasks_[&connection].push_back(std::move(join));
  }

  // Runs the task at once, unless the connection's join is still waiting.
  template <class Work>
  void after_join(const play::PlayerConnection& connection, Work task) {
    const auto waiting = tasks_.find(&connection);
    waiting == tasks_.end() ? task() : waiting->second.push_back(std::move(task));
  }

  // Runs the joins that there is time for. Returns when to call again, if any are left.
  std::optional<usage::DutyCycle::Time> run(usage::DutyCycle::Time now) {
    while (!order_.empty() && duty_.has_time(now)) duty_.run(now, [this] { run_next(); });
    return order_.empty() ? std::nullopt : std::optional(duty_.rested_at());
  }

  void run_all() {
    while (!order_.empty()) run_next();
  }

 private:
  void run_next() {
    const auto next = tasks_.extract(order_.front());
    order_.pop_front();
    for (const Task& task : next.mapped()) task();
  }

  std::deque<const play::PlayerConnection*> order_;
  std::map<const play::PlayerConnection*, std::vector<Task>> tasks_;
  usage::DutyCycle duty_;
};

}  // namespace almanac::host
