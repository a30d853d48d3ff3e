#include "shared/sky/tzdata/time_zones.hpp"

#include <absl/time/time.h>

#include "shared/base/text/unicode.hpp"
#include "shared/base/types/ids.hpp"
#include "shared/base/types/micro.hpp"

namespace almanac::sky {
namespace {

constexpr absl::CivilDay kAMonday(1970, 1, 5);
constexpr int kDaysPerWeek = 7;

absl::TimeZone zone_named(const std::string& name) {
  absl::TimeZone zone;
  absl::LoadTimeZone(name, &zone);
  return zone;
}

}  // namespace

Result<void> check_time_zone(const std::string& name) {
  // Abseil would also take a file's path, or "localtime", which differs from machine to machine.
  const bool is_plain = !name.starts_with('/') && name != "localtime" &&
                        name.find_first_of(".:") == std::string::npos;
  if (absl::TimeZone zone; is_plain && absl::LoadTimeZone(name, &zone)) return {};
  return refuse(Reason::kBadTime,
                "{} is not a time zone such as \"Europe/Berlin\" or \"UTC\"; letter case matters, "
                "and the names come from the package tzdata",
                text::quote(name));
}

RealDuration utc_offset(const std::string& time_zone, UtcTime time) {
  return std::chrono::seconds(zone_named(time_zone).At(absl::FromUnixMillis(ms(time))).offset);
}

std::int64_t Recurrence::number_at(UtcTime time) const {
  const std::int64_t day =
      absl::ToCivilDay(absl::FromUnixMillis(ms(time)), zone_named(time_zone)) - kAMonday;
  // Start from the next one, since a clock that is put back at midnight repeats part of a date.
  std::int64_t number = (weekday ? floor_div(day - raw(*weekday), kDaysPerWeek) : day) + 1;
  while (time_of(number) > time) --number;
  return number;
}

UtcTime Recurrence::time_of(std::int64_t number) const {
  const absl::CivilDay day = kAMonday + (weekday ? number * kDaysPerWeek + raw(*weekday) : number);
  const absl::CivilSecond local = absl::CivilSecond(day) + time_of_day / std::chrono::seconds(1);
  return utc_time(absl::ToUnixMillis(zone_named(time_zone).At(local).pre));
}

}  // namespace almanac::sky
