#include "server/sim/game/state/resting.hpp"

#include <algorithm>

#include "server/sim/game/land/growth.hpp"
#include "server/sim/game/settlement/seasons.hpp"
#include "server/sim/game/settlement/trials.hpp"

namespace almanac::game {
namespace {

// A trial that its players have been warned of is lived through first.
GameTime time_to_rest(const settlement::TickContext& context, GameDuration wait) {
  GameTime from = context.now.date.time + wait;
  if (const auto end = end_of_near_trial(context, std::max(wait, context.forecast_hours() * kHour)))
    from = std::max(from, *end);
  return next_whole(from, play::kTick) + play::kTick;
}

}  // namespace

void review_rest(Game& game, const Settlement& settlement) {
  const GameDuration wait = game.settings().settlement.rests_after_hours * kHour;
  const bool should_rest = wait > GameDuration(0) && settlement.owner &&
                           std::ranges::none_of(game.people_of(settlement), [&](PlayerId id) {
                             return game.roster().present().contains(id);
                           });
  const auto& sim = game.settlement_sims()[game.settlements().index_on(settlement.plot)];
  if (should_rest == sim.ground().record().rests_from.has_value()) return;
  const settlement::TickContext context = game.settlement_sims().context_on(settlement.plot);
  land::PlotRecord& plot = context.ground.record();
  const GameTime now = game.view().now();
  catch_up(plot, *game.view().timeline, now);
  if (plot.rests_at(now)) {
    sleep_through_trial(context);
    begin_season(context);
  }
  plot.rests_from = should_rest ? std::optional(time_to_rest(context, wait)) : std::nullopt;
  game.save(settlement.plot);
}

}  // namespace almanac::game
