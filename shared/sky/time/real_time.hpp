// Real instants and time zones, as people type and read them.
#pragma once

#include <optional>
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

// Refuses a name that the system's database of time zones does not have.
Result<void> check_time_zone(const std::string& name);

// How far that zone's clocks are ahead of UTC at an instant. Its name has passed check_time_zone().
RealDuration utc_offset(const std::string& time_zone, UtcTime time);

// A time on a real clock that comes round every day or every week. It keeps its local hour through
// daylight saving. An hour that occurs twice counts once, and one that is left out comes an hour
// later.
struct Recurrence {
  std::chrono::milliseconds time_of_day{0};
  std::optional<Weekday> weekday;
  std::string time_zone = "UTC";  // has passed check_time_zone()

  // Occurrences are numbered in order. This is the number of the latest one at or before `time`.
  std::int64_t number_at(UtcTime time) const;
  UtcTime time_of(std::int64_t number) const;
};

}  // namespace almanac::sky
