// The sky in words and glyphs, the same in every front end. All text here is UTF-8 and printable.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "client/core/clock_line.hpp"
#include "client/core/headline.hpp"
#include "shared/sky/queries/forecast.hpp"
#include "shared/sky/queries/sky.hpp"
#include "shared/sky/time/pace.hpp"

namespace almanac::client {

// " · altitude 1240 m", or nothing on the ground of a world that has no heights.
std::string altitude_note(const sky::Sky& sky, bool has_heights,
                          std::string_view lead = " · altitude ");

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

using sky::Rgb;

// Whether white reads better on it than black.
constexpr bool is_dark(Rgb colour) {
  return 3 * colour.red + 6 * colour.green + colour.blue < 1'000;
}

// The nearest of the 256 colours that terminals share, leaving out the 16 that themes change.
int nearest_of_256(Rgb colour);

// One ASCII character, so that weather can be read with no colour, and a colour to go behind it.
struct Swatch {
  char glyph;
  Rgb colour;
};

// A world's own kind has the first letter of its id.
Swatch swatch(const sky::Kind& kind);

// How much of the ground the lying snow hides, from 0 to 1.
double snow_cover(const sky::Sky& sky);

// A deterministic hash of two integers, used to place stars, raindrops and texture.
std::uint32_t scatter(std::int64_t one, std::int64_t other);

// One column of a forecast strip for each of the forecast's samples.
struct StripColumn {
  GameTime time;
  sky::Kind kind;
  bool forced = false;
  double temperature_c = 0;
  char32_t bar = ' ';  // a bar whose height is the temperature within the strip's range
};

std::vector<StripColumn> strip(const sky::Forecast& forecast);

// One for each kind of weather to come: "Day 18, 14:00: rain, 9°C to 12°C".
std::vector<std::pair<sky::Kind, std::string>> forecast_lines(const sky::Forecast& forecast,
                                                              const sky::Date& now, Units units);

}  // namespace almanac::client
