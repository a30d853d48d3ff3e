// The heat that a place has whatever its weather. Temperature matching reads it, so it is computed
// in integers and is part of both stored formats (docs/roll.md).
#pragma once

#include <array>

#include "shared/sky/weather/surroundings.hpp"

namespace almanac::sky {

struct BaseHeat {
  Micro season;  // with the swing from year to year
  Micro bias;
  Micro swing;
  Micro jitter;
  LocalHeat local;

  Micro sum() const { return season + bias + swing + jitter + local.sum(); }
};

// The day's swing, from -1 at 03:00 to 1 at 15:00.
Micro swing_at(GameTime time);

// Without fronts. `season` is the zone's at `time`.
BaseHeat zone_heat(const Zone& zone, const ZoneSeason& season, GameTime time);

// The heat just before a season boundary minus the heat just after it.
Micro zone_heat_jump(const Zone& zone, GameTime boundary);

// An upper bound on how fast a climate's base heat changes during a season, if its jitter is drawn
// so many times a day.
double max_heat_change_per_day(const SeasonClimate& climate, Interval season, double jitters_a_day);

// What the heat of all places has in common at a moment.
struct HeatPhase {
  HeatPhase(const SeasonSpan& in_force, GameTime time);

  // The two sides of the boundary at which a season starts.
  static std::array<HeatPhase, 2> around_start_of(const SeasonSpan& season,
                                                  const Calendar& calendar);

  GameTime moment;
  SeasonIndex season;
  Micro progress;  // through it
  Micro swing;
  GameDuration since_knot;
};

// Under fronts. It leaves out the local heat.
BaseHeat mixed_heat(const CompiledSky& rules, const ClimateMix& mix, const HeatPhase& phase,
                    Jitter jitter);

// The sum of mixed_heat() for many cells at one moment. It works out most of it once for each mix.
class MixHeats {
 public:
  MixHeats(const CompiledSky& rules, const HeatPhase& phase) : rules_(rules), phase_(phase) {}

  // The table only ever grows, and must not change again before at() is called.
  void use(std::span<const ClimateMix> mixes) {
    mixes_ = mixes;
    known_.resize(mixes.size());
  }

  [[gnu::always_inline]] Micro at(std::uint32_t mix, Jitter jitter) {
    return at(known_[mix], mix, jitter, phase_.since_knot);
  }

  // Sets each heat to at() for its mix and jitter, plus extra(index).
  template <class Extra>
  void fill(std::span<Micro> heats, const std::uint32_t* mixes, const Jitter* jitters,
            Extra extra) {
    const Known* const known = known_.data();
    const GameDuration since_knot = phase_.since_knot;
    for (std::size_t i = 0; i < heats.size(); ++i)
      heats[i] = at(known[mixes[i]], mixes[i], jitters[i], since_knot) + extra(i);
  }

 private:
  struct Known {
    Micro steady;
    Micro jitter{-1};  // the climates' figure; negative until it is known that they all have one
  };

  [[gnu::always_inline]] Micro at(Known known, std::uint32_t mix, Jitter jitter,
                                  GameDuration since_knot) {
    if (known.jitter < Micro()) [[unlikely]]
      return work_out(mix, jitter);
    return known.steady + jitter.times(known.jitter, since_knot);
  }

  [[gnu::noinline]] Micro work_out(std::uint32_t number, Jitter jitter);

  const CompiledSky& rules_;
  const HeatPhase phase_;
  std::span<const ClimateMix> mixes_;
  std::vector<Known> known_;
};

// As zone_heat_jump(), for the phases around a boundary and the jitter that follows it.
Micro mixed_heat_jump(const CompiledSky& rules, const ClimateMix& mix,
                      const std::array<HeatPhase, 2>& phases, Jitter jitter);

// A copy of the two figures, which a loop can keep in registers.
struct HeatScale {
  constexpr explicit HeatScale(const WeatherRules& weather)
      : zero_c(weather.temp_at_zero_c), degrees(weather.degrees_per_heat) {}

  [[gnu::always_inline]] constexpr Micro celsius(Micro heat) const {
    return zero_c + heat * degrees;
  }

  Micro zero_c;
  Micro degrees;
};

constexpr Micro to_celsius(Micro heat, const WeatherRules& weather) {
  return HeatScale(weather).celsius(heat);
}

}  // namespace almanac::sky
