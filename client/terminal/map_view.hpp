// The land around the player, two columns a tile, coloured by season, light and weather.
// Every tile can also be told by its glyph alone.
#pragma once

#include "client/core/surroundings.hpp"
#include "client/terminal/widgets.hpp"

namespace almanac::terminal {

// The weather as it is drawn. It follows the real weather over a few seconds, so that crossing a
// zone's border does not change the screen abruptly.
struct Atmosphere {
  double light = 1;
  double gloom = 0;  // each from 0 to 1
  double haze = 0;
  double snow_cover = 0;
  sky::Sky falling;  // its state, wind and particles are what is drawn in the air
  Rgb haze_colour{175, 180, 185};
  Rgb cover_colour = kWhite;

  static Atmosphere of(const sky::Sky& sky);
  void drift_toward(const sky::Sky& sky, std::chrono::duration<double> elapsed);
};

struct Emblem {
  std::u32string_view glyphs;  // two of them
  Rgb ink;
};

inline constexpr Style kSettlerStyle{.ink = Rgb{}, .paper = Rgb{255, 215, 135}, .bold = true};
inline constexpr Style kFieldStyle{.paper = Rgb{95, 60, 25}};
inline constexpr Style kMarkedStyle{
    .ink = Rgb{255, 135, 95}, .paper = Rgb{38, 38, 38}, .bold = true};
inline constexpr std::u32string_view kMarkedGlyphs = U"♣x";

// The emblem of the tile's feature if it has one, else of its terrain.
Emblem emblem_of(const terrain::Tile& tile, sky::Season season);

// Settlers are shown where they are at the game time `now`.
void draw_map(Canvas& canvas, Box box, const client::Surroundings& around, const Atmosphere& air,
              GameTime now, std::int64_t beat, const Preferences& preferences);

}  // namespace almanac::terminal
