#include "client/scene/air.hpp"

#include "client/core/hud.hpp"

namespace almanac::scene {
namespace {

using art::ease;
using sky::Look;
using sky::State;

constexpr int kBlurReach = 3;

// The lowest light and the highest particle density in the default effects table.
constexpr double kDarkest = 0.6;
constexpr double kMaxParticles = 3;

// Cloud comes before rain, and goes after it.
constexpr Delay kCloudDelay{.falling = 3};
constexpr Delay kFallDelay{.rising = 4};
constexpr Delay kGroundDelay{.rising = 6, .falling = 4};

Air target_for(const client::WatchedWorld& watched, const sky::Sky& sky,
               const std::string& zone_id) {
  const auto zone = std::ranges::find(*watched.zones, zone_id, &client::ZoneWeather::zone_id);
  if (zone_id != sky.zone_id && zone != watched.zones->end()) {
    // The depth of snow is known only where the player stands.
    Air air = air_of(zone->kind, watched.effects_of(zone->kind));
    air.white = std::max(air.white, 0.7 * ease(1, -7, zone->temperature_c));
    return air;
  }
  Air air = air_of(
      sky.weather.kind,
      {.visibility_m = sky.visibility_m, .particles = sky.particles, .light = sky.weather_light});
  air.wet = std::max(air.wet, 0.6 * sky.wetness);
  air.white = std::max(air.white, ground_of(sky).white);
  return air;
}

}  // namespace

// Whatever falls and does not wet the ground is drawn as flakes.
Air air_of(const sky::Kind& kind, const sky::Effects& effects) {
  constexpr sky::Table<Look, double> kHaze{{0, 0, 0.02, 0.08, 0.1, 1, 0, 0.1, 0.5}};
  const bool rains = kind.traits().wets_ground;
  const bool lies = kind.traits().lies;
  const auto colour = kind.facts().colour;
  const double fall = std::clamp(effects.particles / kMaxParticles, 0.0, 1.0);
  return {
      .gloom = std::clamp((1 - effects.light) / (1 - kDarkest), 0.0, 1.0),
      .rain = rains ? fall : 0,
      .snow = rains ? 0 : fall,
      .fog = std::max(kHaze[kind.look()], kind.is_own() ? ease(260, 10, effects.visibility_m) : 0),
      .drought = kind.state() == State::kDrought ? 1.0 : 0.0,
      .wet = rains ? 0.55 + 0.5 * fall : 0,
      .white = lies && !colour ? 0.26 + 0.1 * fall : 0,
      .tinted = colour ? 1.0 : 0.0,
      .dust = lies && colour ? 0.45 + 0.25 * fall : 0,
      .tint = colour ? to_colour(*colour) : art::Colour{0, 0, 0, 0}};
}

Air ground_of(const sky::Sky& sky) {
  const double white = client::snow_cover(sky);
  return {.wet = sky.wetness * (1 - white), .white = white};
}

Air scenery_of(const client::WatchedWorld& watched, const std::string& zone_id) {
  const auto found = watched.grounds->find(zone_id);
  if (found == watched.grounds->end()) return {};
  const auto [warmth_c, fertility, water_share, painted] = found->second;
  const double poor = ease(0.9, 0.4, fertility);
  return {.arid = poor * ease(-1, 5, warmth_c), .bleak = poor * ease(0, -8, warmth_c)};
}

void AirField::update(const client::WatchedWorld& watched, const sky::Sky& sky, const Area& area,
                      double seconds) {
  if (watched.shapes != charted_ || watched.map_nearby != charted_nearby_ ||
      area.grown(kBlurReach) != chart_.area())
    chart(watched, area.grown(kBlurReach));
  for (auto& [id, zone] : zones_) {
    const Air target = target_for(watched, sky, id);
    auto* fade = zone.fades.data();
    zone.air = scenery_of(watched, id);
    zone.air.gloom = fade[0].follow(target.gloom, seconds, kCloudDelay);
    zone.air.rain = fade[1].follow(target.rain, seconds, kFallDelay);
    zone.air.snow = fade[2].follow(target.snow, seconds, kFallDelay);
    zone.air.fog = fade[3].follow(target.fog, seconds);
    zone.air.drought = fade[4].follow(target.drought, seconds);
    zone.air.wet = fade[5].follow(target.wet, seconds, kGroundDelay);
    zone.air.white = fade[6].follow(target.white, seconds, kGroundDelay);
    zone.air.tinted = fade[7].follow(target.tinted, seconds);
    zone.air.dust = fade[8].follow(target.dust, seconds, kGroundDelay);
    if (target.tinted > 0) {
      zone.tint = {fade[9].follow(target.tint.red, seconds),
                   fade[10].follow(target.tint.green, seconds),
                   fade[11].follow(target.tint.blue, seconds)};
    }
    zone.air.tint = zone.tint * std::max(zone.air.tinted, zone.air.dust);
  }
  blur(area);
}

void AirField::chart(const client::WatchedWorld& watched, const Area& area) {
  charted_ = watched.shapes;
  charted_nearby_ = watched.map_nearby;
  std::vector<client::ZoneShape> near;
  for (const auto& zone : *watched.shapes) {
    const auto [x, y, width, height] = zone.bounds;
    if (x < area.corner.x + area.width && y < area.corner.y + area.height &&
        x + width >= area.corner.x && y + height >= area.corner.y)
      near.push_back(zone);
  }
  for (auto& [id, zone] : zones_) zone.is_in_view = false;
  chart_.cover(area);
  area.for_each([&](TilePos at) {
    Zone& zone = zones_[watched.has_painted_zones ? watched.zone_at(position_of(at))
                                                  : client::zone_at(near, position_of(at))];
    zone.is_in_view = true;
    chart_[at] = &zone.air;
  });
  std::erase_if(zones_, [](const auto& each) { return !each.second.is_in_view; });
}

void AirField::blur(const Area& area) {
  blurred_.cover(area);
  if (zones_.size() == 1)
    return area.for_each([&](TilePos at) { blurred_[at] = zones_.begin()->second.air; });
  const auto mean = [](auto value_at) {
    Air sum;
    for (int i = -kBlurReach; i <= kBlurReach; ++i) sum = sum + value_at(i);
    return sum * (1.0 / (2 * kBlurReach + 1));
  };
  rows_.cover(chart_.area());
  rows_.area().for_each([&](TilePos at) {
    rows_[at] = mean([&](int i) { return *chart_[{at.x + i, at.y}]; });
  });
  area.for_each([&](TilePos at) {
    blurred_[at] = mean([&](int i) { return rows_[{at.x, at.y + i}]; });
  });
}

}  // namespace almanac::scene
