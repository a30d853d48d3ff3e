#include "client/core/headline.hpp"

#include <cmath>
#include "shared/base/text/integer.hpp"

namespace almanac::client {
namespace {

// The worst weather of the next day, if that is worse than the present, and otherwise the first
// change. A span may grow worse as it goes, as snow does when it becomes a blizzard.
std::optional<sky::NextWeather> headline_of(const sky::Forecast& forecast, const sky::Sky& sky) {
  std::optional<sky::NextWeather> chosen;
  for (const sky::Span& span : forecast.spans) {
    for (const sky::Spell& spell : span.spells) {
      const sky::Kind& kind = spell.weather.kind;
      const GameTime start = spell.span.start;
      const bool is_worse_than_now =
          start - sky.date.time < kDay && severity_of(kind) > severity_of(sky.weather.kind);
      const bool is_change =
          span.interval().start > sky.date.time && !kind.has_id_of(sky.weather.kind);
      if (start <= sky.date.time || !(is_change || is_worse_than_now)) continue;
      const bool outdoes = chosen && severity_of(kind) > severity_of(chosen->kind) &&
                           (is_worse_than_now || start - chosen->start <= kHour);
      if (!chosen || outdoes) chosen = {kind, start, span.from_deg};
    }
  }
  return chosen;
}

// "Hurricane Ada", if a cyclone brings that weather.
std::string subject_of(const sky::Forecast& forecast, const sky::NextWeather& next,
                       const sky::Sky& sky) {
  for (const sky::Span& span : forecast.spans) {
    const auto& storm = span.spells.front().weather.storm;
    if (span.interval().contains(next.start) && storm && storm != sky.weather.storm) return *storm;
  }
  return next.kind.label();
}

std::string in_words(GameDuration wait) {
  const bool is_soon = wait < 90 * kMinute;
  const auto count = is_soon ? std::chrono::ceil<std::chrono::minutes>(wait).count()
                             : std::chrono::round<std::chrono::hours>(wait).count();
  return text::count_of(count, is_soon ? "minute" : "hour");
}

}  // namespace

std::string next_change(const sky::Forecast& forecast, const sky::Sky& sky, Units units) {
  if (forecast.spans.empty() || forecast.zone_id != sky.zone_id) return "";
  const auto next = headline_of(forecast, sky);
  if (!next) return "No change in sight";
  const GameTime start = next->start;
  const auto wait = start - sky.date.time;
  const auto what = subject_of(forecast, *next, sky);
  if (!next->from_deg || severity_of(next->kind) <= severity_of(sky.weather.kind)) {
    const bool is_tomorrow = whole(start, kDay) > whole(sky.date.time, kDay);
    return wait < kDay ? fmt::format("{}{} at {}", what, is_tomorrow ? " tomorrow" : "",
                                     format_hour(start, units))
                       : fmt::format("{} in {} hours", what, wait / kHour);
  }
  return fmt::format("{} from the {} in {}{}", what, compass_point(*next->from_deg), in_words(wait),
                     wait < kDay ? ", at " + format_hour(start, units) : "");
}

std::string_view compass_point(double degrees) {
  constexpr auto kPoints = sky::words("north", "north-east", "east", "south-east", "south",
                                      "south-west", "west", "north-west");
  return kPoints.at(static_cast<std::size_t>(std::lround(degrees / 45)) % kPoints.size());
}

}  // namespace almanac::client
