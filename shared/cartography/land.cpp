#include "shared/cartography/land.hpp"

#include <algorithm>
#include <cmath>

namespace almanac::cartography {
namespace {

// On flatter land than this, in metres from one box to the next, the shading fades.
constexpr double kLeastUsualRise = 2;

constexpr Rgb kSunlight{255, 252, 240};
constexpr Rgb kShadow{14, 22, 48};
constexpr Rgb kRock{168, 150, 128};
constexpr Rgb kShallows{150, 192, 208};
constexpr Rgb kDepths{116, 162, 192};

}  // namespace

std::vector<float> hillshade(const sky::RadarGrid& grid, std::span<const float> heights_m) {
  std::vector<float> light(grid.size());
  const auto columns = static_cast<std::size_t>(grid.columns);
  const auto ground = [&](std::size_t i) { return std::max(0.0F, heights_m[i]); };
  double sum = 0;
  double land = 0;
  for (std::size_t i = 0; i < heights_m.size(); ++i) {
    if (heights_m[i] < 0) continue;
    const float east =
        ground((i + 1) % columns == 0 ? i : i + 1) - ground(i % columns == 0 ? i : i - 1);
    const float south = ground(i + columns < heights_m.size() ? i + columns : i) -
                        ground(i < columns ? i : i - columns);
    light[i] = (east + south) / 2;
    sum += std::abs(light[i]);
    ++land;
  }
  const auto usual = static_cast<float>(std::max(kLeastUsualRise, sum / std::max(1.0, land)));
  for (float& rise : light) rise /= std::hypot(rise, 3 * usual);
  return light;
}

Rgb shaded(Rgb colour, double light) {
  return light > 0 ? mix(colour, kSunlight, 0.4 * light) : mix(colour, kShadow, -0.53 * light);
}

Rgb at_height(Rgb lowland, double height_m) {
  if (height_m < 0) return mix(kShallows, kDepths, std::sqrt(-height_m / 600));
  return mix(lowland, kRock, std::min(0.8, (height_m - 200) / 2'500));
}

sky::RadarGrid pixels_over(const sky::Rect& area, int longer_side) {
  const auto side = [&](double tiles) {
    const double pixels = tiles * longer_side / std::max(area.width, area.height);
    return std::max(1, static_cast<int>(std::lround(pixels)));
  };
  return {area, side(area.width), side(area.height)};
}

std::vector<Rgb> Land::paint(const std::function<Rgb(std::size_t)>& colour_of) const {
  const std::vector<float> light = hillshade(grid, scan.heights_m);
  const auto columns = static_cast<std::size_t>(grid.columns);
  // A border at sea would only double the coast.
  const auto line_between = [&](std::size_t one, std::size_t other) {
    if (is_sea(one) != is_sea(other)) return 0.45;
    return !is_sea(one) && scan.zones[one] != scan.zones[other] ? 0.18 : 0.0;
  };
  std::vector<Rgb> pixels(grid.size());
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    const double line = std::max(i % columns == 0 ? 0 : line_between(i, i - 1),
                                 i < columns ? 0 : line_between(i, i - columns));
    pixels[i] = mix(shaded(colour_of(i), light[i]), kShadow, line);
  }
  return pixels;
}

}  // namespace almanac::cartography
