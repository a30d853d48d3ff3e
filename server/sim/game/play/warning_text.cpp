#include "server/sim/game/play/warning_text.hpp"

#include <fmt/format.h>

#include "shared/base/text/integer.hpp"
#include "shared/base/text/unicode.hpp"
#include "shared/sky/time/time_of_day.hpp"

namespace almanac::play {

std::string when(GameTime time, GameTime now) {
  const auto hour =
      sky::format_time_of_day(std::chrono::floor<std::chrono::minutes>(into(time, kDay)));
  const auto days = whole(time, kDay) - whole(now, kDay);
  if (days <= 0) return "at " + hour;
  return days == 1 ? "tomorrow at " + hour : fmt::format("in {} days at {}", days, hour);
}

std::string_view name_of_threat(terrain::Harm harm) {
  using terrain::Harm;
  return harm == Harm::kFrost     ? "frost"
         : harm == Harm::kStorm   ? "a storm"
         : harm == Harm::kDrought ? "a dry spell"
         : harm == Harm::kFlood   ? "the flood"
                                  : "rot";
}

std::string name_of_threat(const Threat& warning) {
  using terrain::Harm;
  switch (warning.harm) {
    case Harm::kColdHearths:
      return "cold hearths";
    case Harm::kIllness:
      return warning.subject + "'s illness";
    case Harm::kDeparture:
      return warning.subject + "'s leaving";
    case Harm::kTrial:
      return warning.subject;
    default:
      return std::string(name_of_threat(warning.harm));
  }
}

std::string describe(const Threat& warning, std::string_view place, GameTime now,
                     GameDuration cover_lasts) {
  using terrain::Harm;
  const auto at = when(warning.time, now);
  const auto who = warning.count == 1
                       ? warning.subject
                       : fmt::format("{} and {} more", warning.subject, warning.count - 1);
  const auto* them = warning.count == 1 ? "it" : "them";
  const auto of_crops = [&](std::string_view remedy) {
    return fmt::format("{} {} threatens {}. {} {}.", text::capitalize(name_of_threat(warning.harm)),
                       at, terrain::patches_of(warning.subject, warning.count), remedy, them);
  };
  switch (warning.harm) {
    case Harm::kFrost:
    case Harm::kStorm:
      if (warning.time - now <= cover_lasts) return of_crops("Cover or harvest");
      return of_crops(
          fmt::format("Cover {} in the {} hours before, or harvest", them, cover_lasts / kHour));
    case Harm::kDrought:
      return of_crops("Once the soil is dry, water");
    case Harm::kRot:
      return of_crops("Harvest");
    case Harm::kFlood:
      return of_crops("Build a dyke, or harvest");
    case Harm::kColdHearths:
      return fmt::format("{} runs out of firewood {}. Store wood there.", place, at);
    case Harm::kIllness:
      return fmt::format("{} will fall ill {}. {} needs {}.", who, at, place, warning.text);
    case Harm::kDeparture:
      return fmt::format("{} will leave {} {}, for want of {}.", who, place, at, warning.text);
    case Harm::kTrial:
      return fmt::format("{} strikes {} {}. {}", text::capitalize(warning.subject), place, at,
                         warning.text);
  }
  return "";
}

}  // namespace almanac::play
