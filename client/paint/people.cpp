#include "client/paint/recipes.hpp"
#include "shared/game/play/settlement.hpp"

namespace almanac::art {
namespace {

constexpr Vec kHead{0, -0.72};
constexpr Colour kShaded = kWhite.shade(0.68);
constexpr Colour kWood = rgb(0x8a6238);

void tunic(Brush& brush, int /*variant*/) {
  for (const double side : {-1.0, 1.0})
    brush.line({0.11 * side, -0.52}, {0.19 * side, -0.32}, 0.085, kWhite.shade(0.8));
  brush.polygon({{-0.11, -0.58}, {0.11, -0.58}, {0.17, -0.19}, {0, -0.16}, {-0.17, -0.19}}, kWhite,
                kShaded);
  brush.stay_inside(true);
  brush.line({-0.13, -0.33}, {0.13, -0.33}, 0.04, kWhite.shade(0.35));
}

void head(Brush& brush, int from_behind) {
  for (const double side : {-1.0, 1.0})
    brush.ellipse({0.2 * side, -0.28}, {0.042, 0.042}, kWhite.shade(0.92));
  brush.ball(kHead, {0.165, 0.16}, kWhite, kWhite.shade(0.8));
  if (from_behind != 0) return;
  for (const double x : {-0.035, 0.085})
    brush.ellipse(kHead + Vec{x, 0.025}, {0.02, 0.03}, rgb(0x2a1c18));
}

void hair(Brush& brush, int cut) {
  if (cut == 3) return brush.ball(kHead - Vec{0, 0.02}, {0.18, 0.17}, kWhite, kShaded);
  if (cut == 1) {
    for (const double side : {-1.0, 1.0})
      brush.line(kHead + Vec{0.15 * side, -0.04}, kHead + Vec{0.17 * side, 0.16}, 0.075, kShaded);
  }
  if (cut == 2) brush.ball(kHead + Vec{-0.05, -0.2}, {0.075, 0.07}, kWhite, kShaded);
  brush.ball(kHead + Vec{-0.12, -0.04}, {0.06, 0.09}, kWhite, kShaded);
  brush.ball(kHead + Vec{0, -0.1}, {0.17, 0.085}, kWhite, kShaded);
}

void hat(Brush& brush, int /*variant*/) {
  brush.ball(kHead + Vec{0, -0.09}, {0.26, 0.075}, rgb(0x9a7444), rgb(0x664628));
  brush.ball(kHead + Vec{0, -0.17}, {0.135, 0.1}, rgb(0xb08850), rgb(0x74522e));
  brush.leaf(kHead + Vec{-0.08, -0.14}, kHead + Vec{-0.22, -0.38}, 0.075, rgb(0xf4f0e4));
}

// Each good is about a third of a tile across, and is centred on the sprite's foot.
void good(Brush& brush, int variant) {
  using terrain::Good;
  const Good kind = sky::kAll<Good>.at(static_cast<std::size_t>(variant));
  if (kind == Good::kFood) {
    for (const Vec at : {Vec{0, -0.09}, Vec{-0.08, -0.04}, Vec{0.08, -0.04}})
      brush.ball(at, {0.065, 0.065}, rgb(0xff7a7a), rgb(0xb0122e));
    brush.polygon({{-0.17, -0.01}, {0.17, -0.01}, {0.12, 0.14}, {-0.12, 0.14}}, rgb(0xd6aa5c),
                  rgb(0x96702f));
  } else if (kind == Good::kStone) {
    brush.polygon({{-0.16, 0.1}, {-0.12, -0.07}, {0.02, -0.14}, {0.15, -0.04}, {0.16, 0.11}},
                  rgb(0xdcd8ce), rgb(0x86847e));
  } else if (kind == Good::kMushrooms) {
    brush.line({0, 0.12}, {0, -0.03}, 0.09, rgb(0xf4ead2));
    brush.ball({0, -0.05}, {0.16, 0.1}, rgb(0xf2704c), rgb(0xa82c1c));
  } else if (kind == Good::kSalt) {
    brush.polygon({{-0.17, 0.11}, {0, -0.13}, {0.17, 0.11}}, kWhite, rgb(0xc0c8d4));
  } else if (kind == Good::kGlass) {
    brush.polygon({{0, -0.16}, {0.1, -0.02}, {0, 0.15}, {-0.1, -0.02}}, rgb(0xe6ffff),
                  rgb(0x48b8c8));
  } else if (kind == Good::kSeeds) {
    for (const double x : {-0.1, 0.0, 0.1})
      brush.leaf({0.5 * x, 0.13}, {1.4 * x, -0.14}, 0.1, rgb(0xe6cf86));
  } else {
    for (const double y : {0.07, -0.04}) {
      brush.line({-0.12, y + 0.03}, {0.12, y - 0.04}, 0.11,
                 kind == Good::kWood ? kWood : rgb(0xc8732c));
      brush.ellipse({-0.12, y + 0.03}, {0.048, 0.052},
                    kind == Good::kWood ? rgb(0xe2c894) : rgb(0xffd970));
    }
  }
}

// The sprite's foot is the point where the hand grips the tool.
void tool(Brush& brush, int role) {
  brush.line({0, 0.03}, {0, -0.27}, 0.035, kWood);
  if (role == 0)
    brush.polygon({{0, -0.28}, {0.12, -0.32}, {0.13, -0.16}, {0, -0.2}}, rgb(0xe0e4e8),
                  rgb(0x9098a0));
  if (role == 1) brush.box({-0.08, -0.32}, {0.09, -0.22}, rgb(0xaeb4ba), rgb(0x666c72));
  if (role != 2) return;
  brush.ball({0, 0.03}, {0.095, 0.115}, rgb(0xf0b860), rgb(0xa8682a));
  brush.ellipse({0, 0.01}, {0.028, 0.028}, rgb(0x3a2414));
}

}  // namespace

std::vector<Recipe> people_recipes() {
  return {
      {Art::kHead, 2, head},
      {Art::kTunic, 1, tunic},
      {Art::kHair, 4, hair},
      {Art::kHat, 1, hat},
      {Art::kTool, sky::kCount<play::Role>, tool},
      {Art::kGood, sky::kCount<terrain::Good>, good},
      {Art::kLeg, 1,
       [](Brush& brush, int) {
         brush.line({0, -0.22}, {0, -0.05}, 0.075, rgb(0x4a4038));
         brush.ellipse({0.015, -0.025}, {0.058, 0.038}, rgb(0x33241a));
       }},
  };
}

}  // namespace almanac::art
