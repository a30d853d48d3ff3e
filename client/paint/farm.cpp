#include "client/paint/recipes.hpp"

namespace almanac::art {
namespace {

void grain(Brush& brush, int stage) {
  const Colour colour = stage == 4 ? rgb(0xeec45a) : stage == 3 ? rgb(0xb4c455) : rgb(0x74c04a);
  for (int i = 0; i < 12; ++i) {
    const int row = i / 4;
    const Vec root{-0.3 + 0.2 * (i % 4) + brush.random(-0.03, 0.03), -0.38 + 0.26 * row};
    if (stage == 0) {
      brush.ellipse(root, {0.028, 0.02}, rgb(0xe8d6a0));
      continue;
    }
    const Vec top = root + Vec{brush.random(-0.04, 0.06), -0.095 * stage * brush.random(0.9, 1.15)};
    const Colour own = colour.shade(brush.random(0.82, 1.05));
    brush.line(root, top, 0.022, own.shade(0.85));
    for (const double side : {-1.0, 1.0})
      brush.leaf(mix(root, top, 0.25), mix(root, top, 0.8) + Vec{0.09 * side, -0.03}, 0.05, own);
    if (stage >= 3) brush.leaf(top + Vec{0, 0.04}, top + Vec{0.03, -0.17}, 0.085, own.shade(1.1));
  }
}

void furrows(Brush& brush, int /*variant*/) {
  for (int row = 0; row < 3; ++row) {
    const double y = -0.38 + 0.26 * row;
    brush.line({-0.36, y + 0.03}, {0.36, y + 0.03}, 0.25, rgb(0x4e3520));
    brush.line({-0.36, y}, {0.36, y}, 0.15, rgb(0x775233));
  }
}

// Three plants in each of the three furrows.
Vec place_in_bed(int plant) {
  const int row = plant / 3;
  return {-0.27 + 0.27 * (plant % 3), -0.38 + 0.26 * row};
}

void greens(Brush& brush, int stage) {
  if (stage == 0) return grain(brush, 0);
  const double size = 0.035 + 0.026 * stage;
  for (int i = 0; i < 9; ++i) {
    const Vec heart = place_in_bed(i) - Vec{0, 0.4 * size};
    for (int leaf = 0; leaf < 7; ++leaf)
      brush.leaf(heart, heart + heading(leaf * 0.9 + i) * size, size,
                 rgb(0x58b048).shade(brush.random(0.75, 1.05)));
    if (stage >= 3)
      brush.ball(heart, Vec{1, 1} * (stage == 4 ? 0.075 : 0.04), rgb(0xdcf7a0), rgb(0x7cc45a));
  }
}

void roots(Brush& brush, int stage) {
  if (stage == 0) return grain(brush, 0);
  for (int i = 0; i < 9; ++i) {
    const Vec root = place_in_bed(i);
    if (stage >= 3)
      brush.ball(root, Vec{1, 0.85} * (stage == 4 ? 0.08 : 0.04), rgb(0xff9c48), rgb(0xb8481c));
    for (const double angle : {-2.2, -1.57, -0.95})
      brush.leaf(root - Vec{0, 0.03}, root + heading(angle) * (0.06 + 0.045 * stage), 0.05,
                 rgb(0x3f9446).shade(brush.random(0.8, 1.15)));
  }
}

void dead_crop(Brush& brush, int /*variant*/) {
  for (int i = 0; i < 18; ++i) {
    const Vec root = place_in_bed(i / 2);
    const double side = brush.random(-0.16, 0.2);
    brush.curve(root, root + Vec{0.3 * side, -0.18}, root + Vec{side, 0.02}, 0.04,
                rgb(0xd8cca8).shade(brush.random(0.6, 1)));
  }
}

// Cloth over hoops, along each furrow.
void crop_cover(Brush& brush, int /*variant*/) {
  for (int row = 0; row < 3; ++row) {
    const double y = -0.44 + 0.26 * row;
    brush.line({-0.35, y}, {0.35, y}, 0.22, rgb(0xe6e2d2, 0.62));
    brush.line({-0.35, y - 0.05}, {0.35, y - 0.05}, 0.07, kWhite.fade(0.6));
    for (const double x : {-0.3, 0.0, 0.3})
      brush.curve({x, y + 0.1}, {x - 0.06, y}, {x, y - 0.1}, 0.018, rgb(0x8a6a42));
  }
}

void mushrooms(Brush& brush, int /*variant*/) {
  for (const auto& [at, size] :
       {std::pair{Vec{-0.14, -0.06}, 0.13}, {Vec{0.15, -0.02}, 0.17}, {Vec{-0.04, 0.1}, 0.1}}) {
    const Vec cap = at - Vec{0, 1.3 * size};
    brush.line(at, cap, 0.55 * size, rgb(0xf4ead2));
    brush.ball(cap, {size, 0.62 * size}, rgb(0xf2704c), rgb(0xa82c1c));
    for (const double x : {-0.45, 0.1, 0.5})
      brush.ellipse(cap + Vec{x, -0.25 + 0.3 * std::abs(x)} * size, Vec{0.13, 0.1} * size, kWhite);
  }
}

void salt(Brush& brush, int /*variant*/) {
  brush.ellipse({}, {0.36, 0.18}, rgb(0xe8e6e0));
  brush.polygon({{-0.22, 0.04}, {0, -0.3}, {0.22, 0.04}}, kWhite, rgb(0xd0d4dc));
  for (int i = 0; i < 7; ++i) {
    const Vec at = brush.random_in({0, 0.03}, {0.28, 0.1});
    brush.box(at - Vec{0.03, 0.05}, at + Vec{0.03, 0.01}, kWhite, rgb(0xb8c0d0));
  }
}

void glass(Brush& brush, int /*variant*/) {
  brush.ellipse({}, {0.3, 0.16}, rgb(0x2a2420));
  for (const auto& [x, height] : {std::pair{-0.12, 0.3}, {0.13, 0.26}, {0.0, 0.46}})
    brush.polygon({{x - 0.07, 0.03},
                   {1.6 * x - 0.05, -0.7 * height},
                   {1.8 * x, -height},
                   {1.6 * x + 0.06, -0.6 * height},
                   {x + 0.07, 0.03}},
                  rgb(0xe6ffff), rgb(0x48b8c8));
}

}  // namespace

std::vector<Recipe> farm_recipes() {
  return {
      {Art::kCrop, 5, grain, false},
      {Art::kGreens, 5, greens, false},
      {Art::kRoots, 5, roots, false},
      {Art::kDeadCrop, 1, dead_crop, false},
      {Art::kCover, 1, crop_cover, false},
      {Art::kFurrows, 1, furrows, false},
      {Art::kMushrooms, 1, mushrooms},
      {Art::kSalt, 1, salt},
      {Art::kGlass, 1, glass},
  };
}

}  // namespace almanac::art
