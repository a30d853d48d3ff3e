#include "shared/sky/weather/cell_weather.hpp"

namespace almanac::sky {
namespace {

// quarter() is called only if the temperature matters.
template <class GetQuarter>
WeatherCode fall_of(const FrontPlace& place, const SeasonClimate& climate, const simd::Layers& sums,
                    Fronts::Reader& fields, GetQuarter quarter) {
  const WeatherCode picked = climate.tiers.pick(sums);
  if (!can_be_matched(place.zone, picked.kind())) return picked;
  return WeatherCode(match_temperature(place.zone, climate, picked.under(*place.zone.weather), [&] {
    return matching_celsius(place, quarter(), picked.kind(), fields);
  }));
}

}  // namespace

void read_along(const FrontPlace& place, const SeasonSpan& season, std::int64_t first,
                std::span<WeatherCode> codes, Fronts::Reader& fields) {
  const CompiledSky& rules = *place.zone.compiled_sky;
  const SeasonClimate& climate = rules.climate(rules.climate_of(place.zone.number), season.index);
  std::array<simd::Layers, kQuartersPerKnot> sums;
  fields.weather.along(place.cell, first, std::span(sums).first(codes.size()));
  for (std::size_t i = 0; i < codes.size(); ++i) {
    codes[i] = fall_of(place, climate, sums[i], fields,
                       [&] { return Quarter(season, first + static_cast<std::int64_t>(i)); });
  }
}

CellStepper::CellStepper(const CompiledSky& rules, std::int64_t quarter, int length,
                         std::size_t cells)
    : rules_(rules), last_(quarter), length_(length), fields_(*rules.fronts(), cells) {}

void CellStepper::advance(std::span<Task> tasks) {
  const std::int64_t first = std::max<std::int64_t>(0, last_ - length_ + 1);
  for (const Task& task : tasks) {
    CellProgress& progress = *task.progress;
    if (progress.quarter < first - 1 || progress.quarter > last_)
      progress = {.trail = {progress.trail.stand_in}};
  }
  // The tasks that lack a quarter are gathered at the front, and stay there.
  auto behind = tasks.begin();
  const auto gather = [&](std::int64_t before) {
    behind = std::partition(behind, tasks.end(),
                            [&](const Task& task) { return task.progress->quarter < before; });
    const std::span gathered(tasks.begin(), behind);
    for (const Task& task : gathered.subspan(cells_.size())) cells_.push_back(task.cell);
    sums_.resize(cells_.size());
    return gathered;
  };
  cells_.clear();
  const auto begun = gather(CellProgress::kNotBegun + 1);
  const std::int64_t first_knot = first / kQuartersPerKnot;
  if (first % kQuartersPerKnot != 0) read_jitter(begun, first_knot, &Jitter::before);
  read_jitter(begun, (first + kQuartersPerKnot - 1) / kQuartersPerKnot, &Jitter::after);
  for (std::int64_t quarter = first; quarter <= last_; ++quarter) {
    const auto lacking = gather(quarter);
    if (quarter % kQuartersPerKnot == 0) {
      for (const Task& task : lacking) task.progress->jitter.before = task.progress->jitter.after;
      read_jitter(lacking, quarter / kQuartersPerKnot + 1, &Jitter::after);
    }
    read_quarter(lacking, quarter);
  }
}

void CellStepper::read_jitter(std::span<Task> tasks, std::int64_t knot, std::int32_t Jitter::*side) {
  fields_.warmth.across(cells_, knot * kQuartersPerKnot, sums_);
  for (std::size_t i = 0; i < tasks.size(); ++i)
    tasks[i].progress->jitter.*side = Fronts::Reader::jitter_of(sums_[i]);
}

void CellStepper::read_quarter(std::span<Task> tasks, std::int64_t number) {
  if (tasks.empty()) return;
  const SeasonSpan season = rules_.calendar().season_at(kFirstMoment + number * kQuarter);
  const Quarter quarter(season, number);
  fields_.weather.across(cells_, number, sums_);
  for (std::size_t i = 0; i < tasks.size(); ++i) {
    auto& [last, jitter, trail] = *tasks[i].progress;
    const WeatherCode code =
        fall_of({zones_[trail.stand_in], tasks[i].cell, *tasks[i].mix, jitter},
                rules_.climate(rules_.climate_of(trail.stand_in), season.index), sums_[i], fields_,
                [&]() -> const Quarter& { return quarter; });
    const Trail before = trail;
    std::copy(before.quarters.begin() + 1, before.quarters.end(), trail.quarters.begin());
    trail.quarters[static_cast<std::size_t>(length_ - 1)] = code;
    last = number;
  }
}

}  // namespace almanac::sky
