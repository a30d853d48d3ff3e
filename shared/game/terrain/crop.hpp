// A kind of crop, as a row of the world file describes it. docs/keys.md explains each member.
#pragma once

#include <cstdint>
#include <string>

#include "shared/base/types/micro.hpp"
#include "shared/game/terrain/goods.hpp"

namespace almanac::terrain {

// The picture that clients draw for a crop.
enum class CropLook : std::uint8_t { kGrain, kGreens, kRoots };
constexpr std::string_view noun_for(CropLook) { return "look of a crop"; }

// A number of hours that is 0 turns its rule off.
struct CropKind {
  std::string id;
  CropLook look = CropLook::kGrain;
  sky::Micro hours{18};
  int food = 8;
  int seeds = 2;
  sky::Micro grows_above_c{-100};
  sky::Micro grows_below_c{100};
  sky::Micro dies_below_c{-100};
  int storm_hours = 0;
  int dry_hours = 0;
  int wilt_hours = 0;
  int keeps_hours = 0;

  // The one kind of a world that lists none, which [farming] describes. It grows by the
  // millisecond, where others grow by the hour, and it neither ages nor gains from a greenhouse. A
  // player's harvest of it follows the rules in force.
  bool is_plain = false;

  // Whether a cover or water can do it any good.
  bool needs_care() const {
    return dies_below_c > CropKind().dies_below_c || storm_hours > 0 || dry_hours > 0;
  }
  Goods yield() const { return goods_of({{Good::kFood, food}, {Good::kSeeds, seeds}}); }
  bool operator==(const CropKind&) const = default;
};

// "9 greens", or "1 patch of greens".
inline std::string patches_of(std::string_view kind, int count) {
  return std::to_string(count) + (count == 1 ? " patch of " : " ") + sky::spaced(kind);
}

// What the weather, or want, can do to crops and settlements.
enum class Harm {
  kFrost,
  kStorm,
  kDrought,
  kRot,
  kColdHearths,
  kIllness,
  kDeparture,
  kTrial,
  kFlood
};
constexpr std::string_view noun_for(Harm) { return "harm"; }

// What a trial does, and so how it is met.
enum class TrialKind { kDamage, kFlood, kDrought, kGale, kFreeze };
constexpr std::string_view noun_for(TrialKind) { return "kind of trial"; }

constexpr bool is_braced_for(TrialKind kind) {
  return kind == TrialKind::kDamage || kind == TrialKind::kGale;
}

constexpr bool is_to_crops(Harm harm) {
  return harm == Harm::kFrost || harm == Harm::kStorm || harm == Harm::kDrought ||
         harm == Harm::kRot || harm == Harm::kFlood;
}

}  // namespace almanac::terrain
