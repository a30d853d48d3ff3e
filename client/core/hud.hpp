// The sky in words and glyphs, the same in every front end. All text here is UTF-8 and printable.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "shared/sky/forecast.hpp"
#include "shared/sky/sky.hpp"
#include "shared/time/pace.hpp"

namespace almanac::client {

enum class Units { kCelsius, kFahrenheit };

constexpr Units other(Units units) {
  return units == Units::kCelsius ? Units::kFahrenheit : Units::kCelsius;
}

// "26°C"
std::string format_temperature(double celsius, Units units);

// "Summer, year 2 · Full moon · Day 15, 15:00 · Rain · 26°C"
std::string clock_line(const sky::Sky& sky, Units units = Units::kCelsius);

// "wind W 4 m/s", or "calm"
std::string format_wind(const sky::Wind& wind);

// "paused", "x60", or empty at scale 1.
std::string format_pace(const sky::Pace& pace);

// The zone "default" is "open country" to players.
std::string zone_label(const std::string& zone_id, const std::string& zone_name);
template <class InZone>
std::string zone_label(const InZone& in_zone) {
  return zone_label(in_zone.zone_id, in_zone.zone_name);
}

// An ASCII approximation of the text, for a terminal without UTF-8.
std::string to_ascii(std::string_view text);

struct Rgb {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  bool operator==(const Rgb&) const = default;
};

// The nearest of the 256 colours that terminals share, leaving out the 16 that themes change.
int nearest_of_256(Rgb colour);

// One ASCII character, so that weather can be read with no colour, and a colour to go behind it.
struct Swatch {
  char glyph;
  Rgb colour;
};

Swatch swatch(sky::Look look);

// A deterministic hash of two integers, used to place stars, raindrops and texture.
std::uint32_t scatter(std::int64_t one, std::int64_t other);

// "Rain at 18:00", "Rain in 30 hours" or "No change in sight". Empty if there is no forecast for
// the sky's zone.
std::string next_change(const sky::Forecast& forecast, const sky::Sky& sky);

// One column of a forecast strip for each of the forecast's samples.
struct StripColumn {
  GameTime time;
  sky::Look look = sky::Look::kClear;
  bool forced = false;
  double temperature_c = 0;
  char32_t bar = ' ';  // a bar whose height is the temperature within the strip's range
};

std::vector<StripColumn> strip(const sky::Forecast& forecast);

}  // namespace almanac::client
