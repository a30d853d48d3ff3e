// Water and ice, simulated a day at a time in integers. A settled plot simulates and stores every
// tile. Elsewhere the depth stays as generated, and ice is derived from the last few days' weather.
#pragma once

#include <vector>

#include "server/sim/game/land/generate.hpp"
#include "shared/sky/timeline/timeline.hpp"

namespace almanac::land {

inline constexpr int kPartsPerDepth = 100;

// The water on one tile. Depth and snow are in hundredths.
struct Pool {
  std::uint16_t depth = 0;
  std::uint16_t snow = 0;  // on the ice
  std::uint8_t ice = 0;

  bool operator==(const Pool&) const = default;
};

// One Pool for each tile of a settled plot.
using Waters = std::vector<Pool>;

struct DayWeather {
  sky::Table<sky::State, GameDuration> lasted;  // of water that fell as rain, a storm or snow
  bool freezes = false;                         // by the day's mean heat
  bool thaws = false;
  bool is_summer = false;
};

DayWeather weather_of_day(const sky::Timeline& timeline, const sky::ResolvedPlace& site,
                          std::int64_t day);

// The ice and snow on a zone's unsettled water.
struct Frost {
  Pool shallow;
  Pool deep;

  Pool on(const terrain::Tile& generated) const;
};

Frost frost_on(const sky::Timeline& timeline, const sky::ResolvedPlace& site, std::int64_t day,
               const config::WaterSettings& rules);

void wet(terrain::Tile& tile, const Pool& pool, const config::WaterSettings& rules);

// A plot's drainage, which is derived from its generated tiles alone.
//
// The ground rises with distance from water. Soil holds enough water to be damp, and the rest runs
// to the nearest stream or lake within the day. Each stream or lake levels out, and water above its
// banks drains off the plot, so only a trial floods dry land.
class Basin {
 public:
  explicit Basin(const Generated& plot);

  int elevation(int index) const { return spots_[static_cast<std::size_t>(index)].elevation; }

  // From 1 beside water. Rock counts as further, since it stands higher.
  int tiles_from_water(int index) const;
  // What a tile of water holds at its banks, or what soil holds.
  int capacity(int index) const { return spots_[static_cast<std::size_t>(index)].holds; }

  // The gauge is a deep tile of the glade's stream. The level is its water's height above the
  // banks.
  int gauge() const { return gauge_; }
  int stream_level(const Waters& waters) const;

  void pass_day(Waters& waters, const DayWeather& day, const config::WaterSettings& rules) const;

 private:
  struct Spot {
    std::uint8_t elevation = 0;
    std::uint8_t holds = 0;  // capacity: the depth at its banks, or of damp soil
    bool is_water = false;
    std::int16_t body = -1;  // the body of water that it is part of, or drains to
  };

  void find_bodies(const Generated& plot);
  void slope_land(const Generated& plot);
  void level(const std::vector<std::int16_t>& body, std::int64_t volume, Waters& waters,
             const config::WaterSettings& rules) const;

  std::array<Spot, terrain::kPlotTiles> spots_;
  std::vector<std::vector<std::int16_t>> bodies_;  // the tiles of each body of water
  int gauge_ = 0;
};

}  // namespace almanac::land
