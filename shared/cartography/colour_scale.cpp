#include "shared/cartography/colour_scale.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace almanac::cartography {
namespace {

using Stop = ColourScale::Stop;

constexpr auto kTemperatureStops = std::to_array<Stop>({{-30, {241, 220, 245}},
                                                        {-20, {166, 120, 207}},
                                                        {-10, {82, 119, 214}},
                                                        {-5, {95, 176, 234}},
                                                        {0, {196, 240, 242}},
                                                        {5, {98, 194, 150}},
                                                        {10, {179, 217, 106}},
                                                        {15, {247, 228, 99}},
                                                        {20, {247, 172, 72}},
                                                        {30, {221, 75, 57}},
                                                        {40, {134, 25, 63}}});
constexpr auto kSnowStops = std::to_array<Stop>({{1, {255, 255, 255}},
                                                 {10, {243, 249, 255}},
                                                 {25, {228, 241, 254}},
                                                 {50, {210, 231, 252}},
                                                 {100, {188, 218, 249}},
                                                 {200, {163, 200, 245}}});
constexpr auto kWindStops = std::to_array<Stop>({{0, {230, 242, 238}},
                                                 {2.5, {180, 226, 208}},
                                                 {5, {111, 199, 189}},
                                                 {10, {242, 220, 107}},
                                                 {15, {240, 149, 80}},
                                                 {20, {209, 72, 107}},
                                                 {25, {128, 64, 168}}});
constexpr auto kPrecipStops = std::to_array<Stop>({{0, {217, 169, 98}},
                                                   {100, {239, 217, 160}},
                                                   {250, {227, 237, 176}},
                                                   {500, {150, 211, 164}},
                                                   {1000, {72, 174, 187}},
                                                   {2000, {47, 108, 179}},
                                                   {4000, {71, 48, 140}}});
constexpr auto kSnowDayStops = std::to_array<Stop>({{0, {169, 189, 140}},
                                                    {0.1, {127, 184, 173}},
                                                    {0.25, {95, 159, 208}},
                                                    {0.5, {143, 159, 224}},
                                                    {0.75, {211, 205, 242}},
                                                    {1, {255, 255, 255}}});

}  // namespace

constexpr ColourScale kTemperatureC{"Temperature, °C", kTemperatureStops};
constexpr ColourScale kSnowDepthCm{"Lying snow, cm", kSnowStops};
constexpr ColourScale kWindMps{"Wind, m/s", kWindStops};
constexpr ColourScale kYearlyPrecipMm{"Rain and snow in a year, in mm of water", kPrecipStops};
constexpr ColourScale kShareOfDaysWithSnow{"Days in a year with snow on the ground", kSnowDayStops};

Rgb mix(Rgb from, Rgb to, double share) {
  const auto blend = [&](std::uint8_t one, std::uint8_t other) {
    return static_cast<std::uint8_t>(
        std::lround(std::lerp(one, other, std::clamp(share, 0.0, 1.0))));
  };
  return {blend(from.red, to.red), blend(from.green, to.green), blend(from.blue, to.blue)};
}

Rgb ColourScale::colour_at(double value) const {
  const auto next =
      std::ranges::lower_bound(stops.begin() + 1, stops.end() - 1, value, {}, &Stop::value);
  const Stop& last = *std::prev(next);
  return mix(last.colour, next->colour, (value - last.value) / (next->value - last.value));
}

}  // namespace almanac::cartography
