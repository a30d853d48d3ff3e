// Finds the warnings about a world's rules. That takes a survey of each climate, so it remembers
// the last answer: a reload of an unchanged file, or one that follows its dry run, costs no survey.
// Any thread may call it.
#pragma once

#include <mutex>

#include "server/sim/sky/view.hpp"
#include "shared/climate/survey/warnings.hpp"

namespace almanac::api {

class RuleChecker {
 public:
  climate::Warnings check(std::shared_ptr<const world::WorldRevision> rules) {
    const std::scoped_lock lock(mutex_);
    if (!checked_ || (checked_ != rules && checked_->settings != rules->settings))
      warnings_ = climate::check_world(rules->settings);
    checked_ = std::move(rules);
    return warnings_;
  }

 private:
  std::mutex mutex_;
  std::shared_ptr<const world::WorldRevision> checked_;
  climate::Warnings warnings_;
};

}  // namespace almanac::api
