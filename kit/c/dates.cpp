// Dates, typed moments and moons.
#include "kit/c/translate.hpp"
#include "kit/c/world.hpp"

namespace almanac::c {
namespace {

// A weekday and a month, of four bytes to a character, and two numbers.
static_assert(ALMANAC_DATE_TEXT_BYTES > 2 * (4 * text::kMaxNameLength) + 64);

sky::Date date_at(const Moment& moment) { return moment.rules().calendar().date(moment.time); }

}  // namespace
}  // namespace almanac::c

using namespace almanac;
using namespace almanac::c;

bool almanac_date_at(const almanac_world* world, int64_t game_ms, almanac_date* date,
                     almanac_error* error) {
  return guarded(error, [&] { given(date, "date") = to_c(date_at({world, game_ms})); });
}

bool almanac_date_text(const almanac_world* world, int64_t game_ms, size_t capacity, char* text,
                       almanac_error* error) {
  return guarded(error, [&] {
    const std::string day = format_day(date_at({world, game_ms}));
    if (day.size() >= capacity) {
      throw refuse(Reason::kBadArgument, "the date needs {} bytes, and there is room for {}",
                   day.size() + 1, capacity)
          .value();
    }
    std::copy_n(day.c_str(), day.size() + 1, &given(text, "text"));
  });
}

bool almanac_moment(const almanac_world* world, const char* typed, int64_t now_ms, int64_t* game_ms,
                    almanac_error* error) {
  return guarded(error, [&] {
    const GameTime now = Moment(world, now_ms).time;
    given(game_ms, "game_ms") = ms(
        accepted(sky::parse_moment(given_text(typed, "typed"), world->replica.time_context(now))));
  });
}

bool almanac_moons(const almanac_world* world, int64_t game_ms, size_t capacity,
                   almanac_moon* moons, size_t* total, almanac_error* error) {
  return guarded(error, [&] {
    const Moment moment(world, game_ms);
    const auto& all = moment.rules().calendar().moons();
    write_list(given_array(moons, capacity, "moons"), total, all.size(),
               [&](std::size_t i) { return to_c(all[i], moment.time); });
  });
}
