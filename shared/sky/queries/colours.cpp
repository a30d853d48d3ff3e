#include "shared/sky/queries/colours.hpp"

#include "shared/sky/math/elementary.hpp"

namespace almanac::sky {
namespace {

struct ClearSky {
  double elevation_deg;
  Colour zenith;
  Colour horizon;
  double overcast;  // the grey of full cloud
};

constexpr std::array<ClearSky, 5> kClearSkies{{
    {-18, {0.01, 0.02, 0.06}, {0.03, 0.04, 0.09}, 0.05},
    {-6, {0.08, 0.12, 0.3}, {0.42, 0.3, 0.38}, 0.18},
    {0, {0.22, 0.32, 0.56}, {0.96, 0.58, 0.34}, 0.42},
    {8, {0.27, 0.47, 0.8}, {0.86, 0.8, 0.72}, 0.66},
    {25, {0.24, 0.5, 0.9}, {0.7, 0.83, 0.95}, 0.8},
}};

Colour mixed(Colour from, Colour to, double share) {
  return {from.red + (to.red - from.red) * share, from.green + (to.green - from.green) * share,
          from.blue + (to.blue - from.blue) * share};
}

Colour rounded(Colour colour) {
  const auto each = [](double part) { return nearest_whole(1000 * part) / 1000; };
  return {each(colour.red), each(colour.green), each(colour.blue)};
}

}  // namespace

SkyColours sky_colours(const Sun& sun, const Eased& eased) {
  std::size_t step = 1;
  while (step + 1 < kClearSkies.size() && kClearSkies[step].elevation_deg < sun.elevation_deg)
    ++step;
  const ClearSky& low = kClearSkies[step - 1];
  const ClearSky& high = kClearSkies[step];
  const double rise = std::clamp(
      (sun.elevation_deg - low.elevation_deg) / (high.elevation_deg - low.elevation_deg), 0.0, 1.0);
  const double light = std::min(eased.weather_light.value, 1.0);
  const double grey = (low.overcast + (high.overcast - low.overcast) * rise) * light * light;
  const Colour cloud{0.93 * grey, 0.96 * grey, grey};
  const double cover = std::min(eased.cloud_cover.value * eased.cloud_cover.value, 1.0);
  const double haze = std::max(1 - eased.visibility_m.value / 500, 0.0);
  const Colour open = mixed(mixed(low.horizon, high.horizon, rise), cloud, 0.9 * cover);
  const Colour fog = mixed(open, cloud, 0.3 + 0.7 * haze);
  const Colour above = mixed(mixed(low.zenith, high.zenith, rise), cloud, cover);
  return {rounded(mixed(above, fog, haze * haze)), rounded(mixed(open, fog, haze)), rounded(fog)};
}

}  // namespace almanac::sky
