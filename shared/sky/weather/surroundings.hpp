// What the zones in and around a cell give it. This changes only with the rules.
#pragma once

#include <array>
#include <span>

#include "shared/sky/weather/compiled_sky.hpp"

namespace almanac::sky {

// Under fronts, a cell's heat is the mean of the climates at this many points around it, so that
// temperatures meet across a border. The points are part of a stored format (docs/roll.md).
inline constexpr int kBorderPoints = 13;

struct ClimateMix {
  std::array<ClimateNumber, kBorderPoints> climates{};  // in order
  std::array<std::uint8_t, kBorderPoints> points{};     // how many of them each has
  std::uint8_t count = 0;

  static ClimateMix of(ClimateNumber only) { return {{only}, {kBorderPoints}, 1}; }
};

struct Surroundings {
  ClimateMix mix;

  // As ZoneList::find_in() gives them for the cell. There are none if they would not fit.
  std::array<ZoneNumber, 7> zones{};
  std::uint16_t zone_count = 0;

  Surroundings() = default;
  Surroundings(const CompiledSky& rules, Cell cell);

  ZoneNumber zone_at(const CompiledSky& rules, Cell cell, Position position) const {
    // A position that is very far out lies outside the cell that it counts as being in.
    if (zone_count == 0 || !cell.area().contains(position))
      return rules.zone_list().find_at(position);
    return rules.zone_list().find_among(std::span(zones).first(zone_count), position);
  }
};

// A mix of up to three climates in one word, which is quick to look up.
enum class ShortMix : std::uint64_t { kTooLong };
ShortMix shorten(const ClimateMix& mix);
ClimateMix lengthen(ShortMix mix);

// All that most cells need, in a quarter of the room of their Surroundings and with their ground.
class CellSummary {
 public:
  CellSummary() = default;
  CellSummary(const CompiledSky& rules, Cell cell, const Surroundings& around);

  // Whether the cell lies in one zone, and its mix is short. Otherwise it needs its Surroundings.
  bool is_complete() const { return bits_ != 0; }
  ZoneNumber zone() const { return static_cast<ZoneNumber>(bits_ >> kMixBits); }
  ShortMix mix() const { return ShortMix{bits_ & ((std::uint64_t{1} << kMixBits) - 1)}; }

  Microclimate microclimate;  // with the climate of that zone

 private:
  static constexpr unsigned kMixBits = 48;

  std::uint64_t bits_ = 0;
};

}  // namespace almanac::sky
