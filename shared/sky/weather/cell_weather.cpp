#include "shared/sky/weather/cell_weather.hpp"

namespace almanac::sky {
namespace {

WeatherCode matched(const CompiledSky& rules, const SeasonClimate& climate, WeatherCode picked,
                    Micro celsius) {
  return WeatherCode(
      match_temperature(rules, climate.allows_snow, picked.under(rules.weather()), celsius));
}

WeatherCode at_fringe(Fringe fringe, const CompiledSky& rules, const SeasonClimate& climate,
                      WeatherCode picked) {
  return WeatherCode(at_fringe(fringe, rules.kinds(), climate, picked.under(rules.weather())));
}

}  // namespace

[[gnu::flatten]] void read_along(const FrontPlace& place, const SeasonSpan& season,
                                 std::int64_t first, std::span<WeatherCode> codes,
                                 Fronts::Reader& fields) {
  const CompiledSky& rules = *place.zone.compiled_sky;
  const SeasonClimate& climate = rules.climate(place.zone.microclimate.climate, season.index);
  std::array<simd::Layers, kQuartersPerKnot> sums;
  fields.weather.along(place.cell, first, std::span(sums).first(codes.size()));
  for (std::size_t i = 0; i < codes.size(); ++i) codes[i] = climate.tiers.pick(sums[i]);

  const bool may_linger = may_cold_linger(rules, season, first);
  const Fringe fringe = fringe_of(place.zone.microclimate.wet);
  for (std::int64_t quarter = first; WeatherCode & code : codes) {
    const KindNumber kind = code.kind();
    if (fringe != Fringe()) code = at_fringe(fringe, rules, climate, code);
    if (rules.can_be_matched(code.kind())) {
      code = matched(
          rules, climate, code,
          may_linger
              ? matching_celsius(place, season, kind, quarter, fields)
              : to_celsius(
                    mixed_heat(rules, place.mix, {season, middle_of(quarter)}, place.jitter).sum() +
                        place.zone.local_heat.sum() +
                        chill_of(rules.kinds().of(kind), rules.weather()),
                    rules.weather()));
    }
    ++quarter;
  }
}

CellStepper::CellStepper(const CompiledSky& rules, std::int64_t quarter, int length,
                         std::size_t cells)
    : rules_(rules),
      length_(length),
      chills_(rules.kinds().numbers().size()),
      fields_(*rules.fronts(), cells) {
  for (auto number = std::max<std::int64_t>(0, quarter - length + 1); number <= quarter; ++number) {
    const SeasonSpan season = rules.calendar().season_at(middle_of(number));
    quarters_.push_back({number, season, {rules, {season, middle_of(number)}}});
  }
  for (const KindNumber kind : rules.kinds().numbers())
    chills_[kind.index()] = chill_of(rules.kinds().of(kind), rules.weather());
  if (!rules.relief().varies_by_cell()) return;
  changed_by_.resize(1U << WeatherCode::kBits);
  const auto least = [](int eighths) { return least_with(static_cast<Fringe>(eighths)); };
  for (const KindNumber kind : rules.kinds().numbers()) {
    for (int eighths = 1; eighths < 8; ++eighths) {
      Thresholds& own = changed_by_[WeatherCode(kind, static_cast<unsigned>(eighths)).bits()];
      if (can_dry_up(rules.kinds().of(kind))) own.below = least(1 - eighths);
      if (kind == State::kCloudy) own.from = least(8 - eighths);
    }
  }
}

void CellStepper::advance(std::span<Task> tasks, std::span<const ClimateMix> mixes) {
  const std::int64_t first = quarters_.front().number;
  const std::int64_t last = quarters_.back().number;
  const int most = std::ranges::max(tasks, {}, &Task::behind).behind;
  cells_.resize(tasks.size());
  sums_.resize(tasks.size());
  codes_.resize(tasks.size());
  picked_.resize(tasks.size());
  matched_.resize(tasks.size());
  // The tasks that are further behind are gathered at the front first, and stay there.
  std::size_t count = 0;
  const auto gather = [&](std::int64_t behind) {
    const auto rest = std::ranges::partition(
        tasks.subspan(count), [&](const Task& task) { return task.behind >= behind; });
    for (const std::size_t end = tasks.size() - rest.size(); count < end; ++count)
      cells_[count] = NoiseField::Reader::offset_of(tasks[count].cell);
    return tasks.first(count);
  };
  if (most > length_) {
    const auto fresh = gather(length_ + 1);
    read_jitter(fresh, first / kQuartersPerKnot);
    if (first % kQuartersPerKnot != 0) read_jitter(fresh, first / kQuartersPerKnot + 1);
  }
  for (Quarter& quarter : quarters_) {
    if (last - quarter.number >= most) continue;
    const auto lacking = gather(last - quarter.number + 1);
    if (quarter.number % kQuartersPerKnot == 0)
      read_jitter(lacking, quarter.number / kQuartersPerKnot + 1);
    read_quarter(lacking, quarter, mixes);
  }
}

[[gnu::flatten]] void CellStepper::read_jitter(std::span<Task> tasks, std::int64_t knot) {
  fields_.warmth.across(cells_.data(), rules_.cell_tiles(), knot * kQuartersPerKnot,
                        std::span(sums_).first(tasks.size()));
  for (std::size_t i = 0; i < tasks.size(); ++i)
    tasks[i].jitter = {tasks[i].jitter.after, Fronts::Reader::jitter_of(sums_[i])};
}

void CellStepper::move_fringes(std::span<const Task> tasks, SeasonIndex season) {
  std::size_t count = 0;
  for (std::uint32_t i = 0; i < tasks.size(); ++i) {
    matched_[count] = i;
    const auto [below, from] = changed_by_[codes_[i].bits()];
    const RainFactor wet = tasks[i].microclimate.wet;
    count += static_cast<std::size_t>(wet < below) | static_cast<std::size_t>(wet >= from);
  }
  for (const std::uint32_t i : std::span(matched_).first(count)) {
    const Microclimate local = tasks[i].microclimate;
    codes_[i] =
        at_fringe(fringe_of(local.wet), rules_, rules_.climate(local.climate, season), codes_[i]);
  }
}

[[gnu::flatten]] void CellStepper::read_quarter(std::span<Task> tasks, Quarter& quarter,
                                                std::span<const ClimateMix> mixes) {
  const auto sums = std::span(sums_).first(tasks.size());
  fields_.weather.across(cells_.data(), rules_.cell_tiles(), quarter.number, sums);
  const auto climate_of = [&, season = quarter.season.index](const Task& task) -> auto& {
    return rules_.climate(task.microclimate.climate, season);
  };
  const std::span codes = codes_;
  const std::span picked = picked_;
  for (std::size_t i = 0; i < tasks.size(); ++i) {
    codes[i] = climate_of(tasks[i]).tiers.pick(sums[i]);
    picked[i] = codes[i].kind();
  }
  if (rules_.relief().varies_by_cell()) move_fringes(tasks, quarter.season.index);
  // Those that need matching are listed first, since a branch on it could not be predicted.
  std::size_t count = 0;
  for (std::uint32_t i = 0; i < tasks.size(); ++i) {
    matched_[count] = i;
    count += static_cast<std::size_t>(rules_.can_be_matched(codes[i].kind()));
  }
  const bool may_linger = may_cold_linger(rules_, quarter.season, quarter.number);
  quarter.heats.use(mixes);
  for (const std::uint32_t i : std::span(matched_).first(count)) {
    const Task& task = tasks[i];
    const KindNumber kind = picked[i];
    const Micro celsius =
        may_linger ? matching_celsius({rules_.zone_with(task.zone, task.microclimate), task.cell,
                                       mixes[task.mix], task.jitter},
                                      quarter.season, kind, quarter.number, fields_)
                   : to_celsius(quarter.heats.at(task.mix, task.jitter) + chills_[kind.index()] +
                                    rules_.local_heat_scale().of(task.microclimate).sum(),
                                rules_.weather());
    codes[i] = matched(rules_, climate_of(task), codes[i], celsius);
  }
  const int length = length_;
  for (std::size_t i = 0; i < tasks.size(); ++i) tasks[i].trail.push(codes_[i], length);
}

}  // namespace almanac::sky
