#include "client/paint/packing.hpp"

#include <cassert>
#include <utility>

#include "client/art/shelves.hpp"
#include "client/paint/recipes.hpp"

namespace almanac::art {
namespace {

constexpr int kSide = 2'048;
constexpr int kPadding = 4;  // stops neighbouring sprites bleeding together in mipmaps
constexpr int kCanvasWidth = 3 * kPixelsPerTile;
constexpr int kCanvasHeight = 15 * kPixelsPerTile / 4;
constexpr Vec kFoot{1.5 * kPixelsPerTile, 3.0 * kPixelsPerTile};

// A soft dark edge, so that a sprite stands out on any ground.
Image outlined(const Image& plain) {
  constexpr int kReach = 2;
  constexpr Colour kInk = rgb(0x1c1a14);
  Image out = plain;
  for (int y = kReach; y < plain.height - kReach; ++y) {
    for (int x = kReach; x < plain.width - kReach; ++x) {
      Pixel& pixel = out.at(x, y);
      const int near = std::max({plain.at(x - kReach, y).alpha, plain.at(x + kReach, y).alpha,
                                 plain.at(x, y - 1).alpha, plain.at(x, y - kReach).alpha,
                                 plain.at(x, y + kReach).alpha});
      if (near == 0 || pixel.alpha == 255) continue;
      const Colour own{pixel.red / 255.0, pixel.green / 255.0, pixel.blue / 255.0,
                       pixel.alpha / 255.0};
      pixel = to_pixel(own + kInk * (0.5 * near / 255 * (1 - own.alpha)));
    }
  }
  return out;
}

Image snow_upon(const Image& plain, double depth_tiles) {
  Image snow(plain.width, plain.height);
  for (int x = 0; x < plain.width; ++x) {
    const double depth =
        depth_tiles * kPixelsPerTile * (1 + 0.07 * std::sin(x * 0.21) + 0.05 * std::sin(x * 0.083));
    double below_top = 0;
    for (int y = 0; y < plain.height; ++y) {
      const double alpha = plain.at(x, y).alpha / 255.0;
      below_top = alpha > 0.1 ? below_top + 1 : 0;
      const Colour shade = mix(kWhite, rgb(0xcfdcf0), std::min(1.0, below_top / depth));
      snow.at(x, y) = to_pixel(shade * (alpha * std::clamp(depth - below_top + 1, 0.0, 1.0)));
    }
  }
  return snow;
}

// Crops the canvas to its painted pixels and copies them into the atlas.
Sprite pack(const Image& canvas, Image& atlas, Shelves& shelves) {
  int left = canvas.width;
  int top = canvas.height;
  int right = 0;
  int bottom = 0;
  for (int y = 0; y < canvas.height; ++y) {
    for (int x = 0; x < canvas.width; ++x) {
      if (canvas.at(x, y).alpha == 0) continue;
      left = std::min(left, x);
      top = std::min(top, y);
      right = std::max(right, x + 1);
      bottom = y + 1;
    }
  }
  if (right == 0) return {};
  const int width = right - left;
  const int height = bottom - top;
  const auto spot = shelves.place(width + 2 * kPadding, height + 2 * kPadding);
  assert(spot);
  const int x = spot->x + kPadding;
  const int y = spot->y + kPadding;
  for (int row = 0; row < height; ++row)
    std::copy_n(&canvas.at(left, top + row), width, &atlas.at(x, y + row));
  const auto in_tiles = [](double across, double down) {
    return (Vec{across, down} - kFoot) * (1.0 / kPixelsPerTile);
  };
  return {in_tiles(left - 1, top - 1), in_tiles(right + 1, bottom + 1),
          Vec{x - 1.0, y - 1.0} * (1.0 / kSide),
          Vec{x + width + 1.0, y + height + 1.0} * (1.0 / kSide)};
}

}  // namespace

PackedSprites paint_sprites() {
  PackedSprites packed{Image(kSide, kSide)};
  Shelves shelves(kSide, kSide);
  for (const auto recipes : {tree_recipes, building_recipes, nature_recipes, farm_recipes,
                             sign_recipes, people_recipes}) {
    for (const Recipe& recipe : recipes()) {
      for (int variant = 0; variant < recipe.variants; ++variant) {
        Image canvas(kCanvasWidth, kCanvasHeight);
        {
          Brush brush(canvas, kFoot,
                      static_cast<std::uint32_t>(
                          static_cast<int>(recipe.seeded_as.value_or(recipe.art)) * 100 + variant));
          recipe.paint(brush, variant);
        }
        Placement placed{
            recipe.art, recipe.snow_depth > 0 ? 1 : 0,
            pack(recipe.is_outlined ? outlined(canvas) : canvas, packed.image, shelves)};
        if (placed.has_snow != 0)
          placed.snow = pack(snow_upon(canvas, recipe.snow_depth), packed.image, shelves);
        packed.placements.push_back(placed);
      }
    }
  }
  return packed;
}

}  // namespace almanac::art
