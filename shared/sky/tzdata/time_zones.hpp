// Time zones, from the system's database. They are a library of their own, which only programs
// link: no sky depends on one, and the C library reads no file.
#pragma once

#include <optional>
#include <string>

#include "shared/sky/time/real_time.hpp"

namespace almanac::sky {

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
