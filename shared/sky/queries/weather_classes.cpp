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

WeatherClasses::WeatherClasses(const Timeline& timeline, GameTime time, GameDuration look_back,
                               Visit visit)
    : timeline_(timeline),
      rules_(timeline.rules_at(time)),
      time_(time),
      look_back_(look_back),
      span_(RecentWeather::span_of(time, look_back)),
      visit_(std::move(visit)),
      wakes_(timeline.overrides, span_),
      zones_(rules_) {
  for (const ZoneId& id : timeline.overrides.zones_forced_during(span_)) {
    const auto zone = rules_.find(id);
    if (!zone) continue;
    is_forced_.resize(rules_.zone_count());
    is_forced_[raw(zone->number)] = 1;
  }
}

std::span<const std::uint32_t> WeatherClasses::classify(const Sites& sites, const Trails& trails) {
  const std::vector<Trail>& table = trails.table.values();
  while (plain_classes_.size() < table.size())
    plain_classes_.push_back(add(table[plain_classes_.size()], trails.span, ZoneId::all()));
  if (is_forced_.empty() && wakes_.empty()) return trails.numbers;

  classes_.resize(sites.size());
  for (std::size_t i = 0; i < sites.size(); ++i) {
    const std::uint32_t trail = trails.numbers[i];
    const ZoneNumber zone = sites.zones[i];
    if (!wakes_.empty() && wakes_.may_cover(sites.cells[i].centre())) {
      classes_[i] = add(table[trail], trails.span, zones_[zone].id, sites.cells[i].centre());
    } else if (!is_forced_.empty() && is_forced_[raw(zone)] != 0) {
      const std::uint32_t number = forced_trails_({raw(zone), trail});
      if (number == forced_classes_.size())
        forced_classes_.push_back(add(table[trail], trails.span, zones_[zone].id));
      classes_[i] = forced_classes_[number];
    } else {
      classes_[i] = plain_classes_[trail];
    }
  }
  return classes_;
}

std::uint32_t WeatherClasses::add(const Trail& trail, const TrailSpan& span,
                                  const ZoneId& forced_as, std::optional<Position> point) {
  const Zone& zone = zones_[trail.stand_in()];
  NaturalWeather natural(zone, timeline_.cache.get());
  natural.recall(trail, span.length, span.last_quarter);
  Overrides::Cursor forced(timeline_.overrides, forced_as, point, span_.start);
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
