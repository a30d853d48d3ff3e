// The natural weather of cells under fronts, read in two ways: along time for one cell, and across
// many cells for the last few quarters of an hour.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "shared/sky/weather/fringe.hpp"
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

// The weather of the last few quarters in one climate. Cells with the same
// trail have the same sky, apart from their heat, their amount of rain and their zones' events.
class Trail {
 public:
  static constexpr int kMaxQuarters = 5;

  Trail() = default;
  explicit Trail(ClimateNumber climate) : bits_(std::uint64_t{raw(climate)} << kCodeBits) {}

  ClimateNumber climate() const { return static_cast<ClimateNumber>(bits_ >> kCodeBits); }
  WeatherCode at_age(int quarters) const {
    return WeatherCode::from_bits(bits_ >> WeatherCode::kBits * static_cast<unsigned>(quarters));
  }

  // Adds the latest quarter, and keeps `length` of them.
  void push(WeatherCode code, int length) {
    const std::uint64_t kept =
        (std::uint64_t{1} << WeatherCode::kBits * static_cast<unsigned>(length)) - 1;
    bits_ =
        (bits_ >> kCodeBits << kCodeBits) | ((bits_ << WeatherCode::kBits | code.bits()) & kept);
  }

 private:
  static constexpr unsigned kCodeBits = kMaxQuarters * WeatherCode::kBits;

  std::uint64_t bits_ = 0;
};

// How far a cell has been read. It is two words, so that a slot of the cache is half a cache line.
class CellProgress {
 public:
  // Only so many of a quarter's low bits are kept. A cache key must hold the others.
  static constexpr unsigned kQuarterBits = 22;

  CellProgress() = default;
  CellProgress(Trail so_far, std::int64_t quarter, Jitter jitter)
      : trail(so_far),
        bits_(static_cast<std::uint64_t>(quarter) << 2 * kJitterBits |
              std::uint64_t{jitter.before} << kJitterBits | jitter.after) {}

  // It is negative if the cell has been read further than that.
  std::int64_t quarters_before(std::int64_t quarter) const {
    return (quarter & ((1 << kQuarterBits) - 1)) -
           static_cast<std::int64_t>(bits_ >> 2 * kJitterBits);
  }
  Jitter jitter() const {
    const auto side = [](std::uint64_t low) {
      return static_cast<std::uint32_t>(low % (1U << kJitterBits));
    };
    return {side(bits_ >> kJitterBits), side(bits_)};
  }

  Trail trail;

 private:
  static constexpr unsigned kJitterBits = 21;

  std::uint64_t bits_ = 0;
};

// Brings many cells up to one quarter. It belongs to one thread, and must not outlive the rules.
class CellStepper {
 public:
  struct Task {
    Cell cell;
    std::uint32_t mix;  // a number in a table that only ever grows
    Trail trail;
    Jitter jitter;
    std::uint32_t id;  // for the caller, since the tasks are reordered

    // How many quarters it lacks. With more than a trail's length, it starts afresh.
    std::int16_t behind;
    ZoneNumber zone;
    Microclimate microclimate;
  };

  // A trail has `length` quarters, of which the last is `quarter`.
  CellStepper(const CompiledSky& rules, std::int64_t quarter, int length, std::size_t cells);

  void advance(std::span<Task> tasks, std::span<const ClimateMix> mixes);

 private:
  struct Quarter {
    std::int64_t number;
    SeasonSpan season;
    MixHeats heats;
  };

  void read_jitter(std::span<Task> tasks, std::int64_t knot);
  void move_fringes(std::span<const Task> tasks, SeasonIndex season);
  void read_quarter(std::span<Task> tasks, Quarter& quarter, std::span<const ClimateMix> mixes);

  const CompiledSky& rules_;
  const int length_;
  std::vector<Quarter> quarters_;
  std::vector<Micro> chills_;  // by kind
  Fronts::Reader fields_;

  // By code: the factors of rain at which the fringe may change it. Empty on flat land.
  struct Thresholds {
    RainFactor below{0};
    RainFactor from{UINT16_MAX};
  };
  std::vector<Thresholds> changed_by_;

  // One of each for each task that is being read.
  std::vector<std::uint64_t> cells_;
  std::vector<simd::Layers> sums_;
  std::vector<WeatherCode> codes_;
  std::vector<KindNumber> picked_;
  std::vector<std::uint32_t> matched_;
};

}  // namespace almanac::sky
