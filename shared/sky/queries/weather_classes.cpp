#include "shared/sky/queries/weather_classes.hpp"

#include "shared/sky/timeline/natural_weather.hpp"
#include "shared/sky/timeline/storms.hpp"

namespace almanac::sky {
namespace {

std::vector<Rect> areas_travelled(const Overrides& overrides, Interval span) {
  std::vector<Rect> areas;
  for (const Traveller* traveller : overrides.travellers_during(span)) {
    const auto& [segment, route] = *traveller;
    if (segment.storm) continue;
    const GameTime start = segment.span.start;
    const Position from = centre_at(route, start, std::max(start, span.start));
    const Position to = centre_at(route, start, span.end);
    const double reach = route.radius.value() + 1;
    areas.push_back({std::min(from.x, to.x) - reach, std::min(from.y, to.y) - reach,
                     std::abs(to.x - from.x) + 2 * reach, std::abs(to.y - from.y) + 2 * reach});
  }
  return areas;
}

std::vector<Rect> areas_reached(const StormList& storms, Interval span) {
  std::vector<Rect> areas;
  areas.reserve(storms.size());
  for (const auto& storm : storms) areas.push_back(storm->reach_during(span));
  return areas;
}

// The parts of one storm that a point is under in turn, as one number, and whether it is always
// under one.
std::pair<std::uint64_t, bool> covers_over(Position point, std::span<const Storm::Cloud> clouds) {
  std::pair<std::uint64_t, bool> covers{0, true};
  for (const Storm::Cloud& cloud : clouds) {
    const StormPart cover = cloud.over(point);
    covers = {covers.first * 11 + raw(cover), covers.second && cover != StormPart::kOutside};
  }
  return covers;
}

}  // namespace

WeatherClasses::Wakes::Bands::Bands(
    const std::vector<std::pair<std::int32_t, std::int32_t>>& ranges)
    : start(static_cast<std::uint32_t>(std::ranges::min(ranges).first)) {
  for (const auto& [first, last] : ranges) {
    while (band_of(last) >= kCount) ++shift;
  }
  for (std::size_t i = 0; i < ranges.size(); ++i) {
    for (auto band = band_of(ranges[i].first); band <= band_of(ranges[i].second); ++band)
      bits[band] |= std::uint64_t{1} << i % 64;
  }
}

WeatherClasses::Wakes::Wakes(const std::vector<Rect>& areas, int cell_tiles)
    : empty_(areas.empty()) {
  if (empty_) return;
  std::vector<std::pair<std::int32_t, std::int32_t>> across;
  std::vector<std::pair<std::int32_t, std::int32_t>> down;
  for (const auto& [x, y, width, height] : areas) {
    const Cell least = Cell::at({x, y}, cell_tiles);
    const Cell most = Cell::at({x + width, y + height}, cell_tiles);
    across.emplace_back(least.column, most.column);
    down.emplace_back(least.row, most.row);
  }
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
      wakes_(areas_travelled(overrides, span_), rules.cell_tiles()),
      storms_(storms_during(rules, overrides, cache, span_)),
      storm_wakes_(areas_reached(storms_, span_), rules.cell_tiles()) {
  for (const auto& storm : storms_) {
    auto& clouds = clouds_.emplace_back();
    const GameTime end = std::min(span_.end, storm->span().end);
    for (GameTime at = std::max(span_.start, storm->span().start); at < end;
         at = next_whole(at, storm->step()))
      clouds.emplace_back(*storm, at);
  }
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
  const bool are_plain = is_apart_.empty() && wakes_.empty();
  if (are_plain && storms_.empty()) return trails.numbers;

  classes_.resize(sites.size());
  if (are_plain) {
    std::ranges::transform(trails.numbers, classes_.begin(),
                           [plain = plain_classes_.data()](auto trail) { return plain[trail]; });
  }
  for (std::size_t i = 0; !are_plain && i < sites.size(); ++i) {
    const std::uint32_t trail = trails.numbers[i];
    const ZoneNumber number = sites.zones[i];
    if (!wakes_.empty() && wakes_.near(sites.cells[i]) != 0) {
      classes_[i] = add_own(sites, trails, i, sites.cells[i].centre());
    } else if (!is_apart_.empty() && is_apart_[raw(number)] != 0) {
      const std::uint32_t known =
          zone_trails_({raw(number), trail, essence_of(sites.microclimates[i])});
      if (known == zone_classes_.size()) zone_classes_.push_back(add_own(sites, trails, i, {}));
      classes_[i] = zone_classes_[known];
    } else {
      classes_[i] = plain_classes_[trail];
    }
  }
  if (!storms_.empty()) add_storms(sites, trails);
  return classes_;
}

std::uint32_t WeatherClasses::add_own(const Sites& sites, const Trails& trails, std::size_t site,
                                      std::optional<Position> point) {
  const Zone zone = rules_.zone_with(sites.zones[site], essence_of(sites.microclimates[site]));
  return add(zone, trails.table.values()[trails.numbers[site]], trails.span, zone.id, point);
}

void WeatherClasses::add_storms(const Sites& sites, const Trails& trails) {
  // Those that are near one are listed first, since a branch on it could not be predicted.
  near_storms_.resize(sites.size());
  std::uint32_t* next = near_storms_.data();
  const Wakes wakes = storm_wakes_;  // a member would be read again after each store
  for (std::uint32_t i = 0; const Cell& cell : sites.cells) {
    *next = i++;
    next += static_cast<int>(wakes.near(cell) != 0);
  }
  for (const std::uint32_t i : std::span(near_storms_.data(), next)) {
    if (!wakes_.empty() && wakes_.near(sites.cells[i]) != 0) continue;
    const Position point = sites.cells[i].centre();
    const std::uint64_t near = storm_wakes_.near(sites.cells[i]);
    StormTrail key{classes_[i], 0};
    for (std::size_t number = 0; number < storms_.size(); ++number) {
      if ((near >> number % 64 & 1U) == 0) continue;
      const auto [covers, is_always_under] = covers_over(point, clouds_[number]);
      const Interval life = storms_[number]->span();
      const bool hides_all = is_always_under && life.start <= span_.start && life.end >= span_.end;
      if (covers != 0) key.covers = hash_in(key.covers + (std::uint64_t{number} << 32U), covers);
      // Where nothing of the fronts shows, only the climate sets cells apart.
      if (hides_all && (is_apart_.empty() || is_apart_[raw(sites.zones[i])] == 0))
        key.beneath = ~std::uint64_t{raw(sites.microclimates[i].climate)};
    }
    if (key.covers == 0) continue;
    const std::uint32_t known = storm_trails_(key);
    if (known == storm_classes_.size()) storm_classes_.push_back(add_own(sites, trails, i, point));
    classes_[i] = storm_classes_[known];
  }
}

std::uint32_t WeatherClasses::add(const Zone& zone, const Trail& trail, const TrailSpan& span,
                                  const ZoneId& forced_as, std::optional<Position> point) {
  NaturalWeather natural(zone, &cache_);
  natural.recall(trail, span.length, span.last_quarter);
  natural.read_storms_at(point);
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
