// The sky as a picture: its colour, the sun, moon and stars, clouds, and what falls from them.
#pragma once

#include "client/terminal/widgets.hpp"

namespace almanac::terminal {

// `beat` counts the animation's steps, at kBeat each.
inline constexpr std::chrono::milliseconds kBeat{200};

void draw_panorama(Canvas& canvas, Box box, const sky::Sky& sky, std::int64_t beat,
                   const Preferences& preferences);

// `rain` is the colour for drops that the world file gives none.
Rgb precipitation_colour(const sky::Kind& kind, Rgb rain);

// The glyph of rain or snow in one cell at one beat, if there is any.
std::optional<char32_t> precipitation(const sky::Sky& sky, std::int64_t x, std::int64_t y,
                                      std::int64_t beat);

}  // namespace almanac::terminal
