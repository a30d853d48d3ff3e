#include "server/sim/game/settlement/seasons.hpp"

#include "server/sim/game/settlement/goals.hpp"
#include "server/sim/game/settlement/moods.hpp"
#include "server/sim/game/settlement/needs.hpp"
#include "server/sim/game/settlement/ordeals.hpp"

namespace almanac::settlement {
namespace {

using play::StreamState;

// Thresholds for the stream's level above its banks. For hysteresis, a low or high state ends only
// when the level is back within half of its threshold.
constexpr int kLowLevel = -16;
constexpr int kHighLevel = 20;

void note_stream(const TickContext& context) {
  const StreamState before = std::exchange(context.settlement.stream, stream_state(context));
  const StreamState after = context.settlement.stream;
  if (after == before) return;
  if (after == StreamState::kFrozen) return context.note("the stream froze");
  if (before == StreamState::kFrozen) return context.note("the stream thawed");
  if (after == StreamState::kFlowing) return;
  const auto clause = fmt::format("the stream ran {}", sky::name(after));
  const bool is_old_news =
      std::ranges::any_of(context.settlement.chronicle, [&](const auto& entry) {
        return context.settlement.day() - entry.day < context.now.days_in_season() &&
               entry.text == clause;
      });
  if (!is_old_news) context.note("{}", clause);
}

void note_larder(const TickContext& context) {
  SettlementState& settlement = context.settlement;
  const auto hungry = std::ranges::count_if(settlement.settlers, [](const Settler& settler) {
    return settler.moods[Mood::kHungry].ticks_left > 0;
  });
  if (2 * hungry > settlement.population()) ++settlement.season.hungry_days;
  if (const int days = settlement.season.hungry_days;
      days > 1 && context.now.date.day_of_season + 1 == context.now.days_in_season()) {
    context.add_entry(
        Topic::kHunger,
        fmt::format("{} was lean: most went hungry on {} of its {} days",
                    context.now.named_season().in_sentence(), days, context.now.days_in_season()),
        true);
  }
  if (!settlement.is_famished && 2 * hungry > settlement.population() &&
      !has_food_to_spare(context)) {
    settlement.is_famished = true;
    context.note(Topic::kHunger, "food ran short, and the settlers went foraging");
  } else if (settlement.is_famished && hungry == 0 &&
             settlement.stock[Good::kFood] >
                 2 * context.rules.settlement.winter_food * settlement.population()) {
    settlement.is_famished = false;
    context.note("there was plenty to eat again");
  }
}

// The next snow is "the first" from each autumn on, or from the first season if there is no autumn.
bool opens_snow_year(const Conditions& now) {
  const auto& seasons = now.calendar().seasons();
  const auto autumn = std::ranges::find(seasons, sky::Season::kAutumn, &sky::SeasonRules::like);
  return raw(now.season) == (autumn == seasons.end() ? 0 : autumn - seasons.begin());
}

}  // namespace

void begin_season(const TickContext& context) {
  SettlementState& settlement = context.settlement;
  const auto number = context.now.calendar().season_at(context.now.date.time).number;
  if (settlement.season.number == number) return;
  if (settlement.season.number) ++settlement.seasons_lived;
  settlement.season = {number};
  draw_goals(context);
}

void begin_day(const TickContext& context) {
  SettlementState& settlement = context.settlement;
  const sky::Date& date = context.now.date;
  const auto day_before = std::exchange(settlement.last_day, date.day);
  if (day_before == date.day) return;
  begin_season(context);
  // After a jump in time, another season's mood could still have hours to run.
  for (Settler& settler : settlement.settlers) {
    for (const auto season : sky::kAll<sky::Season>)
      settler.moods[config::kMoodOfSeason[season]] = {};
  }
  give_all(context, config::kMoodOfSeason[context.now.season_like()]);
  if (date.day_of_season >= context.now.days_in_season() - context.rules.revels.season_end_days)
    give_all(context, Mood::kSeasonsEnd);
  if (date.day_of_season > 0) return;
  give_all(context, config::kMoodOfFirstDay[context.now.season_like()]);
  settlement.has_had_storm = false;
  if (opens_snow_year(context.now)) settlement.has_had_snow = false;
  if (!day_before) return;
  context.note("{} came, to {} settlers with {} food in stock",
               context.now.named_season().in_sentence(), settlement.population(),
               settlement.stock[Good::kFood]);
}

void note_weather(const TickContext& context) {
  SettlementState& settlement = context.settlement;
  if (context.now.falls_as(sky::State::kSnow) && !std::exchange(settlement.has_had_snow, true))
    context.note("the first snow fell");
  if (context.now.state() == sky::State::kStorm && !std::exchange(settlement.has_had_storm, true)) {
    context.note("the season's first {} {}", context.now.kind.in_sentence(),
                 context.ground.shelters().empty() ? "found everyone without a roof"
                                                   : "drove everyone indoors");
  }
}

StreamState stream_state(const TickContext& context) {
  const land::Basin& basin = context.ground.basin();
  if (context.ground[basin.gauge()].frozen) return StreamState::kFrozen;
  const int level = basin.stream_level(context.ground.record().waters);
  const StreamState before = context.settlement.stream;
  if (level <= (before == StreamState::kLow ? kLowLevel / 2 : kLowLevel)) return StreamState::kLow;
  return level >= (before == StreamState::kHigh ? kHighLevel / 2 : kHighLevel)
             ? StreamState::kHigh
             : StreamState::kFlowing;
}

void end_day(const TickContext& context, const land::DayWeather& weather) {
  context.ground.basin().pass_day(context.ground.record().waters, weather, context.rules.water);
  context.ground.read_water(context.rules.water);
  hold_waters(context);
  note_stream(context);
  note_larder(context);
}

}  // namespace almanac::settlement
