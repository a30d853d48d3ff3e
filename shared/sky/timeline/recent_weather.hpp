// The weather that led up to a moment, which temperature, wind and wetness all follow.
// It never looks ahead, so no later change to the timeline alters a past reading.
#pragma once

#include <algorithm>
#include <vector>

#include "shared/sky/timeline/timeline.hpp"

namespace almanac::sky {

class RecentWeather {
 public:
  RecentWeather(const Timeline& timeline, const Zone& zone, GameTime time, GameDuration look_back)
      : RecentWeather(time, look_back,
                      spells(timeline, timeline.place_of(zone, time), span_of(time, look_back))) {}

  // From the spells of span_of().
  RecentWeather(GameTime time, GameDuration look_back, std::vector<Spell> spells)
      : time_(time), spells_(std::move(spells)) {
    // The first spell is extended back over any time before the zone existed, so no mean jumps.
    GameTime covered = time - look_back;
    for (Spell& spell : spells_) {
      spell.span.start = covered;
      covered = spell.span.end;
    }
  }

  static Interval span_of(GameTime time, GameDuration look_back) {
    return {std::max(kFirstMoment, time - look_back), time + kInstant};
  }

  // The same as of an earlier moment, whose look-back must lie within this one's.
  RecentWeather as_of(GameTime time, GameDuration look_back) const {
    const auto spell_at = [&](GameTime moment) {
      return std::ranges::partition_point(
          spells_, [&](const Spell& spell) { return spell.span.end <= moment; });
    };
    return {time, {spell_at(time - look_back), spell_at(time) + 1}};
  }

  GameTime time() const { return time_; }
  const Weather& now() const { return spells_.back().weather; }
  const std::vector<Spell>& all() const { return spells_; }

  // Calls visit(weather, oldest age, youngest age) for each spell in the last `window`.
  template <class Visit>
  void for_each(GameDuration window, Visit visit) const {
    for (const Spell& spell : spells_) {
      const auto oldest = std::min(window, time_ - spell.span.start);
      const auto youngest = std::max(GameDuration(0), time_ - spell.span.end);
      if (oldest > youngest) visit(spell.weather, oldest, youngest);
    }
  }

  // The mean of figure(weather) over the last `window`; with no window, its present value.
  template <class Figure>
  Micro mean(GameDuration window, Figure figure) const {
    if (window == GameDuration(0)) return figure(now());
    Wide sum = 0;
    for_each(window, [&](const Weather& weather, GameDuration oldest, GameDuration youngest) {
      sum += Wide{figure(weather).millionths()} * (oldest - youngest).count();
    });
    return Micro::from_millionths(floor_div(sum, window.count()));
  }

 private:
  RecentWeather(GameTime time, std::vector<Spell> spells)
      : time_(time), spells_(std::move(spells)) {}

  GameTime time_;
  std::vector<Spell> spells_;
};

}  // namespace almanac::sky
