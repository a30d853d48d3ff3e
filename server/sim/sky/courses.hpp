// Where weather that is sent goes: in a straight line, or along a cyclone's track.
#pragma once

#include "server/sim/sky/view.hpp"

namespace almanac::world {

inline constexpr std::ptrdiff_t kMaxLiveTravellers = 100;

// Whatever is unset follows the wind.
struct Course {
  sky::Position start;
  double radius = 0;
  std::optional<double> toward_deg;
  std::optional<double> speed_tiles_per_hour;
  bool is_cyclone = false;
  std::optional<double> eye_tiles;
  std::string name;
};

// Gives the override, whose span and figures are set, its path and any cyclone.
Result<void> set_course(const View& view, const Course& course, sky::Override& record);

// For one figure of a command. A NaN is refused too.
Result<void> check_range(std::string_view what, std::optional<double> value, double least,
                         double most);

}  // namespace almanac::world
