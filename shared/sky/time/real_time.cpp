#include "shared/sky/time/real_time.hpp"

#include <absl/time/time.h>

#include "shared/base/text/unicode.hpp"
#include "shared/base/types/ids.hpp"
#include "shared/base/types/micro.hpp"

namespace almanac::sky {
namespace {

constexpr absl::CivilDay kAMonday(1970, 1, 5);
constexpr int kDaysPerWeek = 7;
constexpr std::size_t kMaxInstantBytes = 40;

absl::TimeZone zone_named(const std::string& name) {
  absl::TimeZone zone;
  absl::LoadTimeZone(name, &zone);
  return zone;
}

}  // namespace

bool is_real_instant(std::string_view typed) {
  typed = text::trim(typed);
  return typed.find_first_not_of("0123456789") == 4 && typed[4] == '-';
}

Result<UtcTime> parse_instant(std::string_view typed) {
  if (is_real_instant(typed) && typed.size() <= kMaxInstantBytes) {
    std::string spelt(text::trim(typed));
    constexpr std::size_t kDateBytes = 10;
    if (spelt.size() > kDateBytes && spelt[kDateBytes] == ' ') spelt[kDateBytes] = 'T';
    for (const auto* format : {"%Y-%m-%d%ET%H:%M:%E*S%Ez", "%Y-%m-%d%ET%H:%M%Ez"}) {
      if (absl::Time time; absl::ParseTime(format, spelt, &time, nullptr))
        return utc_time(absl::ToUnixMillis(time));
    }
  }
  return refuse(Reason::kBadTime,
                "{} is not a real date and time with its offset from UTC, such as "
                "2027-01-02T20:00+01:00 or 2027-01-02T19:00Z",
                text::quote(typed));
}

std::string format_instant(UtcTime time) {
  return absl::FormatTime("%E4Y-%m-%d%ET%H:%M:%E*SZ", absl::FromUnixMillis(ms(time)),
                          absl::UTCTimeZone());
}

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
