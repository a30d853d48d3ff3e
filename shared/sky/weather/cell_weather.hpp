// The natural weather of cells under fronts, read in two ways: along time for one cell, and across
// many cells for the last few quarters of an hour.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "shared/sky/weather/matching.hpp"

namespace almanac::sky {

// One cell's weather from one knot of its jitter to the next.
struct CellBlock {
  std::array<WeatherCode, kQuartersPerKnot> quarters;
  Jitter jitter;
};

// Fills `codes` from the quarter `first` on. They lie between the knots of the place's jitter.
void read_along(const FrontPlace& place, const SeasonSpan& season, std::int64_t first,
                std::span<WeatherCode> codes, Fronts::Reader& fields);

// The weather of the last few quarters in a zone that stands in for others. Cells with the same
// trail have the same sky, apart from their heat.
struct Trail {
  static constexpr int kMaxQuarters = 7;

  ZoneNumber stand_in{};
  std::array<WeatherCode, kMaxQuarters> quarters;  // the oldest first
};

// How far a cell has been read.
struct CellProgress {
  static constexpr std::int64_t kNotBegun = -1;

  std::int64_t quarter = kNotBegun;
  Jitter jitter;
  Trail trail;
};

// Brings many cells up to one quarter. It belongs to one thread, and must not outlive the rules.
class CellStepper {
 public:
  struct Task {
    Cell cell;
    const ClimateMix* mix;
    CellProgress* progress;
  };

  // A trail has `length` quarters, of which the last is `quarter`.
  CellStepper(const CompiledSky& rules, std::int64_t quarter, int length, std::size_t cells);

  // A cell that is a little behind costs only the quarters that it lacks.
  void advance(std::span<Task> tasks);

 private:
  void read_jitter(std::span<Task> tasks, std::int64_t knot, std::int32_t Jitter::*side);
  void read_quarter(std::span<Task> tasks, std::int64_t number);

  const CompiledSky& rules_;
  const std::int64_t last_;
  const int length_;
  Fronts::Reader fields_;
  ZoneCache zones_{rules_};
  std::vector<Cell> cells_;
  std::vector<simd::Layers> sums_;
};

}  // namespace almanac::sky
