// A round override that travels in a straight line. Which cells it covers, and when, is computed in
// integers and is a stored format (docs/roll.md).
#pragma once

#include "shared/base/types/micro.hpp"
#include "shared/sky/time/time.hpp"
#include "shared/sky/zones/shape.hpp"

namespace almanac::sky {

inline constexpr double kMaxRadius = 1e6;
inline constexpr double kMaxSpeed = 1e4;  // in tiles an hour
inline constexpr GameDuration kMaxTravelTime = 1'000 * kDay;

struct Path {
  Micro x;  // of its centre when it starts, in tiles
  Micro y;
  Micro radius;
  Micro toward_deg;  // from 0 up to 360, clockwise from north
  Micro speed_tiles_per_hour;

  bool operator==(const Path&) const = default;
};

// A path, with how far its centre moves in a minute.
struct Route : Path {
  Route(const Path& path);

  Micro step_east;
  Micro step_south;
};

// When the point is within the radius. The centre moves on each whole minute of `life`.
Interval time_covered(const Route& route, Interval life, Position point);

// The same for one moment of its life.
bool covers_at(const Route& route, GameTime start, GameTime time, Position point);

Position centre_at(const Route& route, GameTime start, GameTime time);

}  // namespace almanac::sky
