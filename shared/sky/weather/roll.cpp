#include "shared/sky/weather/roll.hpp"

#include <algorithm>

#include "shared/sky/weather/fringe.hpp"

namespace almanac::sky {
namespace {

GameDuration period_length(const Zone& zone) { return zone.weather->period_hours * kHour; }

Period previous(Period period) { return Period{raw(period) - 1}; }

Roll make_roll(const Zone& zone, Period fresh, KindNumber kind) {
  const auto thousandths = 1 + zone.hash.draw(Purpose::kIntensity, raw(fresh)) % 1000;
  return {.period = fresh,
          .kind = kind,
          .intensity = Micro::from_millionths(static_cast<std::int64_t>(thousandths * 1000))};
}

}  // namespace

Period period_at(const Zone& zone, GameTime time) {
  return Period{whole(time, period_length(zone))};
}

Interval interval_of(const Zone& zone, Period period) {
  const GameTime start = kFirstMoment + raw(period) * period_length(zone);
  return {start, start + period_length(zone)};
}

SeasonRolls::SeasonRolls(const Zone& zone, GameTime time)
    : zone_(&zone),
      season_(zone.season_at(time)),
      first_(period_at(zone, std::max(season_.span.start, kFirstMoment))) {}

bool SeasonRolls::keeps_weather(Period period) const {
  return period != first_ &&
         zone_->hash.fraction(Purpose::kMomentum, raw(period)) < season_.climate->momentum;
}

std::uint64_t SeasonRolls::draw_in(Period period) const {
  return zone_->hash.draw(Purpose::kState, raw(period));
}

// Looking back to the latest fresh roll gives weather momentum with no state to save.
Period SeasonRolls::latest_fresh(Period period) const {
  while (keeps_weather(period)) period = previous(period);
  return period;
}

KindNumber SeasonRolls::replay_chain(Period last) const {
  const ChainCache* cache = zone_->chain_cache;
  const auto known_in = [&](std::int64_t period) {
    return cache != nullptr && period > raw(first_) ? cache->find(zone_->number, period)
                                                    : std::nullopt;
  };
  const std::int64_t mark = raw(last) - raw(last) % ChainCache::kSpacing;
  std::int64_t period = mark;
  auto kind = known_in(period);
  if (!kind) kind = known_in(period -= ChainCache::kSpacing);
  if (!kind) {
    period = raw(first_);
    kind = season_.climate->weights.pick(draw_in(first_));
  }
  while (++period <= raw(last)) {
    if (!keeps_weather(Period{period}))
      kind = season_.climate->rows[kind->index()].pick(draw_in(Period{period}));
    if (period == mark && cache != nullptr) cache->put(zone_->number, mark, *kind);
  }
  return *kind;
}

// The chain's kind after the fresh roll in `fresh`. This equals a replay from the season's start,
// but works backward and stops as soon as every earlier kind would lead to the same one.
KindNumber SeasonRolls::chain_kind(Period fresh) const {
  const SeasonClimate& climate = *season_.climate;
  if (climate.chained.size() > ChainCache::kFewKinds) return replay_chain(fresh);
  std::array<KindNumber, kMaxKinds> leads_to;
  for (const KindNumber kind : climate.chained) leads_to[kind.index()] = kind;
  for (;; fresh = latest_fresh(previous(fresh))) {
    const auto draw = draw_in(fresh);
    if (fresh == first_) return leads_to[climate.weights.pick(draw).index()];
    const auto later = leads_to;
    bool all_agree = true;
    for (const KindNumber before : climate.chained) {
      leads_to[before.index()] = later[climate.rows[before.index()].pick(draw).index()];
      all_agree &= leads_to[before.index()] == leads_to[climate.chained.front().index()];
    }
    if (all_agree) return leads_to[climate.chained.front().index()];
  }
}

Roll SeasonRolls::roll_in(Period period) const {
  const Period fresh = latest_fresh(period);
  const SeasonClimate& climate = *season_.climate;
  return make_roll(
      *zone_, fresh,
      climate.has_transitions ? chain_kind(fresh) : climate.weights.pick(draw_in(fresh)));
}

Roll SeasonRolls::roll_after(const Roll& before, Period period) const {
  if (keeps_weather(period)) return before;
  return make_roll(*zone_, period, odds_for(period, before.kind).pick(draw_in(period)));
}

const Odds& SeasonRolls::odds_for(Period period, KindNumber before) const {
  const SeasonClimate& climate = *season_.climate;
  return !climate.has_transitions || period == first_ ? climate.weights
                                                      : climate.rows[before.index()];
}

MatchedRun SeasonRolls::run_from(GameTime time, const Roll& roll) const {
  const GameTime period_end = interval_of(*zone_, period_at(*zone_, time)).end;
  const MatchedWeather rolled = at_fringe(fringe_of(zone_->microclimate.wet), *zone_->kinds,
                                          *season_.climate, {roll.kind, roll.intensity});
  if (!zone_->compiled_sky->can_be_matched(rolled.kind)) return {period_end, rolled};
  const std::int64_t quarter = whole(time, kQuarter);
  const Micro celsius = matching_celsius(*zone_, season_, roll.kind, quarter);
  const std::int64_t last =
      quarter + quarters_alike(*zone_, season_, rolled.kind, celsius, quarter);
  return {std::min(period_end, kFirstMoment + last * kQuarter),
          match_temperature(*zone_->compiled_sky, allows_snow(*zone_, *season_.climate), rolled,
                            celsius)};
}

}  // namespace almanac::sky
