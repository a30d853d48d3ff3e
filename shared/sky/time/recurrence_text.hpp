// Days that come round within a year, as people type them. docs/time.md has the grammar.
#pragma once

#include <optional>
#include <string_view>

#include "shared/base/refusal/refusal.hpp"
#include "shared/sky/time/day_rule.hpp"

namespace almanac::sky {

// "second Tuesday of May", "last Friday", "15th of every month" or "every 3 days". Unset if the
// text has none of these forms.
std::optional<Result<DayRule>> parse_recurrence(std::string_view typed, const Calendar& calendar);

}  // namespace almanac::sky
