// Times of day as people type and read them. Each is the time since midnight.
#pragma once

#include <string>
#include <string_view>

#include "shared/base/refusal/refusal.hpp"
#include "shared/sky/time/time.hpp"

namespace almanac::sky {

enum class HourCycle { k24, k12 };

// "06:30", "7pm", "7:30 pm" or "dawn".
Result<GameDuration> parse_time_of_day(std::string_view typed);

// Whether the text is meant as one, even if it is out of range like "25:00".
bool looks_like_time_of_day(std::string_view typed);

// "15:00", or "3:00 pm".
std::string format_time_of_day(GameDuration since_midnight, HourCycle cycle = HourCycle::k24);

}  // namespace almanac::sky
