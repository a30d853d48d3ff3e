// Tiles and goods to and from their messages.
#pragma once

#include "almanac/v1/land.pb.h"
#include "shared/terrain/goods.hpp"
#include "shared/wire/enums.hpp"

namespace almanac::wire {

template <>
inline constexpr auto kUnspecified<terrain::Terrain> = v1::TERRAIN_UNSPECIFIED;
template <>
inline constexpr auto kUnspecified<terrain::Feature> = v1::FEATURE_UNSPECIFIED;
template <>
inline constexpr auto kUnspecified<terrain::Building> = v1::BUILDING_UNSPECIFIED;
template <>
inline constexpr auto kUnspecified<terrain::Good> = v1::GOOD_UNSPECIFIED;

// No map is this large, and it keeps sums of coordinates from overflowing.
inline constexpr int kMaxCoordinate = 1 << 20;

inline v1::TilePosition encode(terrain::TilePos position) {
  v1::TilePosition out;
  out.set_x(position.x);
  out.set_y(position.y);
  return out;
}

inline terrain::TilePos decode_tile(int x, int y) {
  return {std::clamp(x, 0, kMaxCoordinate), std::clamp(y, 0, kMaxCoordinate)};
}

inline terrain::TilePos decode(const v1::TilePosition& position) {
  return decode_tile(position.x(), position.y());
}

inline v1::Goods encode(const terrain::Goods& goods) {
  using terrain::Good;
  v1::Goods out;
  out.set_food(goods[Good::kFood]);
  out.set_wood(goods[Good::kWood]);
  out.set_stone(goods[Good::kStone]);
  out.set_fine_wood(goods[Good::kFineWood]);
  out.set_seeds(goods[Good::kSeeds]);
  return out;
}

inline terrain::Goods decode(const v1::Goods& goods) {
  return {{goods.food(), goods.wood(), goods.stone(), goods.fine_wood(), goods.seeds()}};
}

}  // namespace almanac::wire
