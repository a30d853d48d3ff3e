// How a player likes to read temperatures and times of day.
#pragma once

#include <string>
#include <string_view>

#include "shared/sky/time/time_of_day.hpp"

namespace almanac::client {

struct Units {
  bool fahrenheit = false;
  bool twelve_hour = false;

  // Acts on the keys u and U.
  void press(char32_t key) {
    fahrenheit ^= key == 'u';
    twelve_hour ^= key == 'U';
  }

  bool operator==(const Units&) const = default;
};

// "26°C"
std::string format_temperature(double celsius, Units units);

// "18:00" or "6:00 pm"
std::string format_hour(GameTime time, Units units);

// "18:00" or "6 pm", for an axis.
std::string format_whole_hour(GameTime time, Units units);

// Rewrites each time of day in a sentence that the server has made, which always has "18:00".
std::string with_hours_in(Units units, std::string_view sentence);

}  // namespace almanac::client
