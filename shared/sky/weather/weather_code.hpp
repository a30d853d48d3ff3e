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

// The same in ten bits. Under fronts, an intensity is 1 to 8 eighths, or `heavy_intensity`.
class WeatherCode {
 public:
  static constexpr unsigned kBits = 10;

  WeatherCode() = default;
  WeatherCode(KindNumber kind, unsigned eighths)
      : bits_(static_cast<std::uint16_t>(kind.index() * kIntensities + eighths)) {}
  explicit WeatherCode(MatchedWeather weather)
      : WeatherCode(weather.kind, eighths_of(weather.intensity.millionths())) {}

  static WeatherCode from_bits(std::uint64_t low) {
    return {KindNumber(std::size_t{0}), static_cast<unsigned>(low % (1U << kBits))};
  }
  std::uint16_t bits() const { return bits_; }

  KindNumber kind() const { return KindNumber(std::size_t{bits_ / kIntensities}); }
  MatchedWeather under(const WeatherRules& rules) const {
    const std::int64_t eighths = bits_ % kIntensities;
    return {kind(),
            eighths == kHeavy ? rules.heavy_intensity : Micro::from_millionths(eighths * kEighth)};
  }

  bool operator==(const WeatherCode&) const = default;

 private:
  static constexpr unsigned kHeavy = 0;
  static constexpr unsigned kIntensities = 9;
  static constexpr std::int64_t kEighth = Micro::kPerUnit / 8;
  static_assert(kMaxKinds * kIntensities <= 1U << kBits);

  static unsigned eighths_of(std::int64_t millionths) {
    return millionths % kEighth == 0 ? static_cast<unsigned>(millionths / kEighth) : kHeavy;
  }

  std::uint16_t bits_ = 0;
};

}  // namespace almanac::sky
