// Any bytes are refused, or give a world that can be stored, read back and queried.
#include "shared/game/config/world_file.hpp"

#include <cassert>

#include "shared/base/files/text_file.hpp"
#include "shared/sky/queries/sky.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  using namespace almanac;
  const auto settings = config::read_world(text::to_plain_utf8({bytes, size}).value_or(""), "fuzz");
  if (!settings) {
    assert(text::is_utf8(settings.error().message));
    return 0;
  }
  assert(config::read_world(config::write_world(*settings), "stored").value() == *settings);
  const auto calendar = settings->clock.calendar;
  const auto timeline = sky::Timeline::natural(Seed{size}, calendar, settings->sky);
  for (const auto& zone : timeline.rules_at({}).zones()) {
    sky_at(timeline, zone, kFirstMoment);
    for (int quarter = 0; quarter <= 4; ++quarter)
      sky_at(timeline, zone, calendar.last_moment() - quarter * calendar.longest_year() / 4);
  }
  return 0;
}
