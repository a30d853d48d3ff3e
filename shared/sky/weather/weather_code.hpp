// Natural weather in a form that is small and quick to compare.
#pragma once

#include "shared/sky/kinds/sky_config.hpp"
#include "shared/sky/time/time.hpp"

namespace almanac::sky {

struct MatchedWeather {
  KindNumber kind;
  Micro intensity;

  bool operator==(const MatchedWeather&) const = default;
};

// Weather that holds until a moment.
struct MatchedRun {
  GameTime end;
  MatchedWeather weather;
};

// The same in two bytes. Under fronts, an intensity is a number of eighths or `heavy_intensity`.
class WeatherCode {
 public:
  WeatherCode() = default;
  WeatherCode(KindNumber kind, int eighths)
      : bits_(static_cast<std::uint16_t>(kind.index() << 8U | static_cast<unsigned>(eighths))) {}
  explicit WeatherCode(MatchedWeather weather)
      : WeatherCode(weather.kind, eighths_of(weather.intensity.millionths())) {}

  KindNumber kind() const { return KindNumber(std::size_t{bits_} >> 8U); }
  MatchedWeather under(const WeatherRules& rules) const {
    const std::int64_t eighths = bits_ & 255U;
    return {kind(),
            eighths == kHeavy ? rules.heavy_intensity : Micro::from_millionths(eighths * kEighth)};
  }

  bool operator==(const WeatherCode&) const = default;

 private:
  static constexpr int kHeavy = 255;
  static constexpr std::int64_t kEighth = Micro::kPerUnit / 8;

  static int eighths_of(std::int64_t millionths) {
    return millionths % kEighth == 0 ? static_cast<int>(millionths / kEighth) : kHeavy;
  }

  std::uint16_t bits_ = 0;
};

}  // namespace almanac::sky
