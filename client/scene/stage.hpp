// Helpers that draw sprites standing on the land, with their lighting, shadows and snow.
#pragma once

#include "client/scene/batch.hpp"
#include "client/scene/frame.hpp"

namespace almanac::scene {

using art::Art;

struct Stage {
  const Frame& frame;
  const art::Atlas& atlas;
  const Grid<Colour>& light;
  Batch& floor;  // shadows, and whatever lies flat
  Batch& standing;

  Paint lit(Vec at, Colour tint = art::kWhite) const { return {tint, light.between(at)}; }

  void put(Art art, std::size_t variant, const Pose& pose, Colour tint = art::kWhite) const {
    const Paint paint = lit(pose.foot, tint);
    standing.add(atlas.sprite(art, variant), pose, paint);
    if (const auto& snow = atlas.snow_on(art, variant))
      standing.add(*snow, pose, {art::kWhite.fade(tint.alpha * snow_at(pose.foot)), paint.light});
  }

  // Draws a sprite that gives its own light, so the scene's lighting does not affect it.
  void emit(Art art, std::size_t variant, const Pose& pose, Colour tint, bool adds = false) const {
    standing.add(atlas.sprite(art, variant), pose, {.tint = tint, .adds = adds});
  }

  void cast_shadow(Art art, std::size_t variant, const Pose& pose, double share = 1) const {
    const Vec fall = frame.day.shadow;
    const double reach = std::max(fall.length(), 0.01);
    const double size = pose.down.y;
    // The land is seen at a slant, so what runs north looks shorter.
    const Pose flat{pose.foot, Vec{-fall.y, fall.x * kSlant} * (size / reach),
                    Vec{-fall.x, -fall.y * kSlant} * size};
    const double strength =
        frame.day.sunshine * (1 - 0.8 * frame.air[tile_under(pose.foot)].overcast());
    floor.add(atlas.sprite(art, variant), flat,
              {kShadow.fade(0.26 * strength * share), {0, 0, 0.4, 0}});
  }

  // A contact shadow around a sprite's foot, which is drawn in any light.
  void ground(Vec foot, double width) const {
    floor.add(atlas.sprite(Art::kGlow), {foot, {width, 0}, {0, 0.5 * width}},
              {art::kBlack.fade(0.42)});
  }

  double snow_at(Vec at) const { return art::ease(0.3, 0.6, frame.air[tile_under(at)].white); }

  static constexpr double kSlant = 0.7;
  static constexpr Colour kShadow{0.1, 0.1, 0.3};
};

}  // namespace almanac::scene
