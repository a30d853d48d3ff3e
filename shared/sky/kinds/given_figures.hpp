// What a script or an operator gives weather in place of the figures that its kind would have.
#pragma once

#include <optional>

#include "shared/base/types/micro.hpp"
#include "shared/base/types/shared_value.hpp"
#include "shared/sky/time/time.hpp"

namespace almanac::sky {

inline constexpr double kMaxGivenCelsius = 200;  // either side of 0
inline constexpr double kMaxGivenWindMps = 200;

struct GivenFigures {
  std::optional<Micro> temperature_c;
  std::optional<Micro> wind_mps;
  std::optional<Micro> wind_from_deg;

  // How long the wind takes to change to this weather's, and back. It is set for short weather, and
  // is kept when that is cleared early, so that clearing does not alter the past.
  std::optional<GameDuration> wind_rise;

  // Weather that has none of them carries nothing.
  SharedValue<GivenFigures> shared() const {
    return *this == GivenFigures() ? SharedValue<GivenFigures>() : SharedValue(*this);
  }

  bool operator==(const GivenFigures&) const = default;
};

// Natural weather lasts at least a quarter of an hour, so it always reaches its own wind.
inline constexpr GameDuration kUsualWindRise = 10 * kMinute;

// For weather that may last no longer than this.
constexpr std::optional<GameDuration> wind_rise_within(GameDuration length) {
  return length / 2 < kUsualWindRise ? std::optional(length / 2) : std::nullopt;
}

}  // namespace almanac::sky
