#include "server/colony/living_colony.hpp"

#include "server/colony/choices.hpp"
#include "server/colony/moods.hpp"
#include "server/colony/needs.hpp"
#include "server/colony/people.hpp"
#include "server/colony/plans.hpp"
#include "server/colony/revels.hpp"
#include "server/colony/seasons.hpp"
#include "server/colony/spirit.hpp"

namespace almanac::colony {
namespace {

const sky::Revision& revision_at(const History& history, GameTime time) {
  return history.timeline.revisions[history.timeline.revision_index(time)];
}

}  // namespace

LivingColony::LivingColony(Colony colony, const land::Generated& made, land::PlotRecord& record,
                           const History& history)
    : colony_(std::move(colony)),
      ground_(made, record, history.settings_of(revision_at(history, colony_.at).id).water),
      dice_(history.timeline.rules_at(colony_.at).seed(),
            fmt::format("plot {},{}", record.id.x, record.id.y)) {}

void LivingColony::found(const History& history) {
  const Life life = at(history, colony_.at);
  colony_.stock = life.rules.settlement.stock;
  colony_.stream = stream_state(life);
  const TilePos middle = ground_.middle();
  for (int i = 0; i < life.rules.settlement.settlers; ++i) {
    constexpr int kRow = 3;
    const TilePos place{middle.x + i % kRow - 1, middle.y + (i / kRow % 2 == 0 ? -1 : 1)};
    add_settler(life, ground_.can_reach(place) ? place : middle);
  }
  life.note("{} settlers came to the glade", colony_.population());
}

int LivingColony::live(const History& history, GameTime now, int most) {
  const auto& gaps = history.timeline.gaps;
  int lived = 0;
  while (lived < most && is_behind(now)) {
    const GameTime end = next_whole(colony_.at, kTick);
    const auto gap = std::ranges::upper_bound(gaps, end - kInstant, {}, &Interval::end);
    if (gap != gaps.end() && gap->contains(end - kInstant)) {
      colony_.at = std::min(gap->end, now);
    } else {
      tick(history, end);
      ++lived;
    }
  }
  return lived;
}

Life LivingColony::at(const History& history, GameTime now) {
  const sky::Zone& zone = adopt_rules(history, now);
  return {colony_, ground_, *rules_, conditions_at(history.timeline, zone, now), dice_};
}

void LivingColony::tick(const History& history, GameTime end) {
  const Life life = at(history, end - kInstant);
  colony_.at = end;
  ++colony_.age;

  fade_moods(colony_);
  greet_day(life);
  if (into(end, kDay) == land::kDawn) {
    catch_up(ground_.record(), history.timeline, end, life.rules.farming.default_weather_mult);
    ground_.read_things();
    calm_spirit_at_dawn(life);
  }
  decay_needs(life);
  hold_revels(life);
  begin_building(life);
  trails_.resize(colony_.settlers.size());
  for (Settler& settler : colony_.settlers) {
    choose_task(life, settler);
    carry_on(life, settler, trails_[life.number_of(settler)]);
  }
  forage(life);
  take_in_surroundings(life);
  feel_weather(life);
  feel_needs(life);
  feel_spirit(life);
  add_up_morale(life);
  note_weather(life);
  if (into(end, kDay) == GameDuration(0))
    end_day(life, land::weather_of_day(history.timeline, zone_->id, life.now.date.day));
}

const sky::Zone& LivingColony::adopt_rules(const History& history, GameTime time) {
  const sky::Revision& revision = revision_at(history, time);
  if (std::exchange(revision_, revision.id) != revision.id) {
    rules_ = &history.settings_of(revision.id);
    zone_ = &revision.rulebook->zone_at(centre_of(ground_.record().id));
    ground_.read_water(rules_->water);
  }
  return *zone_;
}

}  // namespace almanac::colony
