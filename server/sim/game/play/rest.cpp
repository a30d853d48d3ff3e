#include "server/sim/game/play/rest.hpp"

namespace almanac::play {
namespace {

constexpr GameDuration kLongestWeatherWait = 3 * kDay;
constexpr GameDuration kBedtime = 19 * kHour;

Result<GameTime> wait_goal(std::string_view typed, const sky::TimeContext& context) {
  if (text::trim(typed).empty()) return context.now + kHour;
  const auto length = sky::parse_duration(typed, context);
  auto goal = length ? context.now + *length : sky::parse_moment(typed, context);
  if (goal && *goal > context.now && *goal <= context.now + kDay) return goal;
  return refuse(Reason::kBadTime,
                "You can wait for up to a day: 3h, 15:00, dusk or warning, but not {}.",
                text::quote(typed));
}

}  // namespace

Result<Resting> plan_rest(const Actor& actor) {
  if (!actor.game.lets_players_skip())
    return refuse(Reason::kSkipsAreOff,
                  "In this world, time does not skip for sleeping or waiting.");
  const auto context = actor.game.view().time_context();
  if (actor.input.verb == Verb::kWaitForWeather) {
    return Resting{.until = context.now + kLongestWeatherWait, .under = actor.sky.weather.kind};
  }
  const bool sleeps = actor.input.verb == Verb::kSleep;
  if (const auto hour = into(context.now, kDay);
      sleeps && !actor.settings().play.sleeps_by_day && hour >= land::kDawn && hour < kBedtime)
    return refuse(Reason::kNotNeeded, "Sleep is for the night, from {}. By day you can wait.",
                  sky::format_time_of_day(kBedtime));
  // Every skip stops short of a warning.
  if (!sleeps && text::trim(actor.input.text) == "warning")
    return Resting{.until = context.now + kDay};
  const auto goal = wait_goal(sleeps ? "dawn" : actor.input.text, context);
  if (!goal) return pass_on(goal);
  return Resting{sleeps ? Rest::kAsleep : Rest::kWaiting, *goal};
}

GameTime end_of(const Resting& rest, const world::View& view, TilePos position) {
  // A rewind ends the rest. Otherwise the old goal would skip the clock straight forward again.
  if (rest.until - view.now() > (rest.under ? kLongestWeatherWait : kDay)) return view.now();
  GameTime end = std::min(rest.until, view.calendar().last_moment());
  if (!rest.under || end <= view.now()) return end;
  for_each_spell(*view.timeline, position_of(position), {view.now(), end},
                 [&](const sky::Spell& spell) {
                   const bool goes_on = spell.weather.kind.has_id_of(*rest.under);
                   if (!goes_on) end = spell.span.start;
                   return goes_on;
                 });
  return end;
}

bool is_unchanged(const Resting& rest, const world::View& view, TilePos position) {
  return rest.under && view.now() >= rest.until &&
         weather_at(*view.timeline, view.rules().zone_at(position_of(position)), view.now())
             .kind.has_id_of(*rest.under);
}

}  // namespace almanac::play
