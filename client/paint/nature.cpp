#include <numbers>

#include <array>

#include "client/paint/recipes.hpp"

namespace almanac::art {
namespace {

constexpr Colour kStone = rgb(0x9b9a96);
constexpr Colour kLeaf = rgb(0x5aa040);

// Faceted, with a lit top and a dark right side.
void boulder(Brush& brush, Vec foot, Vec size, Colour colour) {
  const auto at = [&](double x, double y) {
    return foot +
           Vec{(x + brush.random(-0.09, 0.09)) * size.x, (y + brush.random(-0.06, 0.06)) * size.y};
  };
  const Vec left = at(-1, -0.15);
  const Vec shoulder = at(-0.8, -0.68);
  const Vec peak = at(-0.25, -1);
  const Vec back = at(0.55, -0.9);
  const Vec right = at(1, -0.3);
  const Vec toe = at(0.3, 0.1);
  const Vec ridge = at(0.15, -0.52);
  brush.polygon({left, shoulder, peak, back, right, at(0.85, 0), toe, at(-0.6, 0.06)}, colour,
                colour.shade(0.68));
  brush.polygon({ridge, back, right, at(0.82, -0.02), toe}, colour.shade(0.72), colour.shade(0.5));
  brush.polygon({shoulder, peak, back, ridge}, colour.shade(1.28), colour.shade(1.1));
  brush.line(at(-0.45, -0.5), at(-0.3, -0.15), 0.014, kBlack.fade(0.22));
}

void crag(Brush& brush, int /*variant*/) {
  boulder(brush, {brush.random(-0.1, 0.1), 0.02}, {0.56, brush.random(0.95, 1.25)}, rgb(0x85858a));
  boulder(brush, {-0.3, 0.2}, {0.3, 0.42}, rgb(0x8d8d90));
  boulder(brush, {0.3, 0.22}, {0.26, 0.3}, rgb(0x7d7d82));
}

void rocks(Brush& brush, int plenty) {
  const Colour pale = rgb(0xc4c0b6);
  if (plenty == 2) boulder(brush, {0, -0.05}, {0.27, 0.46}, pale);
  if (plenty >= 1) boulder(brush, {0.2, 0.08}, {0.2, 0.27}, pale.shade(0.95));
  boulder(brush, {-0.2, 0.1}, {0.15, plenty > 0 ? 0.2 : 0.1}, pale);
  boulder(brush, {0.02, 0.16}, {0.09, 0.09}, pale);
}

void berries(Brush& brush, int plenty) {
  for (const Vec at : {Vec{0, -0.38}, Vec{-0.22, -0.22}, Vec{0.22, -0.2}, Vec{0, -0.12}})
    brush.ball(at, {0.22, 0.2}, rgb(0x4f9a4a), rgb(0x1f4a2c));
  for (int i = 0; i < 30; ++i) {
    const Vec at = brush.random_in({0, -0.27}, {0.37, 0.27});
    brush.leaf(at, at + heading(brush.random(0, 6)) * 0.1, 0.06,
               rgb(0x5cab52).shade(brush.random(0.7, 1.1)));
  }
  for (int i = 0; i < plenty * 7; ++i) {
    const Vec way = heading(i * 2.4) * std::sqrt((i + 0.5) / (plenty * 7));
    brush.ball({0.33 * way.x, -0.25 + 0.23 * way.y}, {0.045, 0.045}, rgb(0xff7a8a), rgb(0xb0122e));
  }
}

void log(Brush& brush, Vec end, Colour bark, Colour heart) {
  const Vec far = end + Vec{0.46, -0.13};
  brush.line(end, far, 0.19, bark.shade(0.75));
  brush.line(end - Vec{0, 0.035}, far - Vec{0, 0.035}, 0.1, bark);
  brush.ellipse(end, {0.085, 0.095}, heart);
  brush.ring(end, {0.042, 0.048}, 0.012, heart.shade(0.72));
}

void timber(Brush& brush, int plenty, Colour bark, Colour heart) {
  if (plenty == 0) {
    brush.box({-0.13, -0.16}, {0.13, 0.02}, bark, bark.shade(0.7));
    brush.ellipse({0, 0.02}, {0.13, 0.05}, bark.shade(0.7));
    brush.ellipse({0, -0.16}, {0.13, 0.06}, heart);
    return;
  }
  if (plenty == 2) log(brush, {-0.3, -0.02}, bark, heart);
  log(brush, {-0.13, 0.06}, bark, heart);
  if (plenty == 2) log(brush, {-0.21, -0.13}, bark.shade(1.1), heart);
}

void fine_wood(Brush& brush, int plenty) {
  timber(brush, plenty, rgb(0xb5652a), rgb(0xffd970));
  for (int i = 0; i < plenty * 2; ++i) {
    const Vec at{-0.25 + 0.17 * i, -0.36 + 0.09 * (i % 2)};
    for (const Vec way : {Vec{0.07, 0}, Vec{0, 0.07}})
      brush.leaf(at - way, at + way, 0.035, rgb(0xfff3b0));
  }
}

void wild_plant(Brush& brush, int stage) {
  const double size = 0.1 + 0.055 * stage;
  for (const double angle : {-2.8, -0.35, -2.2, -0.95, -1.57})
    brush.leaf({}, heading(angle) * size, 0.42 * size,
               rgb(0x7cc04e).shade(brush.random(0.72, 1.05)));
  for (int i = -1; i <= 1 && stage >= 3; ++i) {
    const Vec head{0.15 * i, -0.46 + 0.09 * std::abs(i)};
    brush.curve({}, {0.02 * i, -0.3}, head, 0.022, kLeaf);
    for (int petal = 0; petal < 8 && stage == 4; ++petal)
      brush.leaf(head, head + heading(petal * 0.785) * 0.105, 0.06, rgb(0xffd93d));
    brush.ellipse(head, {0.036, 0.036}, stage == 4 ? rgb(0x9a5a1c) : rgb(0xb9d46a));
  }
}

void tuft(Brush& brush, int /*variant*/) {
  for (int i = -3; i <= 3; ++i) {
    brush.leaf({0.022 * i, 0}, {0.055 * i + brush.random(-0.02, 0.02), -brush.random(0.13, 0.25)},
               0.036, kWhite.shade(brush.random(0.62, 1)));
  }
}

void flowers(Brush& brush, int variant) {
  constexpr std::array kPetals{rgb(0xffffff), rgb(0xffa8cc), rgb(0xa9b6ff), rgb(0xff7a5c)};
  for (int i = 0; i < 4; ++i) {
    const Vec head = brush.random_in({0, -0.1}, {0.22, 0.13});
    brush.line(head, head + Vec{0, 0.08}, 0.014, kLeaf.shade(0.7));
    for (int petal = 0; petal < 5; ++petal)
      brush.ellipse(head + heading(petal * 2 * std::numbers::pi / 5) * 0.026, {0.02, 0.02},
                    kPetals.at(static_cast<std::size_t>(variant)));
    brush.ellipse(head, {0.015, 0.015}, rgb(0xffd23d));
  }
}

void reeds(Brush& brush, int /*variant*/) {
  for (int i = -3; i <= 3; ++i) {
    const Vec top{0.06 * i + brush.random(-0.03, 0.03), -brush.random(0.3, 0.55)};
    brush.leaf({0.03 * i, 0}, top, 0.035, rgb(0x6f9a45).shade(brush.random(0.7, 1.1)));
    if (i % 2 == 0) brush.line(top * 0.98, top * 0.8, 0.042, rgb(0x6b4426));
  }
}

void cactus(Brush& brush, int variant) {
  const double side = variant == 0 ? 1 : -1;
  for (const auto& [width, colour] : {std::pair{1.0, rgb(0x4c8448)}, {0.35, rgb(0x74ad62)}}) {
    brush.curve({0, -0.2}, {0.2 * side, -0.18}, {0.17 * side, -0.42}, 0.09 * width, colour);
    brush.curve({0, -0.3}, {-0.17 * side, -0.28}, {-0.15 * side, -0.46}, 0.08 * width, colour);
    brush.line({0, -0.03}, {0, -0.56}, 0.14 * width, colour);
  }
}

}  // namespace

std::vector<Recipe> nature_recipes() {
  return {
      {Art::kCrag, 3, crag, true, 0.26},

      {Art::kBerries, 3, berries, true, 0.08},
      {Art::kCactus, 2, cactus},
      {Art::kRocks, 3, rocks, true, 0.07},
      {Art::kWildPlant, 5, wild_plant},
      {Art::kReeds, 2, reeds, false},
      {Art::kFineWood, 3, fine_wood},
      {Art::kDeadwood, 3,
       [](Brush& brush, int plenty) { timber(brush, plenty, rgb(0x7d5a3a), rgb(0xdcc090)); }, true,
       0.05},
      {Art::kTuft, 4, tuft, false},
      {Art::kFlower, 4, flowers, false},
      {Art::kPebbles, 3,
       [](Brush& brush, int) {
         for (int i = 0; i < 3; ++i)
           boulder(brush, brush.random_in({}, {0.25, 0.15}), Vec{1, 1} * brush.random(0.05, 0.13),
                   kStone);
       },
       true, 0.04},
  };
}

}  // namespace almanac::art
