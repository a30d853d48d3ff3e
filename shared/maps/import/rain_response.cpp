#include "shared/maps/import/rain_response.hpp"

#include <algorithm>
#include <cmath>

#include "shared/maps/import/world_draft.hpp"
#include "shared/sky/queries/sample.hpp"

namespace almanac::maps {
namespace {

constexpr int kRainSteps = 41;
constexpr double kMostRain = 25;

// The moments are far enough apart to have different weather, and come at every hour of the day.
constexpr int kMoments = 2'880;
constexpr GameDuration kBetweenMoments = 47 * kHour;

// A strip of tiles, each wetter than the last, under fronts so wide that all have the same weather.
config::Settings strip_world(const std::string& weather, const sky::Raster& ramp) {
  WorldDraft strip;
  strip.set_picture(sky::Layer::kRain, ramp);
  return or_throw(read_draft(
      fmt::format(
          "[map]\narea = [0, 0, {}, 1]\nrain = \"rain.png\"\nrain_range = [0, {}]\n"
          "[weather]\n{}\n"
          "[weather.fronts]\nsize_tiles = 100000\nspeed_tiles_per_hour = 6000\ncell_tiles = 1\n"
          "[biomes.any]\n",
          ramp.width, kMostRain, weather),
      strip.map));
}

}  // namespace

RainResponse::RainResponse(const std::string& weather) {
  sky::Raster ramp{kRainSteps, 1, UINT16_MAX};
  for (int step = 0; step < kRainSteps; ++step) {
    const double share = step / (kRainSteps - 1.);
    ramp.values.push_back(static_cast<std::uint16_t>(share * share * ramp.white));
    years_.push_back({kMostRain * ramp.values.back() / ramp.white});
  }
  const config::Settings settings = strip_world(weather, ramp);
  const auto timeline = sky::Timeline::natural(Seed{1}, settings.clock.calendar, settings.sky);
  const double hours_a_year = 24. * settings.clock.calendar.year_span(kFirstMoment).days();
  std::array<float, kRainSteps> mm_per_hour{};
  std::array<float, kRainSteps> celsius{};
  const std::array columns{sky::Column{sky::Field::kPrecipMmPerHour, mm_per_hour},
                           sky::Column{sky::Field::kTemperatureC, celsius}};
  for (int moment = 0; moment < kMoments; ++moment) {
    or_throw(sky::sample(timeline, kFirstMoment + moment * kBetweenMoments,
                         sky::RadarGrid{settings.sky.map, kRainSteps, 1}, columns));
    for (std::size_t step = 0; step < years_.size(); ++step) {
      years_[step].precip_mm += mm_per_hour[step] * hours_a_year / kMoments;
      years_[step].mean_c += double{celsius[step]} / kMoments;
    }
  }
}

RainResponse::Year RainResponse::year_with(double precip_mm) const {
  const auto wetter =
      std::ranges::find_if(years_, [&](const Year& year) { return year.precip_mm >= precip_mm; });
  if (wetter == years_.begin()) return years_.front();
  if (wetter == years_.end()) return years_.back();
  const Year& drier = wetter[-1];
  const double share = (precip_mm - drier.precip_mm) / (wetter->precip_mm - drier.precip_mm);
  return {std::lerp(drier.rain, wetter->rain, share), precip_mm,
          std::lerp(drier.mean_c, wetter->mean_c, share)};
}

}  // namespace almanac::maps
