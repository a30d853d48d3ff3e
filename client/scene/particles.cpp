#include "client/scene/particles.hpp"

#include <span>

namespace almanac::scene {
namespace {

using art::Art;

constexpr double kCeiling = 4;
constexpr double kRainSpeed = 13;  // tiles a second
constexpr double kSnowSpeed = 1.3;
constexpr double kSplashDepth = 1.6;  // how far "below the ground" a splash lasts
constexpr double kMinShare = 0.1;
constexpr Colour kRain{0.82, 0.9, 1};

double wrapped(double value, double least, double span) {
  return value - span * std::floor((value - least) / span);
}

}  // namespace

Particles::Particles() : pool_(kPool) {}

void Particles::update(const Frame& frame, const art::Atlas& atlas, const Grid<Colour>& light) {
  batch_.begin(frame.camera);
  map_roofs(frame);
  // A particle at the ceiling is drawn kCeiling tiles up the screen, so the area extends that far
  // south of the view.
  const Vec corner = frame.camera.corner() - Vec{1, 1};
  const Vec span = frame.camera.span() + Vec{2, 2 + kCeiling};
  if ((span - scattered_over_).length() > 0.1 * span.length()) {
    scattered_over_ = span;
    for (Particle& each : pool_)
      each = {corner + Vec{random() * span.x, random() * span.y},
              random() * (kCeiling + kSplashDepth) - kSplashDepth, random(), 0.6 + 0.7 * random()};
  }
  const double seconds = std::min(frame.seconds, 0.2);
  const double pixel = 1 / frame.camera.pixels_per_tile;
  const double half_view = 0.5 * frame.camera.span().length();
  const Vec wind = frame.day.wind;
  const Vec streak = Vec{0.42 * wind.x, kRainSpeed + 0.2 * wind.y} * (1 / kRainSpeed);

  for (Particle& each : std::span(pool_).first(static_cast<std::size_t>(share_ * kPool))) {
    each.ground = {wrapped(each.ground.x, corner.x, span.x),
                   wrapped(each.ground.y, corner.y, span.y)};
    const TilePos under = tile_under(each.ground);
    const Air& air = frame.air[under];
    const double thickness =
        (air.rain + air.snow) *
        (1 - 0.5 * std::min(1.0, (each.ground - frame.camera.centre).length() / half_view));
    const bool is_snow = each.rank < thickness * air.snow / std::max(air.rain + air.snow, 0.001);
    const double flutter = is_snow ? 0.5 * std::sin(1.7 * frame.clock + 400 * each.rank) : 0;
    each.ground =
        each.ground +
        (Vec{wind.x, 0.5 * wind.y} * (each.height > 0 ? 0.42 : 0) + Vec{flutter, 0}) * seconds;
    each.height -= (is_snow ? kSnowSpeed : kRainSpeed) * each.size * seconds;
    if (each.height < (is_snow ? 0 : -kSplashDepth)) {
      each.ground = corner + Vec{random() * span.x, random() * span.y};
      each.height = kCeiling;
      continue;
    }
    const Vec at = each.ground - Vec{0, std::max(each.height, 0.0)};
    if (each.rank >= thickness || roofed_[under] != 0 || roofed_[tile_under(at)] != 0) continue;

    const Colour lit = art::mix(light[under], kOwnLight, 0.4 - 0.15 * frame.day.night);
    const double fade = std::min(1.0, 2 * (kCeiling - each.height));
    if (is_snow) {
      const double size = std::max(0.42 * each.size, 12 * pixel);
      batch_.add(atlas.sprite(Art::kFlake), Pose{at}.scaled(size),
                 {mix(air.tinting(art::kWhite), art::kWhite, 0.25)
                      .fade(fade * std::min(1.0, 4 * each.height)),
                  lit});
    } else if (each.height > 0) {
      batch_.add(atlas.sprite(Art::kStreak),
                 {at, {std::max(0.11 * each.size, 5.5 * pixel), 0}, streak * (1.35 * each.size)},
                 {air.tinting(kRain).fade(0.75 * fade), lit});
    } else {
      const double age = -each.height / kSplashDepth;
      batch_.add(atlas.sprite(Art::kRing), {at, {0.06 + 0.2 * age, 0}, {0, 0.03 + 0.1 * age}},
                 {air.tinting(kRain).fade(0.7 * (1 - age)), lit});
    }
  }
}

void Particles::account(std::chrono::duration<double, std::milli> took) {
  share_ = std::clamp(took > kBudget ? 0.9 * share_ : share_ + 0.01, kMinShare, 1.0);
}

// Marks the tiles within reach of a shelter, where no rain or snow is drawn.
void Particles::map_roofs(const Frame& frame) {
  const Area& area = frame.tiles.area();
  roofed_.cover(area);
  area.for_each([&](TilePos at) { roofed_[at] = 0; });
  area.for_each([&](TilePos at) {
    if (!frame.tiles[at] || !gives_shelter(*frame.tiles[at])) return;
    Area{at, 1, 1}.grown(terrain::kShelterReach).for_each([&](TilePos near) {
      if (area.contains(near) && steps_between(at, near) <= terrain::kShelterReach)
        roofed_[near] = 1;
    });
  });
}

}  // namespace almanac::scene
