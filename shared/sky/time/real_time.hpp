// Real instants, as people type and read them.
#pragma once

#include <string>
#include <string_view>

#include "shared/base/refusal/refusal.hpp"
#include "shared/base/types/enums.hpp"
#include "shared/sky/time/time.hpp"

namespace almanac::sky {

enum class Weekday { kMonday, kTuesday, kWednesday, kThursday, kFriday, kSaturday, kSunday };
constexpr std::string_view noun_for(Weekday) { return "day of the week"; }

// Whether the text starts like a real date, "2027-", and so is meant as one.
bool is_real_instant(std::string_view typed);

// "2027-01-02T20:00+01:00" or "2027-01-02 19:00:00Z". The offset from UTC is required.
Result<UtcTime> parse_instant(std::string_view typed);

// "2027-01-02T19:00:00Z", which parse_instant() reads back exactly.
std::string format_instant(UtcTime time);

}  // namespace almanac::sky
