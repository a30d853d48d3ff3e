#include <numbers>

#include "client/paint/recipes.hpp"
#include "shared/sky/kinds/states.hpp"
#include "shared/sky/time/moon.hpp"

namespace almanac::art {
namespace {

using sky::Look;

constexpr double kPi = std::numbers::pi;

void sun(Brush& brush, Colour colour) {
  for (int ray = 0; ray < 8; ++ray)
    brush.line(heading(ray * kPi / 4) * 0.22, heading(ray * kPi / 4) * 0.29, 0.045, colour);
  brush.ball({}, {0.16, 0.16}, mix(colour, kWhite, 0.6), colour);
}

// The moon waxes from the right, as in the northern hemisphere.
void moon(Brush& brush, int phase) {
  constexpr double kRadius = 0.45;
  brush.ellipse({}, {kRadius, kRadius}, rgb(0x39435c, 0.45));
  const double side = phase <= 4 ? 1 : -1;
  std::vector<Vec> lit;
  for (int i = 0; i < 66 && phase > 0; ++i) {
    const double angle = (i < 33 ? i : 65 - i) * kPi / 32;
    lit.push_back(
        Vec{side * std::sin(angle) * (i < 33 ? 1 : std::cos(phase * kPi / 4)), -std::cos(angle)} *
        kRadius);
  }
  if (!lit.empty()) brush.polygon(lit, rgb(0xfbfcf4), rgb(0xdde3ea));
  brush.stay_inside(true);
  for (const auto& [at, size] : {std::pair{Vec{-0.14, -0.16}, 0.17},
                                 {Vec{0.14, -0.05}, 0.14},
                                 {Vec{-0.2, 0.13}, 0.12},
                                 {Vec{0.1, 0.24}, 0.08},
                                 {Vec{0.2, -0.24}, 0.08}})
    brush.glow(at, size, rgb(0x8c98b0, 0.45));
}

void cloud(Brush& brush, double y, Colour colour) {
  for (const auto& [at, size] : {std::pair{Vec{0.02, -0.07}, 0.16},
                                 {Vec{-0.17, 0.02}, 0.115},
                                 {Vec{0.18, 0.03}, 0.11},
                                 {Vec{0, 0.04}, 0.11}})
    brush.ball(at + Vec{0, y}, {size, size}, colour, colour.shade(0.86));
}

void weather(Brush& brush, int variant) {
  const auto look = static_cast<Look>(variant);
  const bool is_heavy = look == Look::kHeavyRain || look == Look::kBlizzard || look == Look::kStorm;
  if (look == Look::kClear || look == Look::kDrought)
    return sun(brush, look == Look::kClear ? rgb(0xffcc3c) : rgb(0xff7a2c));
  if (look == Look::kFog) {
    for (int i = 0; i < 4; ++i)
      brush.line({-0.26 + 0.08 * (i % 2), -0.2 + 0.13 * i},
                 {0.18 + 0.08 * (i % 2), -0.2 + 0.13 * i}, 0.065, rgb(0xd4dee2));
    return;
  }
  if (look == Look::kStorm)
    brush.polygon({{0.05, -0.05},
                   {-0.11, 0.17},
                   {-0.01, 0.17},
                   {-0.07, 0.33},
                   {0.14, 0.1},
                   {0.04, 0.1},
                   {0.13, -0.05}},
                  rgb(0xffe04a));
  const int drops = is_heavy ? 4 : 3;
  for (int i = 0; i < drops; ++i) {
    const Vec at{-0.17 + 0.36 * i / (drops - 1), 0.15 + 0.05 * (i % 2)};
    if (state_of(look) == sky::State::kRain)
      brush.line(at, at + Vec{-0.04, 0.1}, 0.045, rgb(0x62b4ff));
    if (state_of(look) == sky::State::kSnow)
      brush.ellipse(at + Vec{0, 0.05}, {0.045, 0.045}, kWhite);
  }
  cloud(brush, look == Look::kCloudy ? 0 : -0.1, is_heavy ? rgb(0x9aa2b4) : rgb(0xeef2f6));
}

}  // namespace

std::vector<Recipe> sign_recipes() {
  return {
      {Art::kMoon, sky::kCount<sky::MoonPhase>, moon, false},
      {Art::kGlow, 1, [](Brush& brush, int) { brush.glow({}, 0.5, kWhite); }, false},
      {Art::kRing, 1,
       [](Brush& brush, int) {
         brush.ring({}, {0.46, 0.46}, 0.06, kWhite);
       },
       false},
      {Art::kWeather, sky::kCount<Look>, weather},
      {Art::kSun, 1, [](Brush& brush, int) { sun(brush, kWhite); }, false},
      {Art::kStreak, 1,
       [](Brush& brush, int) {
         brush.box({-0.1, -0.4}, {0.1, 0}, kWhite.fade(0.05), kWhite);
       },
       false},
      {Art::kNote, 1,
       [](Brush& brush, int) {
         brush.ellipse({}, {0.07, 0.055}, kWhite);
         brush.line({0.055, 0}, {0.055, -0.22}, 0.028, kWhite);
         brush.curve({0.055, -0.22}, {0.15, -0.18}, {0.13, -0.1}, 0.03, kWhite);
       }},
      {Art::kSnore, 1,
       [](Brush& brush, int) {
         for (const double y : {-0.07, 0.07}) brush.line({-0.06, y}, {0.06, y}, 0.035, kWhite);
         brush.line({0.06, -0.07}, {-0.06, 0.07}, 0.035, kWhite);
       }},
      {Art::kFlake, 1,
       [](Brush& brush, int) {
         brush.ball({}, {0.1, 0.1}, kWhite, kWhite.fade(0.7));
       },
       false},
  };
}

}  // namespace almanac::art
