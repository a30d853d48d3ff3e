// Any text is refused, or is a moment on the calendar.
#include <cassert>

#include "shared/game/config/world_file.hpp"
#include "shared/sky/time/time_text.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  using namespace almanac;
  static const std::array kCalendars{sky::Calendar(sky::kMaxDaysPerSeason),
                                     config::load_preset("archipelago")->clock.calendar};
  for (const sky::Calendar& calendar : kCalendars) {
    for (const GameTime now : {kFirstMoment, calendar.last_moment()}) {
      const auto moment = sky::parse_moment({bytes, size}, {calendar, now, 1e12});
      assert(!moment || (*moment >= kFirstMoment && *moment <= calendar.last_moment()));
    }
  }
  return 0;
}
