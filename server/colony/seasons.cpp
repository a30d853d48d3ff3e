#include "server/colony/seasons.hpp"

#include "server/colony/moods.hpp"
#include "server/colony/needs.hpp"

namespace almanac::colony {
namespace {

using play::StreamState;

// The stream's level above its banks. Each is left again at half of it.
constexpr int kLowLevel = -16;
constexpr int kHighLevel = 20;

void note_stream(const Life& life) {
  const StreamState before = std::exchange(life.colony.stream, stream_state(life));
  const StreamState after = life.colony.stream;
  if (after == before) return;
  if (after == StreamState::kFrozen) return life.note("the stream froze");
  if (before == StreamState::kFrozen) return life.note("the stream thawed");
  if (after == StreamState::kFlowing) return;
  const auto clause = fmt::format("the stream ran {}", sky::name(after));
  const bool is_old_news = std::ranges::any_of(life.colony.chronicle, [&](const auto& entry) {
    return life.colony.day() - entry.day < life.now.calendar.days_per_season &&
           entry.text == clause;
  });
  if (!is_old_news) life.note("{}", clause);
}

void note_larder(const Life& life) {
  Colony& colony = life.colony;
  const auto hungry = std::ranges::count_if(colony.settlers, [](const Settler& settler) {
    return settler.moods[Mood::kHungry].ticks_left > 0;
  });
  if (!colony.is_famished && 2 * hungry > colony.population() && !has_food_to_spare(life)) {
    colony.is_famished = true;
    life.note("food ran short, and the settlers went foraging");
  } else if (colony.is_famished && hungry == 0 &&
             colony.stock[Good::kFood] >
                 2 * life.rules.settlement.winter_food * colony.population()) {
    colony.is_famished = false;
    life.note("there was plenty to eat again");
  }
}

}  // namespace

void greet_day(const Life& life) {
  Colony& colony = life.colony;
  const sky::Date& date = life.now.date;
  const auto day_before = std::exchange(colony.last_day, date.day);
  if (day_before == date.day) return;
  // After a jump in time, another season's mood could still have hours to run.
  for (Settler& settler : colony.settlers) {
    for (const auto season : sky::kAll<sky::Season>)
      settler.moods[in_season(Mood::kSpringAwakening, season)] = {};
  }
  give_all(life, in_season(Mood::kSpringAwakening, life.now.season));
  if (date.day_of_season >= life.now.calendar.days_per_season - life.rules.revels.season_end_days)
    give_all(life, Mood::kSeasonsEnd);
  if (date.day_of_season > 0) return;
  give_all(life, in_season(Mood::kFirstSpring, life.now.season));
  colony.has_had_storm = false;
  if (life.now.season == sky::Season::kAutumn) colony.has_had_snow = false;
  if (!day_before) return;
  life.note("{} came, to {} settlers with {} food in stock", name(life.now.season),
            colony.population(), colony.stock[Good::kFood]);
}

void note_weather(const Life& life) {
  Colony& colony = life.colony;
  if (life.now.state() == sky::State::kSnow && !std::exchange(colony.has_had_snow, true))
    life.note("the first snow fell");
  if (life.now.state() == sky::State::kStorm && !std::exchange(colony.has_had_storm, true)) {
    life.note("the season's first storm {}", life.ground.shelters().empty()
                                                 ? "found everyone without a roof"
                                                 : "drove everyone indoors");
  }
}

StreamState stream_state(const Life& life) {
  const land::Basin& basin = life.ground.basin();
  if (life.ground[basin.gauge()].frozen) return StreamState::kFrozen;
  const int level = basin.stream_level(life.ground.record().waters);
  const StreamState before = life.colony.stream;
  if (level <= (before == StreamState::kLow ? kLowLevel / 2 : kLowLevel)) return StreamState::kLow;
  return level >= (before == StreamState::kHigh ? kHighLevel / 2 : kHighLevel)
             ? StreamState::kHigh
             : StreamState::kFlowing;
}

void end_day(const Life& life, const land::DayWeather& weather) {
  life.ground.basin().pass_day(life.ground.record().waters, weather, life.rules.water);
  life.ground.read_water(life.rules.water);
  note_stream(life);
  note_larder(life);
}

}  // namespace almanac::colony
