// The weather over an area at one moment, as a grid. Each point has exactly the weather that a sky
// at its position has.
#pragma once

#include <cstdint>
#include <vector>

#include "shared/sky/timeline/timeline.hpp"

namespace almanac::sky {

// In all the frames of one request.
inline constexpr std::int64_t kMaxRadarPoints = 262'144;
inline constexpr int kMaxRadarFrames = 100;

// An area cut into equal boxes, each of which is read at its middle.
struct RadarGrid {
  Rect area;
  int columns = 0;
  int rows = 0;

  Position point(int column, int row) const {
    return {area.x + area.width * (column + 0.5) / columns,
            area.y + area.height * (row + 0.5) / rows};
  }
  std::size_t size() const {
    return static_cast<std::size_t>(columns) * static_cast<std::size_t>(rows);
  }

  // The index of the box that holds a position, or else of the nearest box.
  std::size_t index_at(Position position) const;

  bool operator==(const RadarGrid&) const = default;
};

struct RadarFrame {
  GameTime time;
  std::vector<std::uint8_t> kinds;        // by row from the north: places in the legend
  std::vector<std::uint8_t> intensities;  // in hundredths, rounded down

  bool operator==(const RadarFrame&) const = default;
};

struct Radar {
  RadarGrid grid;
  std::vector<Kind> legend;  // a heavy form has an entry of its own
  std::vector<RadarFrame> frames;

  const Kind& kind(const RadarFrame& frame, std::size_t index) const {
    return legend[frame.kinds[index]];
  }
  static Micro intensity(const RadarFrame& frame, std::size_t index) {
    return Micro(frame.intensities[index] / 100.0);
  }

  bool operator==(const Radar&) const = default;
};

// The same as weather_at(), for a place that will not be asked about again. It works out one
// quarter of an hour, and not six hours.
Weather scan_at(const Timeline& timeline, Position position, GameTime time);

// Checks a grid that someone has asked for. Columns or rows of 0 are chosen to fit the cells.
Result<RadarGrid> plan_radar(RadarGrid asked, int cell_tiles, int frame_count);

// The grid has passed plan_radar(). It refuses only if reloads between the times give it more kinds
// than a legend can hold.
Result<Radar> radar(const Timeline& timeline, const RadarGrid& grid,
                    const std::vector<GameTime>& times);

}  // namespace almanac::sky
