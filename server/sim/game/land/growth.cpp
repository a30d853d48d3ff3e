#include "server/sim/game/land/growth.hpp"

#include <algorithm>

#include "server/sim/game/land/crops.hpp"

namespace almanac::land {
namespace {

using sky::Micro;
using terrain::Feature;

// Wild plants regrow at the inverse of the growth multiplier. This floor keeps that rate finite
// when the multiplier is 0.
constexpr Micro kMinWildMult{0.05};

// The growth that one span of time gave in one ZoneCell. The sums saturate instead of overflowing.
struct ZoneGrowth {
  std::int64_t crop = 0;
  std::int64_t wild = 0;
  bool rained = false;
};

void add(std::int64_t& sum, sky::Wide more,
         std::int64_t most = std::numeric_limits<std::int64_t>::max()) {
  sum = static_cast<std::int64_t>(std::min<sky::Wide>(sum + more, most));
}

ZoneGrowth growth_over(const sky::Timeline& timeline, const sky::Zone& zone, Interval span) {
  ZoneGrowth growth;
  const auto grow = [&](GameDuration length, Micro mult) {
    const auto wild_rate =
        Micro::kPerUnit * Micro::kPerUnit / std::max(mult, kMinWildMult).millionths();
    add(growth.crop, sky::Wide{length.count()} * mult.millionths());
    add(growth.wild, sky::Wide{length.count()} * wild_rate);
  };
  for_each_spell(timeline, timeline.place_of(zone, span), span, [&](const sky::Spell& spell) {
    grow(spell.span.length(), growth_mult_of(spell.weather.kind, *zone.weather));
    growth.rained = growth.rained || spell.weather.traits().puts_out_fires;
    return true;
  });
  return growth;
}

// Simulates the plot over `span`, which must lie within one revision and outside every gap.
void simulate(PlotRecord& plot, const sky::Timeline& timeline, Interval span) {
  const auto dawns =
      whole(span.end + (kDay - kDawn), kDay) - whole(span.start + (kDay - kDawn), kDay);
  std::map<sky::ZoneCell, ZoneGrowth> growths;
  for (auto& [index, thing] : plot.things) {
    if (thing.is_grown() || is_building(thing.feature) ||
        (thing.crop && !thing.crop->kind.is_plain))
      continue;
    if (thing.feature == Feature::kNone) {
      add(thing.progress, span.length().count(), thing.goal);
      continue;
    }
    if (is_source(thing.feature)) {
      add(thing.progress, dawns, thing.goal);
      continue;
    }
    const sky::Position position = position_of(tile_at(plot.id, index));
    const auto [slot, is_new] = growths.try_emplace(timeline.zone_cell_at(position, span));
    if (is_new)
      slot->second = growth_over(timeline, timeline.rules_at(span.start).zone_at(position), span);
    const ZoneGrowth& growth = slot->second;
    if (thing.feature == Feature::kCrop) add(thing.progress, growth.crop, thing.goal);
    if (thing.feature == Feature::kWildPlant) add(thing.progress, growth.wild, thing.goal);
    if (thing.feature == Feature::kCampfire) {
      add(thing.progress, growth.rained ? thing.goal : span.length().count(), thing.goal);
      if (thing.progress == thing.goal) thing = {.terrain = thing.terrain};
    }
  }
}

}  // namespace

void catch_up(PlotRecord& plot, const sky::Timeline& timeline, GameTime now) {
  while (plot.at < now) {
    if (plot.rests_at(plot.at)) {
      plot.at = now;
      return;
    }
    const auto gap = std::ranges::upper_bound(timeline.gaps, plot.at, {}, &Interval::end);
    const bool has_gap = gap != timeline.gaps.end();
    if (has_gap && gap->contains(plot.at)) {
      plot.at = std::min(gap->end, now);
      continue;
    }
    const auto next = timeline.revision_index(plot.at) + 1;
    const GameTime end =
        std::min({now, plot.rests_from.value_or(kNever), has_gap ? gap->start : kNever,
                  next < timeline.revisions.size() ? timeline.revisions[next].start : kNever});
    simulate(plot, timeline, {plot.at, end});
    grow_crops(plot, timeline, {plot.at, end});
    plot.at = end;
  }
}

int level_of(const Thing& thing) {
  if (thing.feature == Feature::kNone) return 0;
  if (is_plant(thing.feature))
    return static_cast<int>(sky::floor_div(sky::Wide{thing.progress} * terrain::kRipe,
                                           std::max<std::int64_t>(thing.goal, 1)));
  if (is_building(thing.feature))
    return static_cast<int>(thing.progress * terrain::kFinished /
                            std::max<std::int64_t>(thing.goal, 1));
  if (thing.feature != Feature::kCampfire) return static_cast<int>(thing.progress);
  return static_cast<int>(
      std::chrono::ceil<std::chrono::hours>(GameDuration(thing.goal - thing.progress)).count());
}

}  // namespace almanac::land
