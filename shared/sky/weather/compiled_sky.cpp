#include "shared/sky/weather/compiled_sky.hpp"

#include <atomic>
#include "shared/base/text/unicode.hpp"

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

Micro in_heat(Micro degrees, const WeatherRules& weather) {
  return degrees.scaled(Micro::kPerUnit, weather.degrees_per_heat.millionths());
}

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
      zones_(std::move(zones).painted(rules.map_rules.layers[Layer::kZones].picture, rules.map)),
      kinds_(weather_),
      event_rules_(rules.event_weather),
      event_weather_(seed, calendar_, rules, kinds_, zones_),
      fronts_(weather_.fronts ? std::optional(Fronts(seed, weather_)) : std::nullopt),
      map_(rules.map),
      relief_(rules.map_rules, map_, weather_.wind_from_deg),
      local_heat_scale_{in_heat(Micro() - rules.map_rules.lapse_c_per_km, weather_),
                        in_heat(Micro(1), weather_)},
      point_choices_(zones_.size()),
      unzoned_{{.id = ZoneId::unzoned().key(), .biome = weather_.default_biome_id},
               ZoneId::unzoned(),
               KeyedHash(seed, ZoneId::unzoned().key()),
               0} {
  for (const EventWeather::Event& event : event_weather_.events())
    cold_kinds_.is_brought |= is_colder_than_snow(event.kind);
  resolve_biomes();
  describe_zones();
  for (const KindNumber kind : kinds_.numbers()) {
    const Traits& traits = kinds_.of(kind).traits();
    is_matched_[kind.index()] = weather_.match_temperature && (traits.melts || traits.freezes);
  }
  const auto extent = relief_.varies_by_cell()
                          ? std::array<Position, 2>{{{-kMaxCoordinate, -kMaxCoordinate},
                                                     {kMaxCoordinate, kMaxCoordinate}}}
                          : zones_.extent();
  if (extent) {
    const double reach = weather_.fronts.value_or(FrontRules()).border_tiles + cell_tiles() + 1;
    const auto [least, most] = *extent;
    near_zones_ = {Cell::at({least.x - reach, least.y - reach}, cell_tiles()),
                   Cell::at({most.x + reach, most.y + reach}, cell_tiles())};
  }
  for (const NamedPlace& place : rules.places) places_.emplace(text::fold(place.id), place);
  for (const CycloneRules& cyclones : rules.cyclones) add_cyclones(cyclones);
}

void CompiledSky::add_cyclones(const CycloneRules& rules) {
  const auto kind_of = [&](const std::string& typed) {
    return kinds_.of(or_throw(kinds_.find_typed(typed)));
  };
  std::vector<ZoneNumber> born_in;
  born_in.reserve(rules.born_in.size());
  for (const std::string& id : rules.born_in) born_in.push_back(or_throw(find_typed(id)).number);
  const double latitude =
      zone(born_in.empty() ? ZoneNumber::kUnzoned : born_in.front()).latitude_deg;
  BirthTable births(calendar_, rules.per_season, latitude);
  if (births.empty()) return;
  const std::string label = rules.label.value_or(text::capitalize(spaced(rules.id)));
  std::vector<SharedValue<std::string>> names;
  names.reserve(rules.names.size());
  for (const std::string& name : rules.names) names.emplace_back(fmt::format("{} {}", label, name));
  if (names.empty()) names.emplace_back(label);
  cyclones_.push_back({rules, KeyedHash(seed_, text::ascii_lower(rules.id)), kind_of(rules.kind),
                       std::move(born_in),
                       rules.born_under ? std::optional(kind_of(*rules.born_under)) : std::nullopt,
                       std::move(births), std::move(names)});
}

const NamedPlace* CompiledSky::find_place(std::string_view typed) const {
  if (places_.empty()) return nullptr;
  const auto found = places_.find(text::fold(text::trim(typed)));
  return found == places_.end() ? nullptr : &found->second;
}

// A position may name any biome, so those that no zone has are resolved too.
void CompiledSky::resolve_biomes() {
  climates_.reserve(biomes_.size());
  for (const auto& [id, biome] : biomes_) {
    biome_ids_.emplace_back(id);
    Climates& climates = climates_.emplace_back();
    climates.values.resize(season_count_);
    for (const SeasonIndex season : calendar_.season_indexes()) {
      const auto& climate = climates[season] = resolve_climate(weather_, kinds_, biome, season);
      for (const KindNumber kind : kinds_.numbers())
        cold_kinds_.is_rolled |= climate.can_roll(kind) && is_colder_than_snow(kinds_.of(kind));
      if (!chain_cache_ && climate.chained.size() > ChainCache::kFewKinds)
        chain_cache_ = std::make_unique<ChainCache>();
    }
    for (const double latitude : {1, -1}) {
      for (const SeasonIndex season : calendar_.season_indexes())
        season_climates_.push_back(&climates[calendar_.local_season(season, latitude)]);
    }
  }
}

void CompiledSky::describe_zones() {
  const auto index_of = [&](const std::string& id) {
    const auto* biome = find_biome(id);
    return biome == nullptr ? SIZE_MAX : static_cast<std::size_t>(biome - biome_ids_.data());
  };
  std::array<std::vector<std::size_t>, 2> indexes;  // by the base's index of a biome, and its own
  for (const std::string& id : zones_.base()->biomes()) indexes[0].push_back(index_of(id));
  for (const std::string& id : zones_.own().biomes()) indexes[1].push_back(index_of(id));
  const auto add = [&](const ZoneRules& zone, std::size_t biome) {
    if (biome == SIZE_MAX) throw std::out_of_range("no biome is called " + zone.biome);
    zone_climates_.push_back(climate_in(biome, zone.latitude.value_or(weather_.latitude) < 0));
  };
  zone_climates_.reserve(zone_count());
  add(unzoned_.rules, index_of(unzoned_.rules.biome));
  for (auto number = ZoneNumber{1}; raw(number) < zone_count(); number = successor(number)) {
    const auto [row, is_own] = zones_[number];
    add(row.rules, indexes[is_own ? 1 : 0][row.biome]);
  }
  has_own_events_.resize(zone_count());
  for (const EventWeather::Event& event : event_weather_.events()) {
    if (event.zone) has_own_events_[raw(*event.zone)] = 1;
  }
  if (const auto plain = std::ranges::find(has_own_events_, 0); plain != has_own_events_.end())
    zone_without_events_ = static_cast<ZoneNumber>(plain - has_own_events_.begin());
}

const SharedValue<std::string>* CompiledSky::find_biome(std::string_view typed) const {
  const auto id_of = [](const SharedValue<std::string>& id) { return std::string_view(*id); };
  auto found = std::ranges::lower_bound(biome_ids_, typed, {}, id_of);
  if (found == biome_ids_.end() || **found != typed) {
    found = std::ranges::find(biome_ids_, text::fold(text::trim(typed)),
                              [](const auto& id) { return text::fold(*id); });
  }
  return found == biome_ids_.end() ? nullptr : &*found;
}

void CompiledSky::prepare() const {
  relief_.microclimate_at({map_.x, map_.y});
  if (const Painting* painting = zones_.painting()) painting->prepare();
}

double CompiledSky::latitude_of(ZoneNumber zone, double y) const {
  const auto& own = row_of(zone).rules.latitude;
  return own ? *own : relief_.latitude_at(y).value_or(weather_.latitude);
}

Zone CompiledSky::zone_with(ZoneNumber number, Microclimate microclimate) const {
  const ZoneTable::Row& row = row_of(number);
  const bool is_own_climate = microclimate.climate == zone_climates_[raw(number)];
  return {.id = row.id,
          .number = number,
          .rules = &row.rules,
          .weather = &weather_,
          .climates = &climates_[raw(microclimate.climate) / 2U],
          .kinds = &kinds_,
          .event_weather = &event_weather_,
          .calendar = &calendar_,
          .chain_cache = is_own_climate ? chain_cache_.get() : nullptr,
          .latitude_deg = is_southern(microclimate.climate) ? -1.0 : 1.0,
          .hash = row.hash,
          .compiled_sky = this,
          .fronts = fronts(),
          .microclimate = microclimate,
          .local_heat = local_heat_scale_.of(microclimate)};
}

Zone CompiledSky::zone(ZoneNumber number, std::optional<Position> position,
                       PlaceDetails details) const {
  Microclimate local;
  Position centre;
  if (relief_.varies_by_cell()) {
    centre = Cell::at(position ? *position : fixed_point(number), cell_tiles()).centre();
    local = relief_.microclimate_at(centre);
  }
  local.climate = climate_of(number, centre.y);
  local.altitude = details.altitude.value_or(local.altitude);
  const auto* biome = details.biome ? find_biome(*details.biome) : nullptr;
  if (biome != nullptr) local.climate = climate_of(biome, local.climate);
  Zone found = zone_with(number, local);
  found.latitude_deg = latitude_of(number, centre.y);
  found.position = position;
  found.details = std::move(details);
  found.names_biome = biome != nullptr;
  return found;
}

std::vector<Zone> CompiledSky::zones() const {
  std::vector<Zone> all;
  all.reserve(zone_count());
  while (all.size() < zone_count()) all.push_back(zone(static_cast<ZoneNumber>(all.size())));
  return all;
}

std::optional<Zone> CompiledSky::find(const ZoneId& id) const { return find(ResolvedPlace(id)); }

std::optional<Zone> CompiledSky::find(const ResolvedPlace& place) const {
  if (!place.zone) return zone_at(place.position.value_or(Position()), place.details);
  const auto number = zones_.find(*place.zone);
  if (!number || row_of(*number).id != *place.zone) return std::nullopt;
  return zone(*number, place.position, place.details);
}

std::optional<Painting::Footprint> CompiledSky::footprint_of(ZoneNumber zone) const {
  const auto& colour = row_of(zone).rules.colour;
  const Painting* painting = zones_.painting();
  return colour && painting != nullptr ? painting->footprint_of(*colour) : std::nullopt;
}

Rect CompiledSky::bounds_of(ZoneNumber zone) const {
  if (const auto painted = footprint_of(zone)) return painted->bounds;
  const Rect shaped = bounds(row_of(zone).rules.shape);
  return shaped.empty() ? map_ : shaped;
}

Position CompiledSky::fixed_point(ZoneNumber zone) const {
  const Rect area = bounds_of(zone);
  const auto point_at = [&](const std::array<int, 3>& place) {
    const auto part = [](double length, int step) {
      return length * (kPointsAcross + 2 * step) / (2 * kPointsAcross);
    };
    return Position{area.x + part(area.width, place[2]), area.y + part(area.height, place[1])};
  };
  auto& choice = point_choices_[raw(zone)];
  if (choice == 0) {
    const auto found = std::ranges::find_if(
        kPointsInOrder, [&](const auto& place) { return zones_.is_at(zone, point_at(place)); });
    choice = static_cast<std::uint8_t>(1 + found - kPointsInOrder.begin());
  }
  if (choice <= kPointsInOrder.size()) return point_at(kPointsInOrder[choice - 1U]);
  const auto painted = footprint_of(zone);
  return painted ? painted->first_pixel : point_at(kPointsInOrder.front());
}

Result<Zone> CompiledSky::find_typed(std::string_view typed) const {
  if (auto found = try_typed(typed)) return std::move(*found);
  if (const NamedPlace* place = find_place(typed))
    return refuse(Reason::kUnknownZone, "{} is a place, and this needs a zone; it lies in {}",
                  text::quote(place->id), text::quote(zone_at(place->pos).written_id()));
  std::vector<std::string> ids;
  ids.reserve(places_.size());
  for (const auto& [folded, place] : places_) ids.push_back(place.id);
  return zones_.unknown(typed, ids);
}

}  // namespace almanac::sky
