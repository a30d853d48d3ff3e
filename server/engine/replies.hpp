// A cache of the last 24 hours' replies by request id, so that a retried command is not applied
// twice. Owned by the world's thread.
#pragma once

#include <deque>
#include <map>
#include <string>

#include "server/sim/sky/records.hpp"

namespace almanac::engine {

class Replies {
 public:
  const world::Reply* find(const std::string& request_id) const {
    const auto found = by_id_.find(request_id);
    return found == by_id_.end() ? nullptr : &found->second;
  }

  void add(const world::Reply& reply) {
    const auto [added, is_new] = by_id_.emplace(reply.request_id, reply);
    if (is_new) oldest_first_.push_back(added);
  }

  void cancel(const world::CancelledRequest& request) {
    if (const auto found = by_id_.find(request.request_id); found != by_id_.end())
      found->second.cancelled = request.message;
  }

  void expire(UtcTime now) {
    while (!oldest_first_.empty() &&
           oldest_first_.front()->second.utc < now - world::kReplyLifetime) {
      by_id_.erase(oldest_first_.front());
      oldest_first_.pop_front();
    }
  }

 private:
  using ById = std::map<std::string, world::Reply>;
  ById by_id_;
  std::deque<ById::iterator> oldest_first_;
};

}  // namespace almanac::engine
