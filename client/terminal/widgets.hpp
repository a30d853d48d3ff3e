// The parts that several views show.
#pragma once

#include "client/core/message.hpp"
#include "client/core/watch.hpp"
#include "client/terminal/canvas.hpp"

namespace almanac::terminal {

using client::next_change;
using client::scatter;

struct Preferences {
  client::Units units = client::Units::kCelsius;
  bool flashes = true;

  void toggle_units() { units = other(units); }
};

Style swatch_style(sky::Look look);

// Says so and returns true if the canvas is under this size.
bool draw_too_small(Canvas& canvas, int width, int height);

// The top row.
void draw_clock_line(Canvas& canvas, const sky::Sky& sky, const sky::Pace& pace,
                     const Preferences& preferences);

// The bottom row: what the connection is doing if it is not live, else the keys.
void draw_footer(Canvas& canvas, const client::Link& link, client::Steady::time_point now,
                 std::string_view keys);

// One column an hour. With three rows it has the weather, the temperature and the hours.
void draw_forecast(Canvas& canvas, Box box, const sky::Forecast& forecast,
                   const Preferences& preferences);

// A row a zone, scrolled to show the one that is marked.
void draw_zones(Canvas& canvas, Box box, const std::vector<client::ZoneWeather>& zones,
                const std::string& marked, const Preferences& preferences);

// The latest at the bottom.
void draw_messages(Canvas& canvas, Box box, const std::deque<client::Message>& messages);

}  // namespace almanac::terminal
