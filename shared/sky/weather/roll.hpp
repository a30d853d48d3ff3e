// A zone's natural weather without fronts: a pure function of the seed, the zone's id, the period
// and the rules. This is a stored format (docs/roll.md): a change here would rewrite every world's
// history.
#pragma once

#include <cstdint>

#include "shared/sky/weather/matching.hpp"

namespace almanac::sky {

// Counted from day 0, in units of weather.period_hours.
enum class Period : std::int64_t {};

// A roll's result. It applies from `period` until the next period that rolls again.
struct Roll {
  Period period{};
  KindNumber kind;
  Micro intensity;

  bool operator==(const Roll&) const = default;
};

Period period_at(const Zone& zone, GameTime time);
Interval interval_of(const Zone& zone, Period period);

// One zone's rolls in one season. Every period that it is given must lie in that season. It must
// not outlive the zone.
class SeasonRolls {
 public:
  SeasonRolls(const Zone& zone, GameTime time);

  const ZoneSeason& season() const { return season_; }

  // The season's first period, or the world's.
  Period first() const { return first_; }

  // The roll that holds in a period. Costs a few hashes, whatever the date.
  Roll roll_in(Period period) const;

  // The same, in one step from the roll that held in the period before.
  Roll roll_after(const Roll& before, Period period) const;

  // The weights that a fresh roll in `period` picks from, given the kind rolled before it.
  const Odds& odds_for(Period period, KindNumber before) const;
  std::uint64_t draw_in(Period period) const;

  // How `roll`, which holds at `time`, falls from then on. The run ends with its period, or sooner.
  MatchedRun run_from(GameTime time, const Roll& roll) const;

 private:
  bool keeps_weather(Period period) const;
  Period latest_fresh(Period period) const;
  KindNumber replay_chain(Period last) const;
  KindNumber chain_kind(Period fresh) const;

  const Zone* zone_;
  ZoneSeason season_;
  Period first_;
};

}  // namespace almanac::sky
