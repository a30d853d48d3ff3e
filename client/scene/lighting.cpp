#include "client/scene/lighting.hpp"

#include "client/art/noise.hpp"

namespace almanac::scene {
namespace {

using art::ease;
using art::mix;

constexpr Colour kGloom{0.58, 0.65, 0.78};
constexpr Colour kMoonlight{0.1, 0.11, 0.13, 0};
constexpr Colour kFirelight{1.65, 1.0, 0.48, 0.95};
constexpr Colour kLamplight{1.35, 0.95, 0.55, 0.6};
constexpr Colour kFog{0.86, 0.89, 0.9};
constexpr Colour kUnknown{0.13, 0.17, 0.24};

Colour sky_light(const Daylight& day, const Air& air, double cloud_shadow) {
  // Gloom is weaker at night, so that the game stays playable.
  const double gloom = std::min(1.0, air.gloom + 0.08 * air.overcast()) * (1 - 0.25 * day.night) *
                       (1 - 0.7 * air.white);
  const double grey = (day.ambient.red + day.ambient.green + day.ambient.blue) / 3;
  // Snow under a low winter sun would take all of its yellow, and look like sand.
  const double greyed = std::max(air.overcast() * std::lerp(0.4 + 0.5 * air.white, 0.15, day.night),
                                 0.85 * air.white * (1 - day.night));
  Colour light =
      mix(day.ambient, Colour{grey, grey, grey}, greyed) * mix(art::kWhite, kGloom, gloom);
  light = light.shade(1 - cloud_shadow) *
              mix(art::kWhite, Colour{1.08, 1.01, 0.9}, air.drought * day.sunshine) +
          kMoonlight * (day.moon * (1 - air.overcast()));
  if (air.tinted > 0) {
    const Colour hue = air.colour();
    light = light * mix(art::kWhite, hue.shade(1 / std::max({hue.red, hue.green, hue.blue, 0.05})),
                        0.35 * air.tinted);
  }
  // Desaturating things lets them take on more of the tint of a low sun or of the night.
  const double tinted = std::min(0.3, 0.8 * std::abs(day.ambient.red - day.ambient.blue));
  light.alpha = std::min(0.76, std::lerp(tinted, 0.68, day.night) + 0.2 * air.gloom +
                                   0.08 * day.moon * (1 - air.overcast()));
  return light;
}

}  // namespace

void Lighting::update(const Frame& frame, double flash, sky::Position drift) {
  const Area& area = frame.tiles.area();
  clouds_drift_ = clouds_drift_ + frame.day.wind * (0.07 * frame.seconds);
  // The shadows of moving clouds keep pace with the fronts. They start again each ten days.
  const Vec carried = Vec{drift.x, drift.y} *
                      (std::chrono::duration<double>(into(frame.sky.date.time, 10 * kDay)) / kHour);
  light_.cover(area);
  area.for_each([&](TilePos at) {
    const Air& air = frame.air[at];
    const double cloud =
        ease(0.4, 0.75, art::value_noise((centre_of(at) - clouds_drift_) * 0.13, 3));
    const Vec aloft = centre_of(at) - carried;
    const double thickness = air.cloud == 0 ? 0
                                            : 0.7 * art::value_noise(aloft * 0.085, 7) +
                                                  0.3 * art::value_noise(aloft * 0.23, 8);
    const double edge = std::lerp(0.82, 0.2, air.cloud);
    const double shadow = 0.3 * (1 - 0.5 * air.white) * ease(edge - 0.06, edge + 0.06, thickness) *
                          (1 - 0.75 * air.overcast()) * (1 - frame.day.night);
    light_[at] = mix(sky_light(frame.day, air,
                               shadow + 0.14 * (1 - 0.6 * air.white) * cloud * air.overcast() *
                                            (1 - frame.day.night)),
                     Colour{1.15, 1.2, 1.35, 0.4}, 0.7 * flash);
  });
  add_lamps(frame);
  update_veil(frame);
}

void Lighting::shine(Vec source, double reach, Colour colour) {
  Area{tile_under(source), 1, 1}.grown(static_cast<int>(reach) + 1).for_each([&](TilePos at) {
    if (!light_.area().contains(at)) return;
    const double near = std::max(0.0, 1 - (centre_of(at) - source).length() / reach);
    const double share = near * near * (2 - near) * colour.alpha;
    Colour& light = light_[at];
    const Colour lit{std::max(light.red, colour.red), std::max(light.green, colour.green),
                     mix(light.blue, colour.blue, 0.8), 0.45};
    light = mix(light, lit, share);
  });
}

void Lighting::add_lamps(const Frame& frame) {
  // A faint light around the player at night, so that nearby tiles are always visible.
  shine(frame.camera.centre, 5,
        Colour{0.68, 0.74, 0.92, 0.8 * frame.day.night}.shade(1 - 0.16 * frame.air_here().gloom));
  frame.tiles.area().for_each([&](TilePos at) {
    const auto& tile = frame.tiles[at];
    if (!tile || tile->feature == terrain::Feature::kNone) return;
    const double dark = lamplight(frame, centre_of(at));
    const double flicker = 0.86 + 0.14 * art::value_noise({7 * frame.clock, 1.0 * at.x}, at.y);
    if (tile->feature == terrain::Feature::kCampfire)
      shine(centre_of(at), 5.5, kFirelight.fade(flicker * (0.1 + 0.9 * dark)));
    if (gives_shelter(*tile)) shine(centre_of(at) + Vec{0, 0.9}, 2.8, kLamplight.fade(dark));
  });
}

void Lighting::update_veil(const Frame& frame) {
  constexpr double kSightScale = 30;
  const double sight =
      kSightScale * sight_.follow(frame.around.self.sight / kSightScale, frame.seconds);
  veil_.cover(frame.tiles.area());
  has_veil_ = false;
  veil_.area().for_each([&](TilePos at) {
    double unknown = 0;
    Area{at, 1, 1}.grown(1).for_each(
        [&](TilePos near) { unknown += frame.tiles[near] ? 0 : 1.0 / 9; });
    const double distance = (centre_of(at) - frame.camera.centre).length();
    const double haze = frame.air[at].fog;
    const double fog = haze * std::lerp(0.3, 0.82, ease(1.5, 8.5, distance));
    // Tiles that are out of sight are dimmed, and tiles that were never seen are hidden.
    const double hidden =
        std::max(0.3 * ease(sight - 2, sight + 2, distance),
                 std::lerp(0.9, 0.6, frame.day.night) * ease(0.05, 0.95, unknown));
    const Colour light = light_[at];
    const double grey = (light.red + light.green + light.blue) / 3;
    const Colour lit =
        mix(Colour{light.red, light.green, light.blue}, Colour{grey, grey, grey}, 0.35 * haze);
    const Colour mist = frame.air[at].tinting(kFog);
    const Colour dark = mix(kUnknown, mist.shade(0.72), haze) * lit * hidden;
    veil_[at] = mist * lit * fog + dark * (1 - fog);
    has_veil_ |= veil_[at].alpha > 0.004;
  });
}

}  // namespace almanac::scene
