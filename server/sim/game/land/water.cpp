#include "server/sim/game/land/water.hpp"

#include <deque>

#include "shared/sky/timeline/temperature.hpp"

namespace almanac::land {
namespace {

using sky::Micro;
using sky::State;
using terrain::kPlotTiles;
using terrain::Terrain;

constexpr int kMaxParts = 255 * kPartsPerDepth;

constexpr int kWaterElevation = 90;
constexpr int kShoreElevation = 100;
constexpr int kRisePerTile = 3;
constexpr int kRockRise = 15;
constexpr int kHighest = 200;

int parts_of(Micro depth) {
  return static_cast<int>(depth.millionths() * kPartsPerDepth / Micro::kPerUnit);
}

std::uint16_t stored(std::int64_t parts) {
  return static_cast<std::uint16_t>(std::clamp<std::int64_t>(parts, 0, kMaxParts));
}

// A day's precipitation at one elevation.
struct Fall {
  int rain = 0;
  int snow = 0;
};

Fall fall_at(int elevation, const DayWeather& day, const config::WaterSettings& rules) {
  const int range = rules.high_elevation - rules.low_elevation;
  const Micro mult = between(rules.low_mult, rules.high_mult,
                             std::clamp(elevation - rules.low_elevation, 0, range), range);
  const auto during = [&](State state, Micro daily) {
    return parts_of((daily * mult).scaled(day.lasted[state].count(), kDay.count()));
  };
  return {during(State::kRain, rules.rain) + during(State::kStorm, rules.storm),
          during(State::kSnow, rules.rain * rules.snow_share)};
}

// Returns the precipitation that reaches the water. Snow that falls on ice stays on the ice.
int catch_fall(Pool& pool, const Fall& fall) {
  if (pool.ice == 0) return fall.rain + fall.snow;
  pool.snow = stored(pool.snow + fall.snow);
  return fall.rain;
}

void freeze_or_thaw(Pool& pool, const DayWeather& day, const config::WaterSettings& rules) {
  const int depth = pool.depth / kPartsPerDepth;
  const int gain = depth > terrain::kMaxWadingDepth ? rules.deep_ice : rules.shallow_ice;
  const int change = day.freezes ? gain : day.thaws ? -rules.thaw : 0;
  pool.ice = static_cast<std::uint8_t>(
      depth <= terrain::kMaxDampDepth ? 0 : std::clamp(pool.ice + change, 0, rules.ice_cap));
  if (pool.ice > 0) return;
  pool.depth = stored(pool.depth + std::exchange(pool.snow, 0));
}

}  // namespace

DayWeather weather_of_day(const sky::Timeline& timeline, const sky::ResolvedPlace& site,
                          std::int64_t day) {
  const Interval span{kFirstMoment + day * kDay, kFirstMoment + (day + 1) * kDay};
  DayWeather weather;
  for_each_spell(timeline, site, span, [&](const sky::Spell& spell) {
    if (spell.weather.traits().precipitates) {
      const State state = spell.weather.state();
      const bool has_a_rate = state == State::kStorm || state == State::kSnow;
      weather.lasted[has_a_rate ? state : State::kRain] += spell.span.length();
    }
    return true;
  });
  // Summed as distances from the thresholds, since a reload may change the scale of heat.
  Micro above_freezing;
  Micro above_thaw;
  for (GameTime time = span.start + kHour / 2; time < span.end; time += kHour) {
    const auto ruled = timeline.rules_at(time).find(site);
    if (!ruled) continue;
    const Micro heat = temperature_at(timeline, *ruled, time).heat;
    above_freezing += heat - ruled->weather->freezing_threshold;
    above_thaw += heat - ruled->weather->thaw_threshold;
    weather.is_summer =
        (*ruled->calendar)[ruled->season_at(time).index].like == sky::Season::kSummer;
  }
  weather.freezes = above_freezing < Micro();
  weather.thaws = above_thaw > Micro();
  return weather;
}

Pool Frost::on(const terrain::Tile& generated) const {
  Pool pool = generated.depth > terrain::kMaxWadingDepth ? deep
              : is_drinkable(generated)                  ? shallow
                                                         : Pool();
  pool.depth = stored(std::int64_t{generated.depth} * kPartsPerDepth);
  return pool;
}

Frost frost_on(const sky::Timeline& timeline, const sky::ResolvedPlace& site, std::int64_t day,
               const config::WaterSettings& rules) {
  Frost frost;
  for (auto past = std::max<std::int64_t>(0, day - rules.look_back_days); past < day; ++past) {
    const DayWeather weather = weather_of_day(timeline, site, past);
    frost.shallow.depth = terrain::kMaxWadingDepth * kPartsPerDepth;
    frost.deep.depth = kMaxParts;
    for (Pool* pool : {&frost.shallow, &frost.deep}) {
      catch_fall(*pool, fall_at(kWaterElevation, weather, rules));
      freeze_or_thaw(*pool, weather, rules);
    }
  }
  return frost;
}

void wet(terrain::Tile& tile, const Pool& pool, const config::WaterSettings& rules) {
  tile.depth = static_cast<std::uint8_t>(pool.depth / kPartsPerDepth);
  tile.frozen = pool.ice >= rules.bearing_ice;
  tile.snowed = tile.frozen && pool.snow >= rules.deep_snow * kPartsPerDepth;
}

Basin::Basin(const Generated& plot) {
  find_bodies(plot);
  slope_land(plot);
  const auto middle = terrain::middle_of({});
  for (int x = middle.x; x <= middle.x + kClearingRadius; ++x) {
    const int index = terrain::index_of({x, middle.y - 2});
    if (spots_[static_cast<std::size_t>(index)].is_water) gauge_ = index;
  }
}

int Basin::tiles_from_water(int index) const {
  return (elevation(index) - kShoreElevation) / kRisePerTile + 1;
}

int Basin::stream_level(const Waters& waters) const {
  const auto index = static_cast<std::size_t>(gauge_);
  return waters[index].depth / kPartsPerDepth - spots_[index].holds;
}

void Basin::pass_day(Waters& waters, const DayWeather& day,
                     const config::WaterSettings& rules) const {
  std::array<std::optional<Fall>, kHighest + 1> falls;
  const int evaporation =
      parts_of(rules.evaporation + (day.is_summer ? rules.summer_evaporation : Micro()));
  std::vector<std::int64_t> volumes(bodies_.size());
  for (std::size_t i = 0; i < spots_.size(); ++i) {
    const Spot& spot = spots_[i];
    Pool& pool = waters[i];
    auto& fall = falls[spot.elevation];
    if (!fall) fall = fall_at(spot.elevation, day, rules);
    const int depth = pool.depth + catch_fall(pool, *fall);
    const int held = spot.is_water ? 0 : std::min(depth, spot.holds * kPartsPerDepth);
    pool.depth = stored(held);
    if (spot.body >= 0) volumes[static_cast<std::size_t>(spot.body)] += depth - held;
  }
  for (std::size_t i = 0; i < bodies_.size(); ++i) {
    const auto springs = (std::ssize(bodies_[i]) - 1) / rules.tiles_per_spring + 1;
    const bool is_stream = std::cmp_equal(spots_[static_cast<std::size_t>(gauge_)].body, i);
    level(bodies_[i],
          volumes[i] + springs * parts_of(rules.spring) +
              (is_stream ? parts_of(rules.river_head) : 0),
          waters, rules);
  }
  for (Pool& pool : waters) {
    if (pool.ice == 0) pool.depth = stored(pool.depth - evaporation);
    freeze_or_thaw(pool, day, rules);
  }
}

void Basin::find_bodies(const Generated& plot) {
  for (int start = 0; start < kPlotTiles; ++start) {
    std::vector<std::int16_t> body;
    const auto join = [&](int index) {
      const terrain::Tile& tile = plot.tiles[static_cast<std::size_t>(index)];
      Spot& spot = spots_[static_cast<std::size_t>(index)];
      if (tile.terrain != Terrain::kWater || spot.is_water) return;
      spot = {kWaterElevation, tile.depth, true, static_cast<std::int16_t>(bodies_.size())};
      body.push_back(static_cast<std::int16_t>(index));
    };
    join(start);
    // NOLINTNEXTLINE(modernize-loop-convert): it grows on the way
    for (std::size_t i = 0; i < body.size(); ++i) terrain::for_each_neighbour(body[i], join);
    if (!body.empty()) bodies_.push_back(std::move(body));
  }
}

void Basin::slope_land(const Generated& plot) {
  std::deque<std::pair<int, int>> open;  // a tile, and its distance from water
  for (const auto& body : bodies_) {
    for (const int index : body) open.emplace_back(index, 0);
  }
  for (; !open.empty(); open.pop_front()) {
    const auto from = open.front();
    terrain::for_each_neighbour(from.first, [&](int index) {
      Spot& spot = spots_[static_cast<std::size_t>(index)];
      if (spot.body >= 0) return;
      const Terrain ground = plot.tiles[static_cast<std::size_t>(index)].terrain;
      const bool is_rock = ground == Terrain::kStone || ground == Terrain::kWall;
      const int height = kShoreElevation + kRisePerTile * from.second + (is_rock ? kRockRise : 0);
      spot = {static_cast<std::uint8_t>(std::min(height, kHighest)),
              static_cast<std::uint8_t>(is_rock ? 0 : terrain::kMaxDampDepth), false,
              spots_[static_cast<std::size_t>(from.first)].body};
      open.emplace_back(index, from.second + 1);
    });
  }
}

void Basin::level(const std::vector<std::int16_t>& body, std::int64_t volume, Waters& waters,
                  const config::WaterSettings& rules) const {
  const auto depth_at = [&](int index, int above_banks) {
    // The plot's border stays open, so that every part of the map can be walked to.
    const int most = terrain::is_on_border(index) ? terrain::kMaxWadingDepth : 255;
    const int banks = spots_[static_cast<std::size_t>(index)].holds * kPartsPerDepth;
    return std::clamp(banks + above_banks, 0, most * kPartsPerDepth);
  };
  int low = -kMaxParts;
  for (int high = 2 * rules.swell * kPartsPerDepth; low < high;) {
    const int middle = high - (high - low) / 2;
    std::int64_t needed = 0;
    for (const int index : body) needed += depth_at(index, middle);
    needed <= volume ? low = middle : high = middle - 1;
  }
  // Half of what stands above the banks drains off in a day.
  const int above_banks = low > 0 ? low / 2 : low;
  for (const int index : body)
    waters[static_cast<std::size_t>(index)].depth = stored(depth_at(index, above_banks));
}

}  // namespace almanac::land
