// The changed tiles of a plot, as plain values that are all stored.
#pragma once

#include <map>
#include <optional>

#include "server/sim/game/land/water.hpp"
#include "shared/game/terrain/tile.hpp"

namespace almanac::land {

enum class PlayerId : std::int64_t {};

struct Death {
  terrain::Harm cause = terrain::Harm::kFrost;
  GameTime time;

  bool operator==(const Death&) const = default;
};

struct Crop {
  terrain::CropKind kind;  // as it was at planting, so a change of rules does not alter it
  int age_hours = 0;
  int dry_hours = 0;
  int storm_hours = 0;
  int ripe_hours = 0;
  int cover_hours = 0;  // that are left
  std::optional<Death> death;
  int cover_growth_percent = 50;
  // Only a cover that release 0.2.0 stored does, so that its crop's past stays as it was.
  bool cover_sheds_rain = false;

  bool is_dry() const { return kind.dry_hours > 0 && dry_hours >= kind.dry_hours; }
  bool operator==(const Crop&) const = default;
};

// What a tile was last harvested of, and how many times in a row.
struct Soil {
  std::string crop;
  int harvests = 0;
  bool has_silt = false;  // a flood has covered it since
  bool operator==(const Soil&) const = default;
};

// A tile that differs from the generated one.
struct Thing {
  terrain::Terrain terrain = terrain::Terrain::kMeadow;
  terrain::Feature feature = terrain::Feature::kNone;

  // The unit depends on the feature: for a plant, milliseconds times its growth rate in millionths;
  // for a fire, milliseconds burnt; for a source, the amount left; for a building, the work done;
  // for a tile whose find has been gathered, the milliseconds since then.
  // The goal is fixed at creation, so a change of rules does not alter existing growth.
  std::int64_t progress = 0;
  std::int64_t goal = 0;
  PlayerId planter{};  // 0 for the settlers
  std::optional<Crop> crop;
  terrain::Condition condition = terrain::Condition::kSound;  // of a building
  int bracing = 0;                                            // the rounds of it that are done
  Soil soil;

  bool is_living_crop() const { return crop && !crop->death; }
  bool is_mortal_crop() const { return is_living_crop() && !crop->kind.is_plain; }
  bool is_grown() const { return progress >= goal; }

  bool operator==(const Thing&) const = default;
};

// The Thing for a tile that has not changed since it was generated.
inline Thing untouched(const terrain::Tile& tile) {
  return {
      .terrain = tile.terrain, .feature = tile.feature, .progress = tile.level, .goal = tile.level};
}

struct PlotRecord {
  terrain::PlotId id;
  GameTime at;                  // simulated up to this time
  std::map<int, Thing> things;  // by the tile's index
  Waters waters;                // empty unless the plot is settled
  // From this time nothing on the plot changes. It is the end of a tick.
  std::optional<GameTime> rests_from;

  bool rests_at(GameTime time) const { return rests_from && time >= *rests_from; }

  bool operator==(const PlotRecord&) const = default;
};

}  // namespace almanac::land
