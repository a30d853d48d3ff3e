#include "client/core/headline.hpp"

#include <cmath>

namespace almanac::client {
namespace {

// The worst weather of the next day, if that is worse than the present, and otherwise the first
// change.
const sky::Span* headline_of(const sky::Forecast& forecast, const sky::Sky& sky) {
  const sky::Span* chosen = nullptr;
  for (const sky::Span& span : forecast.spans) {
    const GameTime start = span.interval().start;
    if (start <= sky.date.time || span.kind().has_id_of(sky.weather.kind)) continue;
    if (chosen == nullptr) chosen = &span;
    const bool is_close = start - chosen->interval().start <= kHour;
    const bool is_worse_than_now =
        start - sky.date.time < kDay && severity_of(span.kind()) > severity_of(sky.weather.kind);
    if ((is_close || is_worse_than_now) && severity_of(span.kind()) > severity_of(chosen->kind()))
      chosen = &span;
  }
  return chosen;
}

std::string in_words(GameDuration wait) {
  const bool is_soon = wait < 90 * kMinute;
  const auto count = is_soon ? std::chrono::ceil<std::chrono::minutes>(wait).count()
                             : std::chrono::round<std::chrono::hours>(wait).count();
  return fmt::format("{} {}{}", count, is_soon ? "minute" : "hour", count == 1 ? "" : "s");
}

}  // namespace

std::string next_change(const sky::Forecast& forecast, const sky::Sky& sky, Units units) {
  if (forecast.spans.empty() || forecast.zone_id != sky.zone_id) return "";
  const sky::Span* span = headline_of(forecast, sky);
  if (span == nullptr) return "No change in sight";
  const GameTime start = span->interval().start;
  const auto wait = start - sky.date.time;
  const auto& what = span->kind().label();
  if (!span->from_deg || severity_of(span->kind()) <= severity_of(sky.weather.kind)) {
    return wait < kDay ? fmt::format("{} at {}", what, format_hour(start, units))
                       : fmt::format("{} in {} hours", what, wait / kHour);
  }
  return fmt::format("{} from the {} in {}{}", what, compass_point(*span->from_deg), in_words(wait),
                     wait < kDay ? ", at " + format_hour(start, units) : "");
}

std::string_view compass_point(double degrees) {
  constexpr auto kPoints = sky::words("north", "north-east", "east", "south-east", "south",
                                      "south-west", "west", "north-west");
  return kPoints.at(static_cast<std::size_t>(std::lround(degrees / 45)) % kPoints.size());
}

}  // namespace almanac::client
