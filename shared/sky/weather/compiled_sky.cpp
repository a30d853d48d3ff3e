#include "shared/sky/weather/compiled_sky.hpp"

#include <atomic>

namespace almanac::sky {
namespace {

// A zone's fixed point is the first of a grid of this many points each way that lies in it.
constexpr int kPointsAcross = 9;

// The grid's columns and rows, by distance from its middle, then from north to south and west to
// east.
constexpr auto kPointsInOrder = [] {
  std::array<std::array<int, 3>, std::size_t{kPointsAcross} * kPointsAcross> points{};
  for (int i = 0; auto& point : points) {
    const int east = i % kPointsAcross - kPointsAcross / 2;
    const int south = i++ / kPointsAcross - kPointsAcross / 2;
    point = {east * east + south * south, south, east};
  }
  std::sort(points.begin(), points.end());
  return points;
}();

std::uint64_t next_serial() {
  static std::atomic<std::uint64_t> last = 0;
  return ++last;
}

}  // namespace

CompiledSky::CompiledSky(Seed seed, Calendar calendar, const SkyConfig& rules, ZoneList zones)
    : serial_(next_serial()),
      seed_(seed),
      calendar_(std::move(calendar)),
      weather_(rules.weather),
      biomes_(rules.biomes),
      zones_(std::move(zones)),
      kinds_(weather_),
      event_rules_(rules.event_weather),
      event_weather_(seed, calendar_, rules, kinds_, zones_),
      fronts_(weather_.fronts ? std::optional(Fronts(seed, weather_)) : std::nullopt),
      map_(rules.map),
      point_choices_(zones_.size()),
      unzoned_{{.id = ZoneId::unzoned().key(), .biome = weather_.default_biome_id},
               ZoneId::unzoned(),
               KeyedHash(seed, ZoneId::unzoned().key()),
               0},
      unzoned_climates_(&resolve(weather_.default_biome_id)),
      base_climates_(zones_.base()->biomes().size()),
      own_climates_(zones_.own().biomes().size()) {
  for (const EventWeather::Event& event : event_weather_.events())
    cold_kinds_.is_brought |= is_colder_than_snow(event.kind);
  for (auto number = ZoneNumber{1}; raw(number) < zones_.size(); number = successor(number)) {
    const auto [row, is_own] = zones_[number];
    const Climates*& climates = (is_own ? own_climates_ : base_climates_)[row.biome];
    if (climates == nullptr) climates = &resolve(row.rules.biome);
  }
  for (const KindNumber kind : kinds_.numbers()) {
    const Traits& traits = kinds_.of(kind).traits();
    is_matched_[kind.index()] = weather_.match_temperature && (traits.melts || traits.freezes);
  }
  find_likenesses();
  if (const auto extent = zones_.extent()) {
    const double reach = weather_.fronts.value_or(FrontRules()).border_tiles + cell_tiles() + 1;
    const auto [least, most] = *extent;
    near_zones_ = {Cell::at({least.x - reach, least.y - reach}, cell_tiles()),
                   Cell::at({most.x + reach, most.y + reach}, cell_tiles())};
  }
}

void CompiledSky::find_likenesses() {
  std::vector<bool> is_unique(zone_count(), !fronts_);
  for (const EventWeather::Event& event : event_weather_.events()) {
    if (event.zone) is_unique[raw(*event.zone)] = true;
  }
  std::map<std::pair<const Climates*, bool>, ClimateNumber> numbers;
  std::vector<std::optional<ZoneNumber>> stand_ins;  // by climate
  likenesses_.reserve(zone_count());
  for (ZoneNumber number{}; raw(number) < zone_count(); number = successor(number)) {
    const auto [row, climates] = row_of(number);
    const double latitude = row.rules.latitude.value_or(weather_.latitude);
    const auto [slot, is_new] =
        numbers.try_emplace({&climates, latitude < 0}, static_cast<ClimateNumber>(numbers.size()));
    if (is_new) {
      stand_ins.emplace_back();
      for (const SeasonIndex season : calendar_.season_indexes())
        season_climates_.push_back(&climates[calendar_.local_season(season, latitude)]);
    }
    auto& first = stand_ins[raw(slot->second)];
    if (!first && !is_unique[raw(number)]) first = number;
    likenesses_.push_back({slot->second, is_unique[raw(number)] ? number : *first});
  }
}

std::pair<const ZoneTable::Row&, const CompiledSky::Climates&> CompiledSky::row_of(
    ZoneNumber number) const {
  if (number == ZoneNumber::kUnzoned) return {unzoned_, *unzoned_climates_};
  const auto [row, is_own] = zones_[number];
  return {row, *(is_own ? own_climates_ : base_climates_)[row.biome]};
}

Zone CompiledSky::zone(ZoneNumber number) const {
  const auto [row, climates] = row_of(number);
  return {.id = row.id,
          .number = number,
          .rules = &row.rules,
          .weather = &weather_,
          .climates = &climates,
          .kinds = &kinds_,
          .event_weather = &event_weather_,
          .calendar = &calendar_,
          .chain_cache = chain_cache_.get(),
          .latitude_deg = row.rules.latitude.value_or(weather_.latitude),
          .hash = row.hash,
          .compiled_sky = this,
          .fronts = fronts()};
}

std::vector<Zone> CompiledSky::zones() const {
  std::vector<Zone> all;
  all.reserve(zone_count());
  while (all.size() < zone_count()) all.push_back(zone(static_cast<ZoneNumber>(all.size())));
  return all;
}

std::optional<Zone> CompiledSky::find(const ZoneId& id) const {
  auto found = find_by_any_id(id);
  if (found && found->id != id) found.reset();
  return found;
}

std::optional<Zone> CompiledSky::find(const ResolvedPlace& place) const {
  if (!place.zone) return zone_at(place.position.value_or(Position()));
  auto found = find(*place.zone);
  if (found) found->position = place.position;
  return found;
}

Position CompiledSky::fixed_point(const Zone& zone) const {
  const Rect area = zone.number == ZoneNumber::kUnzoned ? map_ : bounds(zone.rules->shape);
  const auto point_at = [&](const std::array<int, 3>& place) {
    const auto part = [](double length, int step) {
      return length * (kPointsAcross + 2 * step) / (2 * kPointsAcross);
    };
    return Position{area.x + part(area.width, place[2]), area.y + part(area.height, place[1])};
  };
  auto& choice = point_choices_[raw(zone.number)];
  if (choice == 0) {
    const auto found = std::ranges::find_if(kPointsInOrder, [&](const auto& place) {
      return zones_.is_at(zone.number, point_at(place));
    });
    choice = static_cast<std::uint8_t>(
        found == kPointsInOrder.end() ? 1 : 1 + found - kPointsInOrder.begin());
  }
  return point_at(kPointsInOrder[choice - 1U]);
}

Result<Zone> CompiledSky::find_typed(std::string_view typed) const {
  if (auto found = try_typed(typed)) return std::move(*found);
  return zones_.unknown(typed);
}

const CompiledSky::Climates& CompiledSky::resolve(const std::string& biome) {
  const auto [slot, is_new] = climates_.try_emplace(biome);
  if (!is_new) return slot->second;
  slot->second.values.resize(calendar_.seasons().size());
  for (const SeasonIndex season : calendar_.season_indexes()) {
    const auto& climate = slot->second[season] =
        resolve_climate(weather_, kinds_, biomes_.at(biome), season);
    for (const KindNumber kind : kinds_.numbers())
      cold_kinds_.is_rolled |= climate.can_roll(kind) && is_colder_than_snow(kinds_.of(kind));
    if (!chain_cache_ && climate.chained.size() > ChainCache::kFewKinds)
      chain_cache_ = std::make_unique<ChainCache>();
  }
  return slot->second;
}

}  // namespace almanac::sky
