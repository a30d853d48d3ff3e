#include "tests/support/made_map.hpp"

#include <cmath>

#include "shared/base/types/hash.hpp"

namespace almanac::test {
namespace {

using sky::Layer;

constexpr int kZonesAcross = 20;
constexpr int kZonesDown = 10;

sky::Rgb colour_of_zone(int number) {
  return {static_cast<std::uint8_t>(number), static_cast<std::uint8_t>(number * 37), 90};
}

}  // namespace

sky::Raster grey_raster(int width, int height, const std::function<double(double, double)>& shade) {
  sky::Raster raster{width, height, UINT16_MAX};
  for (int i = 0; i < width * height; ++i) {
    const int row = i / width;
    const double value = shade((i % width + 0.5) / width, (row + 0.5) / height);
    raster.values.push_back(
        static_cast<std::uint16_t>(std::lround(std::clamp(value, 0.0, 1.0) * UINT16_MAX)));
  }
  return raster;
}

config::Settings settings_with(std::string_view toml, const std::map<Layer, sky::Raster>& rasters) {
  return must(config::whole_world_reader().read(
      toml, "test.toml", [&](const config::PictureRequest& request) {
        return Result<std::shared_ptr<const sky::Picture>>(
            sky::Picture::of(rasters.at(request.layer)));
      }));
}

config::Settings with_made_map(config::Settings settings, const sky::Rect& area, Chance& chance) {
  sky::MapRules& map = settings.sky.map_rules;
  map.area = settings.sky.map = area;
  game_of(settings).play.enabled = false;
  const auto side = [&] { return chance.among(std::array{1, 3, 9, 40}); };
  const auto add_grey = [&](Layer layer, std::array<double, 2> range) {
    const auto shade = [&](double, double) { return static_cast<double>(chance.below(101)) / 100; };
    const int width = side();
    map.layers[layer] = {"made.png", range, sky::Picture::of(grey_raster(width, side(), shade))};
  };
  if (!chance.one_in(5)) add_grey(Layer::kHeights, {-300, 3'000});
  if (chance.one_in(3)) add_grey(Layer::kWarmth, {-9, 9});
  if (chance.one_in(3)) add_grey(Layer::kRain, {0, 4});
  if (chance.one_in(3)) map.latitude = {30, chance.among(std::array{20.0, -30.0})};
  map.rain_shadow = chance.among(std::array{0.0, 1.0, 2.5});
  if (chance.one_in(3)) return settings;

  auto& zones = settings.sky.zones;
  sky::Raster painted{side(), side(), 3};
  for (int number = 1; number <= painted.white; ++number) {
    zones.push_back(
        {.id = fmt::format("painted{}", number),
         .biome = number == 1 ? settings.sky.weather.default_biome_id : zones.front().biome,
         .priority = static_cast<int>(chance.below(3)) - 1,
         .colour = painted.palette.emplace_back(colour_of_zone(number))});
  }
  while (std::ssize(painted.values) < std::int64_t{painted.width} * painted.height)
    painted.values.push_back(static_cast<std::uint16_t>(chance.below(painted.white + 1)));
  map.layers[Layer::kZones] = {"painted.png", {}, sky::Picture::of(painted)};
  return settings;
}

LargeMap::LargeMap(int side, std::uint64_t seed)
    : heights{side, side, UINT16_MAX}, zones{side, side, kZonesAcross * kZonesDown} {
  // Sums of waves along each axis, which are quick to make at any size.
  const auto waves = [&](std::uint64_t axis) {
    std::vector<double> sums(2 * static_cast<std::size_t>(side));
    for (std::size_t i = 0; i < sums.size(); ++i) {
      for (const double turns : {1.7, 4.1, 9.3, 23.0, 61.0, 150.0})
        sums[i] += std::sin(6.28 * turns * static_cast<double>(i) / side +
                            static_cast<double>(sky::hash_of(seed, axis) % 99)) /
                   turns;
    }
    return sums;
  };
  const std::array along{waves(0), waves(1), waves(2)};
  for (int number = 1; number <= zones.white; ++number)
    zones.palette.push_back(colour_of_zone(number));
  const auto size = static_cast<std::size_t>(side);
  heights.values.resize(size * size);
  zones.values.resize(size * size);
  for (std::size_t y = 0; y < size; ++y) {
    for (std::size_t x = 0; x < size; ++x) {
      const double hills = along[0][x] * along[1][y] + along[2][x + y] / 2;
      heights.values[y * size + x] = static_cast<std::uint16_t>(
          26'000 + 15'000 * hills + static_cast<double>(sky::hash_of(x, y) % 24));
      const auto place = [&](std::size_t pixel, double wobble, int count) {
        return std::clamp(static_cast<int>(static_cast<double>(pixel) * count / side + wobble), 0,
                          count - 1);
      };
      zones.values[y * size + x] =
          static_cast<std::uint16_t>(1 + place(x, along[1][y], kZonesAcross) +
                                     kZonesAcross * place(y, along[0][x] / 2, kZonesDown));
    }
  }
}

std::string LargeMap::world_file(bool has_heights) {
  std::string toml =
      fmt::format("[weather.fronts]\n[map]\narea = [0, 0, 8000, 8000]\nzones = 'zones.png'\n{}",
                  has_heights ? "heights = 'heights.png'\nheight_range_m = [-1000, 4000]\n" : "");
  const std::array biomes{"forest", "wetland", "desert", "tundra", "mountains"};
  for (int number = 1; number <= kZonesAcross * kZonesDown; ++number) {
    toml += fmt::format("[[zones]]\nid = 'z{}'\nbiome = '{}'\ncolour = '{}'\n", number,
                        biomes.at(sky::hash_of(number) % biomes.size()),
                        format_rgb(colour_of_zone(number)));
  }
  return toml;
}

}  // namespace almanac::test
