#include "shared/sky/queries/weather_classes.hpp"

#include "shared/sky/timeline/natural_weather.hpp"

namespace almanac::sky {

WeatherClasses::Wakes::Bands::Bands(const std::vector<std::pair<double, double>>& ranges) : bits() {
  start = std::ranges::min(ranges).first;
  const double end = std::ranges::max(ranges, {}, &std::pair<double, double>::second).second;
  per_tile = (kCount - 1) / (end - start);
  for (std::size_t i = 0; i < ranges.size(); ++i) {
    const auto last = static_cast<std::size_t>(place_of(ranges[i].second));
    for (auto band = static_cast<std::size_t>(place_of(ranges[i].first)); band <= last; ++band)
      bits[band] |= std::uint64_t{1} << i % 64;
  }
}

WeatherClasses::Wakes::Wakes(const Overrides& overrides, Interval span) {
  std::vector<std::pair<double, double>> across;
  std::vector<std::pair<double, double>> down;
  for (const Traveller* traveller : overrides.travellers_during(span)) {
    const auto& [segment, route] = *traveller;
    const GameTime start = segment.span.start;
    const Position from = centre_at(route, start, std::max(start, span.start));
    const Position to = centre_at(route, start, span.end);
    const double reach = route.radius.value() + 1;
    across.emplace_back(std::min(from.x, to.x) - reach, std::max(from.x, to.x) + reach);
    down.emplace_back(std::min(from.y, to.y) - reach, std::max(from.y, to.y) + reach);
  }
  empty_ = across.empty();
  if (empty_) return;
  across_ = Bands(across);
  down_ = Bands(down);
}

WeatherClasses::WeatherClasses(const CompiledSky& rules, const Overrides& overrides,
                               TimelineCache& cache, GameTime time, GameDuration look_back,
                               Visit visit)
    : rules_(rules),
      overrides_(overrides),
      cache_(cache),
      time_(time),
      look_back_(look_back),
      span_(RecentWeather::span_of(time, look_back)),
      visit_(std::move(visit)),
      wakes_(overrides, span_) {
  if (rules.fronts() == nullptr) is_apart_.assign(rules.zone_count(), 1);
  const auto set_apart = [&](std::optional<ZoneNumber> zone) {
    if (!zone) return;
    is_apart_.resize(rules.zone_count());
    is_apart_[raw(*zone)] = 1;
  };
  for (const ZoneId& id : overrides.zones_forced_during(span_))
    set_apart(rules.zone_list().find(id));
  for (const EventWeather::Event& event : rules.event_weather().events()) set_apart(event.zone);
}

Microclimate WeatherClasses::essence_of(Microclimate local) const {
  if (rules_.fronts() != nullptr) return {local.climate};
  local.wet = least_with(fringe_of(local.wet));
  return local;
}

std::span<const std::uint32_t> WeatherClasses::classify(const Sites& sites, const Trails& trails) {
  const std::vector<Trail>& table = trails.table.values();
  // These come first, so that where no site is apart a trail's number is that of its class.
  while (rules_.fronts() != nullptr && plain_classes_.size() < table.size()) {
    const Trail& trail = table[plain_classes_.size()];
    plain_classes_.push_back(add(rules_.zone_with(rules_.zone_without_events(), {trail.climate()}),
                                 trail, trails.span, ZoneId::all()));
  }
  if (is_apart_.empty() && wakes_.empty()) return trails.numbers;

  classes_.resize(sites.size());
  for (std::size_t i = 0; i < sites.size(); ++i) {
    const std::uint32_t trail = trails.numbers[i];
    const ZoneNumber number = sites.zones[i];
    const auto add_own = [&](std::optional<Position> point) {
      const Zone zone = rules_.zone_with(number, essence_of(sites.microclimates[i]));
      return add(zone, table[trail], trails.span, zone.id, point);
    };
    if (!wakes_.empty() && wakes_.may_cover(sites.cells[i].centre())) {
      classes_[i] = add_own(sites.cells[i].centre());
    } else if (!is_apart_.empty() && is_apart_[raw(number)] != 0) {
      const std::uint32_t known =
          zone_trails_({raw(number), trail, essence_of(sites.microclimates[i])});
      if (known == zone_classes_.size()) zone_classes_.push_back(add_own({}));
      classes_[i] = zone_classes_[known];
    } else {
      classes_[i] = plain_classes_[trail];
    }
  }
  return classes_;
}

std::uint32_t WeatherClasses::add(const Zone& zone, const Trail& trail, const TrailSpan& span,
                                  const ZoneId& forced_as, std::optional<Position> point) {
  NaturalWeather natural(zone, &cache_);
  natural.recall(trail, span.length, span.last_quarter);
  Overrides::Cursor forced(overrides_, forced_as, point, span_.start);
  std::vector<Spell> pieces;
  pieces.reserve(4);
  walk(forced, rules_.kinds(), natural, span_, [&](Spell&& piece) {
    pieces.push_back(std::move(piece));
    return true;
  });
  visit_(zone, RecentWeather(time_, look_back_, std::move(pieces)));
  return count_++;
}

}  // namespace almanac::sky
