#include <array>

#include "client/paint/recipes.hpp"

namespace almanac::art {
namespace {

constexpr Colour kBeam = rgb(0x5b3d24);
constexpr Colour kLamplight = rgb(0xffd27a);

struct House {
  double half;  // half the width
  double wall;  // wall and roof are heights
  double roof;
  Colour plaster;
  Colour tiles;
  std::vector<double> windows;
  bool is_thatched = false;
};

void window(Brush& brush, double x, double wall, bool is_lit) {
  const Vec least{x - 0.1, 0.2 - 0.74 * wall};
  const Vec most{x + 0.1, 0.2 - 0.36 * wall};
  if (is_lit) brush.glow(mix(least, most, 0.5), 0.3, kLamplight.fade(0.45));
  if (!is_lit) brush.box(least - Vec{0.03, 0.03}, most + Vec{0.03, 0.04}, kBeam);
  brush.box(least, most, is_lit ? rgb(0xfff0b8) : rgb(0x2c3e52),
            is_lit ? kLamplight : rgb(0x5a7a94));
  brush.line({x, least.y}, {x, most.y}, 0.02, kBeam);
  brush.line({least.x, (least.y + most.y) / 2}, {most.x, (least.y + most.y) / 2}, 0.02, kBeam);
}

void roof(Brush& brush, const House& house) {
  const double eaves = 0.24 - house.wall;
  const double ridge = eaves - house.roof;
  const double wide = house.half + 0.13;
  const double narrow = house.half - 0.12;
  constexpr int kRows = 5;
  brush.polygon({{-narrow, ridge}, {narrow, ridge}, {wide, eaves}, {-wide, eaves}},
                house.tiles.shade(0.7));
  for (int row = kRows; row >= 1; --row) {
    const double y = std::lerp(ridge, eaves, 1.0 * row / kRows);
    const double reach = std::lerp(narrow, wide, 1.0 * row / kRows);
    const int count = static_cast<int>(reach * (house.is_thatched ? 44 : 12)) + row % 2;
    for (int i = 0; i < count; ++i) {
      const double x = reach * (2 * (i + 0.5) / count - 1);
      const Colour colour =
          house.tiles.shade(brush.random(0.9, 1.08) * (1.16 - 0.05 * row - 0.08 * x));
      if (house.is_thatched) {
        brush.line({0.94 * x, y - house.roof / kRows}, {x, y + brush.random(-0.02, 0.015)}, 0.05,
                   colour);
      } else {
        brush.box({x - 0.94 * reach / count, y - house.roof / kRows}, {x + 0.94 * reach / count, y},
                  colour.shade(0.8), colour);
      }
    }
  }
  brush.line({-narrow, ridge}, {narrow, ridge}, 0.08, house.tiles.shade(0.72));
}

void house(Brush& brush, const House& house, bool is_lit) {
  if (is_lit) {
    for (const double x : house.windows) window(brush, x, house.wall, true);
    return;
  }
  const double top = 0.2 - house.wall;
  brush.box({-house.half, top}, {house.half, 0.2}, house.plaster.shade(0.62), house.plaster);
  brush.box({-house.half - 0.02, 0.11}, {house.half + 0.02, 0.22}, rgb(0x9a968c), rgb(0x6f6c66));
  for (const double x : {-house.half, house.half}) brush.line({x, top}, {x, 0.12}, 0.06, kBeam);
  for (const double x : house.windows) window(brush, x, house.wall, false);
  const double lintel = 0.2 - 0.68 * house.wall;
  brush.box({-0.15, lintel}, {0.15, 0.2}, kBeam.shade(0.7));
  brush.ellipse({0, lintel}, {0.15, 0.08}, kBeam.shade(0.7));
  brush.box({-0.115, lintel}, {0.115, 0.2}, rgb(0x7a4d28), rgb(0x9a6636));
  brush.ellipse({0.07, 0.2 - 0.3 * house.wall}, {0.016, 0.016}, rgb(0xf0d070));
  roof(brush, house);
}

void chimney(Brush& brush, Vec top) {
  brush.box(top - Vec{0.08, 0}, top + Vec{0.08, 0.34}, rgb(0xa39a8e), rgb(0x6f675e));
  brush.box(top - Vec{0.1, 0.04}, top + Vec{0.1, 0.03}, rgb(0x57514b));
}

void dwelling(Brush& brush, int is_lit) {
  house(brush, {0.56, 0.62, 0.62, rgb(0xf1e3c4), rgb(0xcfa552), {-0.36, 0.36}, true}, is_lit != 0);
  if (is_lit == 0) chimney(brush, {0.28, -1.14});
}

void workshop(Brush& brush, int is_lit) {
  house(brush, {0.62, 0.62, 0.56, rgb(0xb98a58), rgb(0x60748c), {-0.39, 0.39}}, is_lit != 0);
  if (is_lit != 0) return;
  chimney(brush, {-0.3, -1.1});
  // A harp stands by the wall.
  for (int i = 0; i < 4; ++i)
    brush.line({0.62 + 0.05 * i, -0.13 + 0.02 * i}, {0.62 + 0.03 * i, 0.24 - 0.06 * i}, 0.009,
               kWhite);
  brush.line({0.58, -0.16}, {0.58, 0.3}, 0.04, rgb(0xe0aa48));
  brush.curve({0.58, -0.16}, {0.72, -0.05}, {0.84, -0.09}, 0.04, rgb(0xe0aa48));
  brush.line({0.84, -0.09}, {0.6, 0.3}, 0.05, rgb(0xc88e34));
}

void feast_hall(Brush& brush, int is_lit) {
  house(brush, {0.86, 0.7, 0.74, rgb(0xecd9b4), rgb(0xb8503a), {-0.64, -0.34, 0.34, 0.64}},
        is_lit != 0);
  if (is_lit != 0) return;
  brush.polygon({{-0.36, -0.43}, {0, -0.92}, {0.36, -0.43}}, rgb(0xc9b48c), rgb(0xecd9b4));
  for (const double side : {-1.0, 1.0})
    brush.line({0.4 * side, -0.42}, {-0.09 * side, -1.04}, 0.06, kBeam);
  brush.ball({0, -0.6}, {0.075, 0.075}, rgb(0xffe08a), rgb(0xb8802a));
  constexpr std::array kFlags{rgb(0xf2c94c), rgb(0x4c9ae0), rgb(0xf0f0e6), rgb(0x62b85a)};
  for (std::size_t i = 0; i < 12; ++i) {
    const double x = -0.88 + 0.16 * static_cast<double>(i);
    if (std::abs(x) > 0.3)
      brush.polygon({{x - 0.06, -0.45}, {x + 0.06, -0.45}, {x, -0.32}}, kFlags[i % kFlags.size()]);
  }
}

void garden(Brush& brush, int is_lit) {
  if (is_lit != 0) return;
  brush.ellipse({0, -0.08}, {0.56, 0.38}, rgb(0x5a3d24));
  for (int i = 0; i < 22; ++i) {
    const Vec way = heading(i * 0.2856);
    brush.ball({0.55 * way.x, -0.08 + 0.37 * way.y}, {0.075, 0.06}, rgb(0xd2cec4), rgb(0x85827c));
  }
  for (int i = 0; i < 26; ++i)
    brush.ball(brush.random_in({0, -0.15}, {0.38, 0.22}), {0.1, 0.09}, rgb(0x62ab4c),
               rgb(0x2c6234));
  constexpr std::array kPetals{rgb(0xff8fb8), rgb(0xfff1a0), rgb(0xb69cff), rgb(0xff6a52),
                               rgb(0xffffff)};
  for (std::size_t i = 0; i < 34; ++i)
    brush.ball(brush.random_in({0, -0.2}, {0.42, 0.26}), {0.042, 0.038},
               kPetals[i % kPetals.size()], kPetals[i % kPetals.size()].shade(0.75));
}

void granary(Brush& brush, int /*variant*/) {
  for (const double x : {-0.32, 0.0, 0.32}) brush.line({x, -0.05}, {x, 0.18}, 0.09, rgb(0x8d8980));
  brush.box({-0.42, -0.62}, {0.42, -0.02}, rgb(0x8a6236), rgb(0xc0925a));
  for (int i = 1; i < 6; ++i)
    brush.line({-0.42, -0.62 + 0.1 * i}, {0.42, -0.62 + 0.1 * i}, 0.012, kBeam);
  brush.box({-0.11, -0.42}, {0.11, -0.06}, kBeam);
  roof(brush,
       {.half = 0.42, .wall = 0.82, .roof = 0.5, .tiles = rgb(0xe0bc62), .is_thatched = true});
  brush.ball({0.46, 0.1}, {0.12, 0.13}, rgb(0xecdcb4), rgb(0xa08a60));
}

void well(Brush& brush, int /*variant*/) {
  brush.ellipse({0, 0.06}, {0.33, 0.17}, rgb(0x77746d));
  brush.box({-0.33, -0.16}, {0.33, 0.06}, rgb(0xaaa69c), rgb(0x77746d));
  brush.ellipse({0, -0.16}, {0.33, 0.17}, rgb(0xc8c4ba));
  brush.ball({0, -0.16}, {0.24, 0.11}, rgb(0x5aa0d8), rgb(0x1c3c64));
  for (const double x : {-0.3, 0.3}) brush.line({x, -0.14}, {x, -0.72}, 0.055, kBeam);
  brush.line({0, -0.7}, {0, -0.45}, 0.015, rgb(0xd8c8a0));
  brush.box({-0.06, -0.46}, {0.06, -0.34}, rgb(0xb88a50), kBeam);
  brush.polygon({{-0.44, -0.66}, {-0.3, -0.94}, {0.3, -0.94}, {0.44, -0.66}}, rgb(0xc8603c),
                rgb(0x8c3c28));
}

void greenhouse(Brush& brush, int /*variant*/) {
  brush.polygon({{-0.56, 0.18}, {-0.56, -0.4}, {0, -0.88}, {0.56, -0.4}, {0.56, 0.18}},
                rgb(0xdcf6fa), rgb(0x84c4b8));
  for (int i = 0; i < 14; ++i)
    brush.ball(brush.random_in({0, 0}, {0.42, 0.12}), {0.1, 0.11}, rgb(0x7cd060), rgb(0x3c8444));
  for (const double x : {-0.56, -0.28, 0.0, 0.28, 0.56})
    brush.line({x, 0.18}, {x, -0.88 + 0.857 * std::abs(x)}, 0.03, kWhite);
  for (const double x : {-0.6, 0.6}) brush.line({x, -0.37}, {0, -0.89}, 0.045, kWhite);
  brush.line({-0.56, -0.38}, {0.56, -0.38}, 0.03, kWhite);
  brush.box({-0.58, 0.12}, {0.58, 0.22}, rgb(0x9a968c), rgb(0x6f6c66));
}

void weather_station(Brush& brush, int /*variant*/) {
  for (const double side : {-1.0, 1.0}) {
    brush.line({0.3 * side, 0.18}, {0.14 * side, -0.75}, 0.05, kBeam);
    brush.line({0.27 * side, 0.05}, {-0.19 * side, -0.45}, 0.03, kBeam);
  }
  brush.box({-0.22, -0.98}, {0.22, -0.62}, kWhite, rgb(0xc8ccd0));
  for (int i = 1; i < 5; ++i)
    brush.line({-0.17, -0.98 + 0.07 * i}, {0.17, -0.98 + 0.07 * i}, 0.015, rgb(0x8890a0));
  brush.line({0, -0.98}, {0, -1.5}, 0.03, rgb(0x50545c));
  brush.line({-0.24, -1.2}, {0.24, -1.2}, 0.02, rgb(0x50545c));
  for (const double x : {-0.24, 0.24})
    brush.ball({x, -1.2}, {0.06, 0.06}, rgb(0xc8f4ff), rgb(0x48a8c8));
  brush.polygon({{0.3, -1.45}, {-0.24, -1.54}, {-0.14, -1.45}, {-0.24, -1.36}}, rgb(0xffd860),
                rgb(0xc08a28));
}

void dyke(Brush& brush, int /*variant*/) {
  brush.ellipse({0, 0.08}, {0.62, 0.24}, rgb(0x6b5236));
  for (int row = 0; row < 3; ++row) {
    for (int i = 0; i < 5 - row; ++i)
      brush.ball({0.23 * (i - (4 - row) / 2.0), 0.12 - 0.15 * row}, {0.135, 0.095},
                 rgb(0xcfcabe).shade(brush.random(0.9, 1.05)), rgb(0x77746d));
  }
}

// The great work. It has scaffolding until the last variant, which has its dome.
void tower(Brush& brush, int eighths) {
  constexpr double kCourse = 0.12;
  const int courses = 2 + 2 * eighths;
  const auto half_at = [](int course) { return 0.5 - 0.009 * course; };
  brush.ellipse({0, 0.14}, {0.66, 0.2}, rgb(0x8d8980));
  for (int course = 0; course < courses; ++course) {
    const double half = half_at(course);
    const double y = 0.16 - kCourse * course;
    for (int i = -(course % 2); i < 5; ++i) {
      const double left = half * (0.4 * i + 0.2 * (course % 2) - 1);
      const Colour stone = rgb(0xdcd4c2).shade(brush.random(0.92, 1.04) * (0.95 - 0.35 * left));
      brush.box({std::max(left, -half), y - kCourse}, {std::min(left + 0.39 * half, half), y},
                stone, stone.shade(0.85));
    }
    if (course % 5 == 1 && course > 1) brush.box({-0.06, y}, {0.06, y + 0.2}, rgb(0x2c3e52));
  }
  if (eighths > 0) brush.box({-0.12, -0.2}, {0.12, 0.16}, kBeam);
  const double top = 0.16 - kCourse * courses;
  if (eighths < 8) {
    for (const double x : {-0.6, 0.6}) brush.line({x, 0.2}, {x, top - 0.2}, 0.04, rgb(0xd2a868));
    return brush.line({-0.66, top}, {0.66, top}, 0.05, rgb(0xd2a868));
  }
  brush.ball({0, top - 0.1}, {0.36, 0.38}, rgb(0xe0f8ff), rgb(0x4898c0));
  brush.box({-0.44, top - 0.02}, {0.44, top + 0.14}, rgb(0xffe08a), rgb(0xb8802a));
  brush.line({0, top - 0.46}, {0, top - 0.8}, 0.03, rgb(0xb8802a));
  brush.polygon({{0.28, top - 0.72}, {-0.2, top - 0.8}, {-0.2, top - 0.64}}, rgb(0xffd860));
}

// Props and sandbags, drawn over a building that is braced.
void braces(Brush& brush, int /*variant*/) {
  for (const double side : {-1.0, 1.0})
    brush.line({0.78 * side, 0.28}, {0.42 * side, -0.36}, 0.07, rgb(0xd2a868));
  for (int i = -3; i <= 3; ++i)
    brush.ball({0.17 * i, 0.26}, {0.1, 0.065}, rgb(0xe2d2a4), rgb(0x96825a));
}

// A building site. Stage 0 has pegs, 1 a frame, and 2 rafters.
void site(Brush& brush, int stage) {
  const Colour pine = rgb(0xd2a868);
  brush.box({-0.56, -0.25}, {0.56, 0.2}, rgb(0x8a6a42), rgb(0xa8844f));
  for (int i = 0; i < 7; ++i)
    brush.line({-0.48 + 0.16 * i, -0.24}, {-0.48 + 0.16 * i, 0.19}, 0.012, kBlack.fade(0.25));
  const double height = stage == 0 ? 0.2 : 0.6;
  for (const double y : {-0.25, 0.2}) {
    const Colour wood = pine.shade(y < 0 ? 0.8 : 1);
    for (const double x : {-0.54, 0.0, 0.54}) brush.line({x, y}, {x, y - height}, 0.06, wood);
    if (stage > 0) brush.line({-0.6, y - height}, {0.6, y - height}, 0.06, wood);
  }
  if (stage < 2) return;
  for (const double x : {-0.56, -0.19, 0.19, 0.56})
    brush.line({x, -0.4}, {0.8 * x, -1.02}, 0.05, pine);
  brush.line({-0.48, -1.02}, {0.48, -1.02}, 0.06, pine);
}

void banner(Brush& brush, int flutter) {
  brush.line({0, 0}, {0, -1.25}, 0.05, kBeam);
  brush.ball({0, -1.28}, {0.045, 0.045}, rgb(0xffe08a), rgb(0xb8802a));
  std::vector<Vec> flag;
  for (int i = 0; i < 18; ++i) {
    const double along = (i < 9 ? i : 17 - i) / 8.0;
    flag.push_back({0.03 + 0.52 * along, -1.05 + (i < 9 ? -1 : 1) * (0.16 - 0.09 * along) +
                                             0.05 * along * std::sin(6 * along - flutter * 1.571)});
  }
  brush.polygon(flag, rgb(0xe0503c), rgb(0xa82c28));
  brush.ellipse({0.17, -1.05}, {0.06, 0.06}, rgb(0xffdc6a));
  // A crate and a sack at the banner's foot stand for the settlement's stock.
  brush.box({-0.4, -0.2}, {-0.1, 0.08}, rgb(0xb88a50), rgb(0x8a6236));
  brush.box({-0.4, -0.29}, {-0.1, -0.2}, rgb(0xd6aa6c));
  brush.line({-0.37, -0.17}, {-0.13, 0.05}, 0.03, kBeam);
  brush.ball({0.22, -0.04}, {0.14, 0.15}, rgb(0xecdcb4), rgb(0xa08a60));
  brush.ball({0.22, -0.21}, {0.06, 0.05}, rgb(0xecdcb4), rgb(0xa08a60));
}

void fire_ring(Brush& brush, int /*variant*/) {
  brush.ellipse({}, {0.27, 0.17}, rgb(0x2a2220));
  for (int i = 0; i < 10; ++i) {
    const Vec way = heading(i * 0.628 - 1.57);
    brush.ball({0.29 * way.x, 0.19 * way.y}, {0.075, 0.06}, rgb(0xb8b4aa), rgb(0x68655f));
  }
  for (const double side : {-1.0, 1.0})
    brush.line({0.17 * side, 0.05}, {-0.1 * side, -0.09}, 0.075, kBeam);
}

void flame(Brush& brush, int /*variant*/) {
  for (const auto& [size, colour] :
       {std::pair{1.0, rgb(0xf2571c)}, {0.72, rgb(0xffa52c)}, {0.42, rgb(0xfff0a8)}}) {
    for (const double x : {-0.08, 0.08, 0.0})
      brush.leaf(
          {x * size, 0.03},
          Vec{1.5 * x + brush.random(-0.06, 0.06), -brush.random(0.4, 0.62) + 2 * std::abs(x)} *
              size,
          0.24 * size, colour);
  }
}

}  // namespace

std::vector<Recipe> building_recipes() {
  return {
      {Art::kFeastHall, 2, feast_hall, true, 0.52},
      {Art::kDwelling, 2, dwelling, true, 0.46},
      {Art::kWorkshop, 2, workshop, true, 0.4},
      {Art::kGranary, 1, granary, true, 0.4},
      {Art::kGreenhouse, 1, greenhouse, true, 0.06},
      {Art::kWeatherStation, 1, weather_station},
      {Art::kWell, 1, well, true, 0.12},
      {Art::kBraces, 1, braces},
      {Art::kDyke, 1, dyke, true, 0.1},
      {Art::kTower, 9, tower, true, 0.05},
      {Art::kBanner, 4, banner},
      {Art::kSite, 3, site, true, 0.03},
      {Art::kGarden, 2, garden, true, 0.3},
      {Art::kFlame, 4, flame, false},
      {Art::kFireRing, 1, fire_ring},
  };
}

}  // namespace almanac::art
