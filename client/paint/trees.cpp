#include <numbers>

#include "client/paint/recipes.hpp"

namespace almanac::art {
namespace {

constexpr double kUp = -std::numbers::pi / 2;

struct Species {
  Vec crown;  // the crown's centre
  Vec spread;
  double clump;
  double girth;
  Colour bark;
};

constexpr Species kYoung{{0, -0.98}, {0.33, 0.34}, 0.2, 0.085, rgb(0x8a7458)};
constexpr Species kAncient{{0, -1.36}, {0.6, 0.46}, 0.27, 0.22, rgb(0x5e452f)};

void branch(Brush& brush, Vec from, double angle, double length, double width, Colour bark) {
  const Vec to = from + heading(angle) * length;
  brush.curve(from, brush.random_in(mix(from, to, 0.5), Vec{0.12, 0.12} * length), to, width, bark);
  if (width < 0.02) return;
  for (const double side : {-1.0, 1.0}) {
    const double turn = side * brush.random(0.3, 0.7);
    branch(brush, to, mix(angle + turn, kUp, 0.12), length * brush.random(0.62, 0.8), width * 0.62,
           bark);
  }
}

void trunk(Brush& brush, const Species& tree) {
  const double girth = tree.girth;
  const Vec fork{brush.random(-0.03, 0.03), 0.44 * tree.crown.y};
  for (const double turn : {-0.75, 0.05, 0.75})
    branch(brush, fork, kUp + turn, tree.spread.x * (turn == 0.05 ? 0.62 : 0.45) + 0.1,
           girth * 0.52, tree.bark);
  brush.polygon({{-1.05 * girth, 0.03},
                 {-0.55 * girth, -0.12},
                 fork - Vec{0.48 * girth, 0.04},
                 fork + Vec{0.48 * girth, -0.04},
                 {0.55 * girth, -0.12},
                 {1.05 * girth, 0.03},
                 {0.2 * girth, 0.06}},
                tree.bark.shade(0.85), tree.bark);
  brush.stay_inside(true);
  brush.line({0.45 * girth, 0}, fork + Vec{0.4 * girth, 0}, 0.4 * girth, kBlack.fade(0.22));
  brush.line({-0.3 * girth, -0.05}, fork - Vec{0.25 * girth, 0}, 0.18 * girth, kWhite.fade(0.16));
}

// Warm where the sun catches it and cool in its own shade, so that any tint keeps its depth.
Colour foliage(double light) {
  return mix(Colour{0.36, 0.43, 0.5}, Colour{1, 1, 0.86}, std::clamp(light, 0.0, 1.0));
}

double light_at(const Species& tree, Vec at) {
  return 0.56 - 0.3 * (at.y - tree.crown.y) / tree.spread.y - 0.13 * at.x / tree.spread.x;
}

void leaves(Brush& brush, const Species& tree, Vec centre, Vec spread, int count) {
  for (int i = 0; i < count; ++i) {
    const Vec at = brush.random_in(centre, spread);
    const Vec way = heading(brush.random(0.3, 2.8));
    brush.leaf(at, at + way * 0.11, 0.065, foliage(light_at(tree, at) + brush.random(-0.08, 0.2)));
  }
}

void crown(Brush& brush, const Species& tree) {
  const Vec clump{tree.clump, 0.88 * tree.clump};
  brush.ellipse(tree.crown + Vec{0, 0.04}, tree.spread + clump * 0.4, foliage(0.1));
  const int rim = tree.girth > 0.1 ? 11 : 8;
  std::vector<Vec> clumps;
  for (int i = 0; i < rim; ++i) {
    const Vec way = heading(2 * std::numbers::pi * (i + brush.random(-0.25, 0.25)) / rim);
    clumps.push_back(tree.crown +
                     Vec{way.x * tree.spread.x, way.y * tree.spread.y} * brush.random(0.8, 1.02));
  }
  std::ranges::sort(clumps, std::greater(), &Vec::y);
  for (int i = 0; i < rim / 2; ++i) {
    const Vec way = heading(4 * std::numbers::pi * i / rim + 1);
    clumps.push_back(tree.crown + Vec{way.x * tree.spread.x, way.y * tree.spread.y - 0.1} * 0.42);
  }
  for (const Vec at : clumps) {
    const double light = light_at(tree, at);
    const Vec radii = clump * brush.random(0.85, 1.12);
    brush.ball(at, radii, foliage(light + 0.22), foliage(light - 0.34));
    leaves(brush, tree, at - Vec{0.01, 0.05}, radii * 0.95, 13);
  }
}

void conifer(Brush& brush, bool is_snowy) {
  constexpr int kTiers = 5;
  brush.box({-0.055, -0.35}, {0.055, 0.03}, rgb(0x3d2c1e), rgb(0x5e452f));
  for (int tier = 0; tier < kTiers; ++tier) {
    const double hem = -0.24 - 0.27 * tier;
    const double half = 0.5 - 0.085 * tier;
    const Vec top{0, hem - 0.52};
    std::vector<Vec> skirt{top};
    std::vector<Vec> snow{top};
    for (int i = 0; i <= 10; ++i) {
      const double across = (i - 5) / 5.0;
      const Vec point{half * across, hem - 0.09 * across * across + (i % 2 == 0 ? 0.05 : -0.02) +
                                         brush.random(-0.015, 0.015)};
      skirt.push_back(point);
      snow.push_back(mix(top, point, i % 2 == 0 ? 0.8 : 0.68));
    }
    brush.polygon(skirt, rgb(0x1d4030), rgb(0x3f7f4c).shade(0.85 + 0.06 * tier));
    if (is_snowy) brush.polygon(snow, rgb(0xc6d4ea), kWhite);
    brush.stay_inside(true);
    brush.polygon({top, {0.12 * half, hem + 0.06}, {half + 0.05, hem}}, rgb(0x0a1c28, 0.22));
    brush.stay_inside(false);
  }
}

void palm(Brush& brush, int variant) {
  const Vec top{variant == 0 ? 0.16 : -0.13, -1.15};
  brush.curve({0, 0}, {-0.5 * top.x, -0.6}, top, 0.11, rgb(0x8f6e45));
  brush.stay_inside(true);
  for (int i = 1; i < 10; ++i)
    brush.line({-0.3, -0.115 * i}, {0.3, -0.115 * i + 0.05}, 0.018, kBlack.fade(0.22));
  brush.stay_inside(false);
  for (const double angle : {-1.9, -1.15, -2.6, -0.5, 3.1, 0.1, 2.4, 0.75}) {
    const Vec bend = top + heading(angle) * 0.38 + Vec{0, -0.1};
    const Vec tip = top + heading(angle) * 0.62 + Vec{0, 0.14};
    const Colour green = rgb(0x5c9a3e).shade(brush.random(0.75, 1.15));
    for (int i = 1; i <= 9; ++i) {
      const double along = i / 9.0;
      const Vec at = mix(mix(top, bend, along), mix(bend, tip, along), along);
      for (const double side : {-0.9, 0.9})
        brush.leaf(at, at + heading(angle + side) * (0.19 - 0.08 * along) + Vec{0, 0.04}, 0.06,
                   green);
    }
  }
}

}  // namespace

std::vector<Recipe> tree_recipes() {
  const auto sparse = [](const Species& tree, int count) {
    return [tree, count](Brush& brush, int) {
      leaves(brush, tree, tree.crown, tree.spread * 1.25, count);
    };
  };
  return {
      {Art::kAncientTrunk, 3, [](Brush& brush, int) { trunk(brush, kAncient); }, false, 0.022},
      {Art::kAncientCrown, 3, [](Brush& brush, int) { crown(brush, kAncient); }, true, 0.2},
      {Art::kAncientLeaves, 3, sparse(kAncient, 190), false},
      {Art::kConifer, 2, [](Brush& brush, int) { conifer(brush, false); }},
      {Art::kSnowyConifer, 2, [](Brush& brush, int) { conifer(brush, true); }, true, 0,
       Art::kConifer},
      {Art::kPalm, 2, palm},
      {Art::kYoungTrunk, 3, [](Brush& brush, int) { trunk(brush, kYoung); }, false, 0.016},
      {Art::kYoungCrown, 3, [](Brush& brush, int) { crown(brush, kYoung); }, true, 0.16},
      {Art::kYoungLeaves, 3, sparse(kYoung, 80), false},
      {Art::kBlossom, 2,
       [](Brush& brush, int variant) {
         for (int i = 0; i < 70; ++i) {
           const Colour petal = variant == 0 ? rgb(0xffc2d8) : rgb(0xfff6ee);
           brush.ball(brush.random_in(kYoung.crown - Vec{0, 0.03}, kYoung.spread * 1.35),
                      {0.04, 0.035}, petal, petal.shade(0.85));
         }
       },
       false},
  };
}

}  // namespace almanac::art
