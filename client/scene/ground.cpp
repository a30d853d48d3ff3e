#include "client/scene/ground.hpp"

#include "client/art/noise.hpp"

namespace almanac::scene {
namespace {

using art::mix;
using art::rgb;
using terrain::Terrain;

constexpr const char* kGround = R"(
uniform sampler2D noise, cover_map, water_map, grass_map, weather_map, light_map, dust_map;
uniform vec2 origin, tiles;
uniform float clock, litter, is_dusty;
in vec2 at;
out vec4 colour;

vec3 water_at(float depth, float bed, vec4 fine, float rain) {
  vec4 one = texture(noise, at * vec2(0.16, 0.3) + vec2(0.004, -0.03) * clock);
  vec4 two = texture(noise, at * vec2(0.23, 0.37) + vec2(-0.011, -0.017) * clock + one.rg * 0.06);
  vec3 shade = mix(vec3(0.42, 0.7, 0.72), vec3(0.17, 0.47, 0.68), smoothstep(0.05, 0.45, depth));
  shade = mix(shade, vec3(0.1, 0.3, 0.56), smoothstep(0.45, 1.0, depth)) * (0.9 + 0.2 * one.g);
  shade += smoothstep(0.1, 0.0, two.a) * smoothstep(0.42, 0.7, one.r) * 0.17 + rain * smoothstep(0.7, 0.85, two.b) * 0.25;
  return mix(shade, vec3(0.88, 0.95, 0.96), smoothstep(0.58 + 0.1 * one.r, 0.5, bed) * 0.55);
}

void main() {
  vec4 broad = texture(noise, at / 29.0);
  vec4 middle = texture(noise, at / 8.3);
  vec4 fine = texture(noise, at / 4.0);
  vec2 uv = (at - origin) / tiles;
  vec2 warped = uv + ((middle.rg - 0.5) * 0.75 + (fine.gr - 0.5) * 0.3) / tiles;
  vec4 cover = texture(cover_map, warped);
  vec4 water = texture(water_map, warped);
  vec4 grass = texture(grass_map, uv);      // its alpha is how much of it is sand
  vec4 weather = texture(weather_map, uv);  // wet, white, rain, drought
  float grain = fine.b - 0.5;

  vec3 land = grass.rgb * mix(vec3(0.84, 0.9, 0.9), vec3(1.16, 1.1, 0.96), 0.6 * broad.r + 0.4 * middle.g);
  land *= (1.0 + grain * 0.3) * (1.0 - 0.1 * water.a);
  vec3 sand = vec3(0.87, 0.73, 0.48) * (0.92 + 0.14 * broad.g + grain * 0.07 + 0.035 * sin((at.y + at.x * 0.35) * 9.0 + middle.r * 22.0));
  land = mix(land, sand, smoothstep(0.3, 0.7, grass.a * (1.0 - 0.6 * cover.r) + (middle.g - 0.5) * 0.5 + grain * 0.3));

  vec3 floor = mix(land * vec3(0.72, 0.76, 0.72), vec3(0.33, 0.27, 0.17), 0.45 * smoothstep(0.45, 0.7, fine.r));
  floor = mix(floor, mix(vec3(0.72, 0.3, 0.1), vec3(0.86, 0.62, 0.18), fine.g), litter * smoothstep(0.1, 0.22, grain));
  land = mix(land, floor, smoothstep(0.15, 0.7, cover.r + grain * 0.3));

  vec3 earth = vec3(0.6, 0.48, 0.32) * (0.88 + 0.2 * fine.r + grain * 0.16);
  land = mix(land, earth, smoothstep(0.35, 0.7, cover.a + grain * 0.5) * 0.9);
  float cracked = weather.a * smoothstep(0.56, 0.64, middle.r);
  land = mix(land, earth * (0.85 + 0.4 * smoothstep(0.0, 0.12, fine.a)), cracked * 0.8);

  float stone = cover.g + grain * 0.16;
  vec3 rock = mix(vec3(0.56, 0.56, 0.55), vec3(0.74, 0.58, 0.43), grass.a) * (0.82 + 0.3 * middle.g + grain * 0.1);
  rock *= 0.8 + 0.2 * smoothstep(0.0, 0.09, middle.a) + 0.09 * fine.a;
  land *= 1.0 - 0.16 * smoothstep(0.3, 0.48, stone);
  land = mix(land, rock, smoothstep(0.46, 0.54, stone));

  float bed = cover.b;
  land = mix(land, vec3(0.7, 0.62, 0.44) * (0.9 + grain * 0.2 + 0.12 * fine.a) * (1.0 - 0.25 * smoothstep(0.4, 0.5, bed)), smoothstep(0.24, 0.36, bed + grain * 0.15));

  float hollow = 0.75 * middle.g + 0.25 * fine.r;
  float rim = 0.17 + 0.15 * weather.r;
  land *= 1.0 - 0.1 * weather.r - 0.22 * weather.r * smoothstep(rim + 0.07, rim, hollow);
  land = mix(land, vec3(0.46, 0.58, 0.68) * (0.85 + 0.3 * fine.g), smoothstep(rim, rim - 0.02, hollow) * min(0.8, 3.0 * weather.r));

  vec3 snow = mix(vec3(0.87, 0.92, 1.0), vec3(0.98, 0.99, 1.0), smoothstep(0.25, 0.7, middle.r + grain * 0.25));
  float drift = 0.5 * middle.r + 0.25 * broad.g + 0.25 * fine.g + grain * 0.12 + 0.07 * cover.r;
  float lies = 0.12 + 0.66 * weather.g;
  land = mix(land, snow, max(smoothstep(lies + 0.03, lies - 0.04, drift) * min(1.0, 5.0 * weather.g), 0.3 * weather.g));

  if (is_dusty > 0.5) {
    vec4 dust = texture(dust_map, uv);
    float covers = 0.12 + 0.66 * dust.a;
    land = mix(land, dust.rgb * (0.95 + 0.35 * middle.r + grain * 0.3), max(smoothstep(covers + 0.08, covers - 0.08, drift) * min(0.9, 5.0 * dust.a), 0.4 * dust.a));
  }

  if (bed > 0.44) {
    vec3 ice = mix(vec3(0.55, 0.77, 0.93), vec3(0.72, 0.88, 0.99), middle.r) + 0.12 * smoothstep(0.05, 0.0, middle.a) - 0.1 * water.r;
    ice = mix(ice, snow, water.b / bed * smoothstep(0.55, 0.35, fine.g) * 0.6);
    vec3 surface = mix(water_at(water.r, bed, fine, weather.b), ice, smoothstep(0.2, 0.8, water.g / bed));
    land = mix(land, surface, smoothstep(0.46, 0.5, bed) * smoothstep(0.01, 0.05, water.r));
  }

  vec4 light = texture(light_map, uv);
  colour = vec4(mix(land, vec3(dot(land, vec3(0.3, 0.55, 0.15))), light.a) * light.rgb * 2.0, 1.0);
})";

constexpr const char* kVeil = R"(
uniform sampler2D noise, veil_map;
uniform vec2 origin, tiles, drift;
in vec2 at;
out vec4 colour;
void main() {
  vec2 wisps = texture(noise, (at - drift) / vec2(34.0, 17.0)).rg - 0.5;
  vec4 veil = texture(veil_map, (at + wisps * 1.5 - origin) / tiles);
  colour = veil * min(1.0 + wisps.x * 1.5 * (1.0 - veil.a), 1.0 / max(veil.a, 0.01));
  colour.rgb *= 1.0 + 0.3 * wisps.y;
})";

Colour cover_of(const terrain::Tile& tile) {
  const bool is_rock = tile.terrain == Terrain::kStone || tile.terrain == Terrain::kWall;
  const bool is_trodden = facts_of(tile.feature).bares_ground;
  return {is_forest(tile.terrain) ? 1.0 : 0.0, is_rock ? 1.0 : 0.0,
          tile.terrain == Terrain::kWater || is_flooded(tile) ? 1.0 : 0.0, is_trodden ? 1.0 : 0.0};
}

Colour water_of(const terrain::Tile& tile) {
  const double depth = is_drinkable(tile) ? (tile.depth <= terrain::kMaxWadingDepth ? 0.08 : 0.3) +
                                                tile.depth / 300.0
                                          : 0;
  return {depth, tile.frozen ? 1.0 : 0.0, tile.snowed ? 1.0 : 0.0,
          std::min(1.0, 1.0 * tile.depth / terrain::kMaxDampDepth)};
}

}  // namespace

Colour grass_colour(const Daylight& day, const Air& air) {
  Colour grass = mix(rgb(0x66983f), rgb(0x73a94c), day.fresh);
  grass = mix(mix(grass, rgb(0x9c9c48), 0.8 * day.turned), rgb(0x8c9068), day.dormant);
  return mix(mix(grass, rgb(0x869270), 0.8 * air.bleak), rgb(0xb0a462),
             std::max(0.7 * air.drought, air.arid));
}

GroundRenderer::GroundRenderer() : ground_(kWholeView, kGround), veil_(kWholeView, kVeil) {
  noise_.load(art::ground_noise());
}

void GroundRenderer::draw_ground(const Frame& frame, const Lighting& lighting) {
  survey(frame);
  const Area& area = frame.tiles.area();
  load(cover_, area, [&](TilePos at) { return soil_[at].cover; });
  load(water_, area, [&](TilePos at) { return soil_[at].water; });
  load(grass_, area,
       [&](TilePos at) { return grass_colour(frame.day, frame.air[at]).fade(frame.air[at].arid); });
  load(weather_, area, [&](TilePos at) {
    const Air& air = frame.air[at];
    return Colour{air.wet, air.white, air.rain, air.drought};
  });
  load(light_, area, [&](TilePos at) { return lighting.light()[at].shade(0.5); });
  bool is_dusty = false;
  load(dust_, area, [&](TilePos at) {
    is_dusty |= frame.air[at].dust > 0;
    return frame.air[at].colour().fade(frame.air[at].dust);
  });
  aim(ground_, frame);
  ground_.set("dust_map", dust_, 6);
  ground_.set("is_dusty", is_dusty ? 1.0 : 0.0);
  ground_.set("cover_map", cover_, 1);
  ground_.set("water_map", water_, 2);
  ground_.set("grass_map", grass_, 3);
  ground_.set("weather_map", weather_, 4);
  ground_.set("light_map", light_, 5);
  ground_.set("noise", noise_, 0);
  ground_.set("clock", std::fmod(frame.clock, 1'000));  // the ripples repeat after 1,000 seconds
  ground_.set("litter", frame.day.turned * (1 - 0.6 * frame.day.leaves));
  set_blend(Blend::kReplace);
  draw_whole_view();
}

void GroundRenderer::draw_veil(const Frame& frame, const Lighting& lighting) {
  fog_drift_ = fog_drift_ + (frame.day.wind * 0.2 + Vec{0.15, 0}) * frame.seconds;
  fog_drift_ = {std::fmod(fog_drift_.x, 34), std::fmod(fog_drift_.y, 17)};
  if (!lighting.has_veil()) return;
  load(fog_, frame.tiles.area(), [&](TilePos at) { return lighting.veil()[at]; });
  aim(veil_, frame);
  veil_.set("veil_map", fog_, 1);
  veil_.set("noise", noise_, 0);
  veil_.set("drift", fog_drift_);
  set_blend(Blend::kOver);
  draw_whole_view();
}

// Updates each tile's soil. A visible change, such as freezing, fades in over a few seconds.
void GroundRenderer::survey(const Frame& frame) {
  std::swap(soil_, soil_before_);
  soil_.cover(frame.tiles.area());
  const double step = frame.seconds / kFadeSeconds;
  const auto toward = [&](const Colour& from, const Colour& to) {
    const auto one = [&](double start, double end) {
      return start + std::clamp(end - start, -step, step);
    };
    return Colour{one(from.red, to.red), one(from.green, to.green), one(from.blue, to.blue),
                  one(from.alpha, to.alpha)};
  };
  soil_.area().for_each([&](TilePos at) {
    const auto tile = frame.tiles[at].value_or(terrain::Tile());
    Soil& soil = soil_[at] = {cover_of(tile), water_of(tile), frame.tiles[at].has_value()};
    if (!soil_before_.area().contains(at) || !soil_before_[at].is_known) return;
    soil.cover = toward(soil_before_[at].cover, soil.cover);
    soil.water = toward(soil_before_[at].water, soil.water);
  });
}

void GroundRenderer::load(const Texture& texture, const Area& area,
                          const std::function<Colour(TilePos)>& colour_at) {
  scratch_.resize(area.width, area.height);
  area.for_each([&](TilePos at) {
    scratch_.at(at.x - area.corner.x, at.y - area.corner.y) = art::to_pixel(colour_at(at));
  });
  texture.load(scratch_);
}

void GroundRenderer::aim(const Program& program, const Frame& frame) const {
  const Area& area = frame.tiles.area();
  program.use();
  program.set("corner", frame.camera.corner());
  program.set("span", frame.camera.span());
  program.set("origin", centre_of(area.corner) - Vec{0.5, 0.5});
  program.set("tiles", Vec{1.0 * area.width, 1.0 * area.height});
}

}  // namespace almanac::scene
