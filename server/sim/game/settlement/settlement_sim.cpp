#include "server/sim/game/settlement/settlement_sim.hpp"

#include <map>

#include "server/sim/game/settlement/choices.hpp"
#include "server/sim/game/settlement/fields.hpp"
#include "server/sim/game/settlement/goals.hpp"
#include "server/sim/game/settlement/hardship.hpp"
#include "server/sim/game/settlement/moods.hpp"
#include "server/sim/game/settlement/needs.hpp"
#include "server/sim/game/settlement/people.hpp"
#include "server/sim/game/settlement/plans.hpp"
#include "server/sim/game/settlement/revels.hpp"
#include "server/sim/game/settlement/seasons.hpp"
#include "server/sim/game/settlement/spirit.hpp"
#include "server/sim/game/settlement/trader.hpp"
#include "server/sim/game/settlement/traits.hpp"
#include "server/sim/game/settlement/trials.hpp"
#include "shared/sky/queries/sky.hpp"
#include "shared/sky/timeline/temperature.hpp"

namespace almanac::settlement {
namespace {

Conditions conditions_at(const sky::Timeline& timeline, const sky::Zone& zone, GameTime time) {
  const sky::RecentWeather recent(timeline, zone, time, blend_time(*zone.weather));
  const sky::Temperature temperature = temperature_at(timeline, zone, recent);
  return {
      .date = zone.calendar->date(time),
      .season = zone.season_at(time).index,
      .kind = recent.now().kind,
      .band = temperature.band,
      .hunger_mult = sky::Micro(exposure_of(temperature, *zone.weather).hunger_mult),
      .movement_mult = sky::Micro(recent.now().effect(&sky::Effects::movement_mult, *zone.weather)),
      .latitude_deg = zone.latitude_deg,
      .celsius = temperature.celsius,
      .event = recent.now().event};
}

const sky::Revision& revision_at(const History& history, GameTime time) {
  return history.timeline.revisions[history.timeline.revision_index(time)];
}

}  // namespace

SettlementSim::SettlementSim(SettlementState settlement, const land::Generated& made,
                             land::PlotRecord& record, const History& history)
    : state_(std::move(settlement)),
      ground_(made, record, history.settings_of(revision_at(history, state_.at).id).water),
      hash_(history.timeline.rules_at(state_.at).seed(),
            fmt::format("plot {},{}", record.id.x, record.id.y)) {}

void SettlementSim::found(const History& history) {
  const TickContext context = at(history, state_.at);
  state_.stock = context.rules.settlement.stock;
  state_.stream = stream_state(context);
  if (context.rules.settlement.goals_per_season > 0) begin_season(context);
  const TilePos middle = ground_.middle();
  for (int i = 0; i < context.rules.settlement.settlers; ++i) {
    constexpr int kRow = 3;
    const TilePos place{middle.x + i % kRow - 1, middle.y + (i / kRow % 2 == 0 ? -1 : 1)};
    add_settler(context, ground_.can_reach(place) ? place : middle);
  }
  context.note(Topic::kFounding, "{} settlers came to the glade", state_.population());
}

int SettlementSim::simulate(const History& history, GameTime now, int most) {
  const auto& gaps = history.timeline.gaps;
  int simulated = 0;
  while (simulated < most && is_behind(now)) {
    if (ground_.record().rests_at(state_.at)) {
      state_.at = now - into(now, kTick);
      break;
    }
    const GameTime end = next_whole(state_.at, kTick);
    const auto gap = std::ranges::upper_bound(gaps, end - kInstant, {}, &Interval::end);
    if (gap != gaps.end() && gap->contains(end - kInstant)) {
      state_.at = std::min(gap->end, now);
    } else {
      tick(history, end);
      ++simulated;
    }
  }
  return simulated;
}

TickContext SettlementSim::at(const History& history, GameTime now) {
  const sky::Zone& zone = adopt_rules(history, now);
  return {state_,   ground_,          *rules_, conditions_at(history.timeline, zone, now),
          hash_,    history.timeline, zone,    harms_,
          ahead_of_};
}

void SettlementSim::redate(GameTime now) {
  state_.at = now;
  for (Departure& departure : state_.departures) departure.time = std::min(departure.time, now);
}

std::vector<play::Threat> SettlementSim::foresee(const History& history, Interval span,
                                                 const AllyOf& ally_of) const {
  struct Copy {
    explicit Copy(const SettlementSim& real) : plot(real.ground_.record()), sim(real, plot) {}
    land::PlotRecord plot;
    SettlementSim sim;
  };
  std::map<play::SettlementId, Copy> copies;
  History ahead{history.timeline, history.settings_of};
  ahead.departures_of = [&](play::SettlementId id, GameTime time) {
    if (time <= span.start) return std::span(ally_of(id).state().departures);
    SettlementSim& ally = copies.try_emplace(id, ally_of(id)).first->second.sim;
    ally.simulate(ahead, time, std::numeric_limits<int>::max());
    return std::span(ally.state().departures);
  };
  std::vector<play::Threat> harms;
  SettlementSim& copy = copies.try_emplace(state_.id, *this).first->second.sim;
  copy.harms_ = &harms;
  copy.ahead_of_ = span.start;
  copy.simulate(ahead, span.end, std::numeric_limits<int>::max());
  return harms;
}

SettlementSim::SettlementSim(const SettlementSim& other, land::PlotRecord& copy)
    : state_(other.state_),
      ground_(other.ground_, copy),
      hash_(other.hash_),
      revision_(other.revision_),
      rules_(other.rules_),
      zone_(other.zone_) {}

void SettlementSim::greet_dawn(const History& history, const TickContext& context) {
  catch_up(ground_.record(), history.timeline, state_.at);
  ground_.read_things();
  calm_spirit_at_dawn(context);
  blight_berries_at_dawn(context);
  see_off(context);
  take_in(context, history.departures_of);
}

void SettlementSim::tick(const History& history, GameTime end) {
  const TickContext context = at(history, end - kInstant);
  state_.at = end;
  ++state_.age;

  fade_moods(state_);
  begin_day(context);
  if (into(end, kDay) == land::kDawn) greet_dawn(history, context);
  if (has_own_crops(context.rules) || !state_.fields.empty()) {
    if (whole(ground_.record().at, kHour) < whole(end, kHour))
      catch_up(ground_.record(), history.timeline, end);
    if (into(end, kHour) < kTick) note_crop_losses(context);
  }
  undergo_trial(context);
  await_trader(context);
  burn_firewood(context);
  decay_needs(context);
  hold_revels(context);
  begin_building(context);
  trails_.resize(state_.settlers.size());
  for (Settler& settler : state_.settlers) {
    choose_task(context, settler);
    perform_task(context, settler, trails_[context.number_of(settler)]);
  }
  forage(context);
  take_in_surroundings(context);
  feel_weather(context);
  feel_needs(context);
  feel_spirit(context);
  feel_traits(context);
  bear_hardship(context);
  meet_goals(context);
  add_up_morale(context);
  note_weather(context);
  if (into(end, kDay) != GameDuration(0)) return;
  note_harvest(context);
  spoil_food(context);
  const sky::Zone& zone = adopt_rules(history, end - kInstant);
  end_day(context,
          land::weather_of_day(history.timeline, {zone.id, zone.position}, context.now.date.day));
}

const sky::Zone& SettlementSim::adopt_rules(const History& history, GameTime time) {
  const sky::Revision& revision = revision_at(history, time);
  if (std::exchange(revision_, revision.id) != revision.id || !zone_) {
    rules_ = &history.settings_of(revision.id);
    zone_ = revision.compiled_sky->zone_at(centre_of(ground_.record().id));
    ground_.read_water(rules_->water);
  }
  return *zone_;
}

}  // namespace almanac::settlement
