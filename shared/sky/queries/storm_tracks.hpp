// The cyclones of a span of time, each with as much of its track as may be told.
#pragma once

#include "shared/sky/timeline/timeline.hpp"

namespace almanac::sky {

inline constexpr GameDuration kMaxStormSpan = 400 * kDay;
inline constexpr std::size_t kMaxStormsListed = 300;

// A storm's centre at one moment. Between two of them it runs straight.
struct StormFix {
  GameTime time;
  Position position;
  double wind_mps = 0;

  bool operator==(const StormFix&) const = default;
};

struct StormTrack {
  std::string id;
  SharedValue<std::string> name;
  Kind kind;
  std::optional<OverrideId> sent_as;
  double radius = 0;
  double eye = 0;
  bool is_southern = false;
  bool ends_in_sight = false;   // whether the last fix is its end
  std::vector<StormFix> fixes;  // never empty
  std::optional<StormFix> landfall;
  std::string landfall_zone_id;

  // Unset outside the fixes.
  std::optional<StormFix> at(GameTime time) const;

  bool operator==(const StormTrack&) const = default;
};

// Those that live at any moment of `span`, which may be an instant, in order of birth. Nothing
// after `horizon` shows.
Result<std::vector<StormTrack>> storm_tracks(const Timeline& timeline, Interval span,
                                             GameTime horizon = kNever);

}  // namespace almanac::sky
