// The changed tiles of a plot, and how they grow, refill or burn out under the weather. Growth is
// summed in integers over weather spells, so any step size gives the same plot.
#pragma once

#include <map>

#include "server/sim/land/water.hpp"
#include "shared/terrain/tile.hpp"
#include "shared/weather/timeline.hpp"

namespace almanac::land {

enum class PlayerId : std::int64_t {};

// The time of day at which sources refill.
inline constexpr GameDuration kDawn = 6 * kHour;

// A tile that differs from the generated one.
struct Thing {
  terrain::Terrain terrain = terrain::Terrain::kMeadow;
  terrain::Feature feature = terrain::Feature::kNone;

  // The unit depends on the feature: for a plant, milliseconds times its growth rate in millionths;
  // for a fire, milliseconds burnt; for a source, the amount left; for a building, the work done.
  // The goal is fixed at creation, so a change of rules does not alter existing growth.
  std::int64_t progress = 0;
  std::int64_t goal = 0;
  PlayerId planter{};

  bool operator==(const Thing&) const = default;
};

// The Thing for a tile that has not changed since it was generated.
constexpr Thing untouched(const terrain::Tile& tile) {
  return {
      .terrain = tile.terrain, .feature = tile.feature, .progress = tile.level, .goal = tile.level};
}

struct PlotRecord {
  terrain::PlotId id;
  GameTime at;                  // simulated up to this time
  std::map<int, Thing> things;  // by the tile's index
  Waters waters;                // empty unless the plot is settled

  bool operator==(const PlotRecord&) const = default;
};

// Simulates the plot from `plot.at` up to `now`, leaving out the timeline's gaps.
void catch_up(PlotRecord& plot, const sky::Timeline& timeline, GameTime now);

// Converts the thing's progress to a terrain::Tile level.
int level_of(const Thing& thing);

}  // namespace almanac::land
