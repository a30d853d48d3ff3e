// Tiles and goods to and from their messages.
#pragma once

#include "almanac/v1/land.pb.h"
#include "shared/game/terrain/goods.hpp"
#include "shared/game/terrain/tile.hpp"
#include "shared/wire/sky/enums.hpp"

namespace almanac::wire {

template <>
inline constexpr v1::Terrain kOnWire<terrain::Terrain>{};
template <>
inline constexpr v1::Feature kOnWire<terrain::Feature>{};
template <>
inline constexpr v1::Building kOnWire<terrain::Building>{};
template <>
inline constexpr v1::Good kOnWire<terrain::Good>{};
template <>
inline constexpr v1::Condition kOnWire<terrain::Condition>{};
template <>
inline constexpr v1::CropLook kOnWire<terrain::CropLook>{};

// Decoded coordinates are clamped to this so that sums cannot overflow. No map is this large.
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

struct GoodField {
  std::int32_t (v1::Goods::*get)() const = nullptr;
  void (v1::Goods::*set)(std::int32_t) = nullptr;
};

inline constexpr auto kGoodFields = sky::table_of<terrain::Good, GoodField>({
    {terrain::Good::kFood, {&v1::Goods::food, &v1::Goods::set_food}},
    {terrain::Good::kWood, {&v1::Goods::wood, &v1::Goods::set_wood}},
    {terrain::Good::kStone, {&v1::Goods::stone, &v1::Goods::set_stone}},
    {terrain::Good::kFineWood, {&v1::Goods::fine_wood, &v1::Goods::set_fine_wood}},
    {terrain::Good::kSeeds, {&v1::Goods::seeds, &v1::Goods::set_seeds}},
    {terrain::Good::kMushrooms, {&v1::Goods::mushrooms, &v1::Goods::set_mushrooms}},
    {terrain::Good::kSalt, {&v1::Goods::salt, &v1::Goods::set_salt}},
    {terrain::Good::kGlass, {&v1::Goods::glass, &v1::Goods::set_glass}},
});

inline v1::Goods encode(const terrain::Goods& goods) {
  v1::Goods out;
  for (const auto good : sky::kAll<terrain::Good>) (out.*kGoodFields[good].set)(goods[good]);
  return out;
}

inline terrain::Goods decode(const v1::Goods& goods) {
  terrain::Goods out;
  for (const auto good : sky::kAll<terrain::Good>) out[good] = (goods.*kGoodFields[good].get)();
  return out;
}

}  // namespace almanac::wire
