// What has been changed on a plot, and how it lives on under the weather.
// Every sum is of integers over whole spells, so any way of dividing the time gives the same plot.
#pragma once

#include <map>

#include "server/land/water.hpp"
#include "shared/sky/timeline.hpp"
#include "shared/terrain/tile.hpp"

namespace almanac::land {

enum class PlayerId : std::int64_t {};

// When sources regain.
inline constexpr GameDuration kDawn = 6 * kHour;

// A tile that differs from the generated one.
struct Thing {
  terrain::Terrain terrain = terrain::Terrain::kMeadow;
  terrain::Feature feature = terrain::Feature::kNone;

  // For a plant, milliseconds times millionths of its rate; for a fire, milliseconds burnt; for a
  // source, its amount; for a building, its work. The goal is fixed when the thing is made, so
  // that new rules alter nothing that has grown.
  std::int64_t progress = 0;
  std::int64_t goal = 0;
  PlayerId planter{};

  bool operator==(const Thing&) const = default;
};

// A tile that is as it was generated.
constexpr Thing untouched(const terrain::Tile& tile) {
  return {
      .terrain = tile.terrain, .feature = tile.feature, .progress = tile.level, .goal = tile.level};
}

struct PlotRecord {
  terrain::PlotId id;
  GameTime at;                  // it has lived up to here
  std::map<int, Thing> things;  // by the tile's index
  Waters waters;                // empty unless it is settled

  bool operator==(const PlotRecord&) const = default;
};

// Lives from `plot.at` up to `now`, leaving out the timeline's gaps. `unzoned_mult` is the growth
// for any time in which a tile has no weather.
void catch_up(PlotRecord& plot, const sky::Timeline& timeline, GameTime now,
              sky::Micro unzoned_mult);

constexpr bool puts_out_fires(sky::State state) {
  return state == sky::State::kRain || state == sky::State::kStorm;
}

// The thing's level, as terrain::Tile has it.
int level_of(const Thing& thing);

}  // namespace almanac::land
