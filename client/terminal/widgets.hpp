// The parts that several views show.
#pragma once

#include "client/core/message_log.hpp"
#include "client/core/watched_world.hpp"
#include "client/terminal/canvas.hpp"

namespace almanac::terminal {

inline constexpr int kLowNeed = 25;  // a need below this is shown as a warning

using client::next_change;
using client::scatter;

struct Preferences {
  client::Units units;
  bool flashes = true;
};

// Black or white on the colour, whichever can be read.
Style on_colour(Rgb paper);

// If the canvas is smaller than this, draws a notice and returns true.
bool draw_too_small(Canvas& canvas, int width, int height);

// The top row.
void draw_clock_line(Canvas& canvas, const sky::Sky& sky, const sky::Pace& pace,
                     const Preferences& preferences);

// The bottom row: the connection's status if it is not live, else the key help.
void draw_footer(Canvas& canvas, const client::ConnectionStatus& connection,
                 client::Steady::time_point now, std::string_view keys);

// One column an hour. With three rows it has the weather, the temperature and the hours.
void draw_forecast(Canvas& canvas, Box box, const sky::Forecast& forecast,
                   const Preferences& preferences);

// One row for each zone, scrolled so that the marked zone is visible.
void draw_zones(Canvas& canvas, Box box, const std::vector<client::ZoneWeather>& zones,
                const std::string& marked, const Preferences& preferences);

// Draws as many messages as fit, with the latest at the bottom.
void draw_messages(Canvas& canvas, Box box, const std::deque<client::Message>& messages,
                   const sky::Date& today, const Preferences& preferences);

}  // namespace almanac::terminal
