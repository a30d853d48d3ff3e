#include "shared/climate/report/yearly.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numbers>

#include "shared/climate/survey/survey.hpp"
#include "shared/sky/queries/sample.hpp"

namespace almanac::climate {
namespace {

constexpr int kPrecipMoments = 2'000;
constexpr double kPrecipBoxes = 3'072;

// Each day's snow follows from the day before, so its cost is in places times days.
constexpr double kSnowPlaceDays = 150'000;
constexpr double kMostSnowBoxes = 1'200;
constexpr double kFewestSnowBoxes = 100;

// Where each zone has one sky, more boxes cost little and sharpen the borders.
constexpr double kBoxesOverZones = 12'288;

std::vector<float> sampled(const sky::Timeline& timeline, GameTime time, const sky::RadarGrid& grid,
                           sky::Field field) {
  std::vector<float> values(grid.size());
  const std::array<sky::Column, 1> columns{{{field, values}}};
  // A world file's area is always one that can be sampled.
  [[maybe_unused]] const auto done = sky::sample(timeline, time, grid, columns);
  assert(done);
  return values;
}

// With values of 0.
cartography::Samples blank_samples(const sky::Timeline& timeline, double boxes) {
  const sky::CompiledSky& rules = timeline.rules_at({});
  if (!rules.varies_by_cell() && static_cast<double>(rules.zone_count()) <= boxes)
    boxes = kBoxesOverZones;
  const sky::Rect& map = rules.map();
  const double aspect = std::max(map.width, map.height) / std::min(map.width, map.height);
  const auto grid =
      cartography::pixels_over(map, static_cast<int>(std::min(boxes, std::sqrt(boxes * aspect))));
  return {grid, std::vector<float>(grid.size()),
          sampled(timeline, {}, grid, sky::Field::kAltitudeM)};
}

Interval after_first_year(const sky::Calendar& calendar, int years) {
  return {calendar.season_starting_in(1, {}).span.start,
          calendar.season_starting_in(1 + years, {}).span.start};
}

}  // namespace

YearlyMap yearly_precipitation(const sky::Timeline& timeline, int most_years) {
  YearlyMap found{blank_samples(timeline, kPrecipBoxes), most_years};
  const Interval span = after_first_year(timeline.calendar(), found.years);
  const GameDuration step = span.length() / kPrecipMoments;
  const auto hours = static_cast<float>(in_hours(step) / found.years);
  for (int moment = 0; moment < kPrecipMoments; ++moment) {
    // The golden ratio keeps the moments from falling on the same few days or hours of each year.
    const double share = std::fmod(moment * std::numbers::phi, 1.0);
    const GameTime time =
        span.start + moment * step + std::chrono::duration_cast<GameDuration>(share * step);
    const auto rates = sampled(timeline, time, found.samples.grid, sky::Field::kPrecipMmPerHour);
    for (std::size_t i = 0; i < rates.size(); ++i) found.samples.values[i] += hours * rates[i];
  }
  return found;
}

YearlyMap share_of_snow_days(const sky::Timeline& timeline, int most_years) {
  const auto days_a_year = static_cast<double>(after_first_year(timeline.calendar(), 1).days());
  const double boxes = std::clamp(kSnowPlaceDays / days_a_year, kFewestSnowBoxes, kMostSnowBoxes);
  const sky::CompiledSky& rules = timeline.rules_at({});
  const double places =
      rules.varies_by_cell()
          ? boxes
          : std::min(boxes, std::max(kFewestSnowBoxes, static_cast<double>(rules.zone_count())));
  YearlyMap found{
      blank_samples(timeline, boxes),
      std::clamp(static_cast<int>(kSnowPlaceDays / days_a_year / places), 1, most_years)};
  const Interval span = after_first_year(timeline.calendar(), found.years);
  for (GameTime noon = span.start + kDay / 2; noon < span.end; noon += kDay) {
    const auto depths = sampled(timeline, noon, found.samples.grid, sky::Field::kSnowDepthCm);
    for (std::size_t i = 0; i < depths.size(); ++i)
      found.samples.values[i] += depths[i] >= kSnowCoverCm ? 1.0F : 0.0F;
  }
  for (float& days : found.samples.values) days /= static_cast<float>(span.days());
  return found;
}

}  // namespace almanac::climate
