// What no revision may change, because that would rewrite the world's history.
#pragma once

#include <string_view>

#include "shared/base/refusal/refusal.hpp"
#include "shared/sky/time/calendar.hpp"

namespace almanac::config {

template <class Value>
Result<void> unchanged(std::string_view key, Value stored, Value given) {
  if (stored == given) return {};
  return refuse(
      Reason::kFixedSetting,
      "{} is {} in the stored world and cannot become {}, which would rewrite its history; "
      "set it back, or start a new world in another data folder",
      key, stored, given);
}

// Names and moons may change. A world with no months or weeks may gain them, if its years and
// seasons stay where they are.
Result<void> check_calendar(const sky::Calendar& stored, const sky::Calendar& given);

}  // namespace almanac::config
