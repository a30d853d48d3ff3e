#include "shared/sky/time/time_of_day.hpp"

#include <array>
#include <optional>

#include "shared/base/text/integer.hpp"
#include "shared/base/text/unicode.hpp"

namespace almanac::sky {
namespace {

constexpr std::array<std::pair<std::string_view, int>, 4> kNamedHours{
    {{"dawn", 6}, {"noon", 12}, {"dusk", 18}, {"midnight", 0}}};

}  // namespace

Result<GameDuration> parse_time_of_day(std::string_view typed) {
  const auto lower = text::ascii_lower(text::trim(typed));
  std::string_view word = lower;
  for (const auto& [name, hour] : kNamedHours) {
    if (word == name) return hour * kHour;
  }
  const bool is_pm = word.ends_with("pm");
  const bool is_of_12 = is_pm || word.ends_with("am");
  if (is_of_12) word = text::trim(word.substr(0, word.size() - 2));
  const auto colon = word.find(':');
  const auto hour = text::parse_integer<unsigned>(word.substr(0, colon));
  const auto minute =
      colon == std::string_view::npos ? (is_of_12 ? std::optional(0U) : std::nullopt)
      : word.size() == colon + 3      ? text::parse_integer<unsigned>(word.substr(colon + 1))
                                      : std::nullopt;
  if (hour && minute && *minute < 60 && (is_of_12 ? *hour >= 1 && *hour <= 12 : *hour < 24))
    return (is_of_12 ? *hour % 12 + (is_pm ? 12 : 0) : *hour) * kHour + *minute * kMinute;
  return refuse(Reason::kBadTime, "{} is not a time of day from 00:00 to 23:59, or such as 7pm",
                text::quote(typed));
}

bool looks_like_time_of_day(std::string_view typed) {
  const auto word = text::ascii_lower(text::trim(typed));
  return word.find_first_of("0123456789") == 0 &&
         (word.find(':') != std::string::npos || word.ends_with("am") || word.ends_with("pm"));
}

std::string format_time_of_day(GameDuration since_midnight, HourCycle cycle) {
  const auto hour = since_midnight / kHour;
  const auto minute = since_midnight % kHour / kMinute;
  if (cycle == HourCycle::k24) return fmt::format("{:02}:{:02}", hour, minute);
  return fmt::format("{}:{:02} {}", (hour + 11) % 12 + 1, minute, hour < 12 ? "am" : "pm");
}

}  // namespace almanac::sky
