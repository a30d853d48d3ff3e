// The parts that several views show.
#pragma once

#include "client/core/message.hpp"
#include "client/core/watch.hpp"
#include "client/terminal/canvas.hpp"

namespace almanac::terminal {

struct Preferences {
  client::Units units = client::Units::kCelsius;
  bool flashes = true;

  void toggle_units() {
    using client::Units;
    units = units == Units::kCelsius ? Units::kFahrenheit : Units::kCelsius;
  }
};

// Scatters well, and is the same each time: for stars, raindrops and texture.
std::uint32_t scatter(std::int64_t one, std::int64_t other);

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

// "Rain at 18:00", or how long the present weather is sure to last.
std::string next_change(const sky::Forecast& forecast, const sky::Sky& sky);

// A row a zone, scrolled to show the one that is marked.
void draw_zones(Canvas& canvas, Box box, const std::vector<client::ZoneWeather>& zones,
                const std::string& marked, const Preferences& preferences);

// The latest at the bottom.
void draw_messages(Canvas& canvas, Box box, const std::deque<client::Message>& messages);

}  // namespace almanac::terminal
