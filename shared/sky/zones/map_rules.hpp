// A world's own map, as the table [map] describes it. Members are named as the keys.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "shared/base/types/micro.hpp"
#include "shared/base/types/table.hpp"
#include "shared/sky/zones/picture.hpp"
#include "shared/sky/zones/shape.hpp"

namespace almanac::sky {

// The keys that name a picture. Only that of the zones is painted, and the rest are grey.
enum class Layer : std::uint8_t { kHeights, kZones, kWarmth, kRain };
constexpr std::string_view noun_for(Layer) { return "layer"; }

// Null for a layer that the map lacks.
using Pictures = Table<Layer, std::shared_ptr<const Picture>>;

struct MapLayer {
  std::string file;               // as the world file names it; empty if the map lacks this layer
  std::array<double, 2> range{};  // what black and white stand for
  std::shared_ptr<const Picture> picture;

  std::optional<PictureHash> hash() const {
    return picture ? std::optional(picture->hash()) : std::nullopt;
  }

  bool operator==(const MapLayer& other) const {
    return file == other.file && range == other.range && hash() == other.hash();
  }
};

struct MapRules {
  std::optional<Rect> area;
  Table<Layer, MapLayer> layers;
  std::optional<std::array<double, 2>> latitude;  // of the northern and southern edges
  Micro lapse_c_per_km{6.5};
  double rain_shadow = 1;

  bool has(Layer layer) const { return !layers[layer].file.empty(); }

  // Whether two cells of one zone can have different weather because of it.
  bool varies_by_cell() const {
    return has(Layer::kHeights) || has(Layer::kWarmth) || has(Layer::kRain) || latitude;
  }

  Pictures pictures() const {
    Pictures all;
    for (const Layer layer : kAll<Layer>) all[layer] = layers[layer].picture;
    return all;
  }

  bool operator==(const MapRules&) const = default;
};

}  // namespace almanac::sky
