// One revision of a world's rules, ready to query. Immutable, so any thread may read it.
#pragma once

#include <atomic>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/base/refusal/refusal.hpp"
#include "shared/sky/kinds/sky_config.hpp"
#include "shared/sky/math/keyed_hash.hpp"
#include "shared/sky/time/time.hpp"
#include "shared/sky/weather/birth_table.hpp"
#include "shared/sky/weather/chain_cache.hpp"
#include "shared/sky/weather/climate.hpp"
#include "shared/sky/weather/event_weather.hpp"
#include "shared/sky/weather/fronts.hpp"
#include "shared/sky/weather/relief.hpp"
#include "shared/sky/zones/zone_list.hpp"

namespace almanac::sky {

// One season of one year, as a zone has it.
struct ZoneSeason {
  SeasonIndex index{};  // the local one
  Interval span;
  const SeasonClimate* climate = nullptr;
};

class CompiledSky;

// A zone and a place in it, with everything that the natural weather there depends on. It is cheap
// to copy, and points into its CompiledSky, which must outlive it.
struct Zone {
  ZoneId id;  // from its first id, so a renamed zone keeps its weather and overrides
  ZoneNumber number;
  const ZoneRules* rules;
  const WeatherRules* weather;
  const BySeason<SeasonClimate>* climates;
  const Kinds* kinds;
  const EventWeather* event_weather;
  const Calendar* calendar;
  const ChainCache* chain_cache;  // null if no chain has many kinds, or the biome is not its own
  double latitude_deg;
  KeyedHash hash;
  const CompiledSky* compiled_sky;
  const Fronts* fronts;  // null if the zone rolls its own weather

  // What follows from these two was set with them, so ask the CompiledSky for another place.
  std::optional<Position> position;  // unset for the zone's fixed point
  PlaceDetails details;

  Microclimate microclimate;
  LocalHeat local_heat;
  bool names_biome = false;  // whether the details name one that these rules have

  Position point() const;
  Cell cell() const;
  const std::string& biome_id() const;

  // The same zone and details at another position.
  ResolvedPlace place(std::optional<Position> at) const { return {id, at, details}; }

  // The water that falls here in an hour of that season.
  Micro precip_mm_per_hour(const Kind& kind, Micro intensity, const SeasonClimate& climate) const {
    return sky::precip_mm_per_hour(kind, intensity, *weather) * climate.precip_mult *
           microclimate.wet;
  }

  // The id as the world file spells it now, which is the one that the API uses.
  const std::string& written_id() const { return rules->id; }

  // What players read.
  const std::string& label() const { return rules->name ? *rules->name : rules->id; }

  ZoneSeason season_at(GameTime time) const {
    const SeasonSpan season = calendar->season_at(time);
    const SeasonIndex local = calendar->local_season(season.index, latitude_deg);
    return {local, season.span, &(*climates)[local]};
  }
};

// A table of [[cyclones]], with its names resolved.
struct CycloneSource {
  CycloneRules rules;
  KeyedHash hash;
  Kind kind;
  std::vector<ZoneNumber> born_in;  // empty for the whole map
  std::optional<Kind> born_under;
  BirthTable births;
  std::vector<SharedValue<std::string>> names;  // each with the label; never empty
};

class CompiledSky {
 public:
  // `rules` must have passed the world file's checks.
  CompiledSky(Seed seed, Calendar calendar, const SkyConfig& rules)
      : CompiledSky(seed, std::move(calendar), rules, ZoneList(seed, rules.zones)) {}

  // Takes `zones` in place of those in `rules`. Throws if one of them has an unknown biome, or an
  // event or a cyclone has an unknown zone.
  CompiledSky(Seed seed, Calendar calendar, const SkyConfig& rules, ZoneList zones);

  CompiledSky(const CompiledSky&) = delete;
  CompiledSky& operator=(const CompiledSky&) = delete;

  Seed seed() const { return seed_; }

  // Each compiled set of rules gets a new number, so a cache key can tell them apart.
  std::uint64_t serial() const { return serial_; }
  const Calendar& calendar() const { return calendar_; }
  const WeatherRules& weather() const { return weather_; }
  const Kinds& kinds() const { return kinds_; }
  const EventWeather& event_weather() const { return event_weather_; }
  const Fronts* fronts() const { return fronts_ ? &*fronts_ : nullptr; }
  const std::vector<CycloneSource>& cyclones() const { return cyclones_; }

  // The heat that makes one year warmer than another.
  Micro year_heat(GameTime time) const {
    const Micro swing = season_climates_.front()->year_swing;
    if (swing == Micro()) return {};
    return swing *
           world_hash_.noise(Purpose::kYearSwing, ms(time), calendar_.longest_year().count());
  }
  const Rect& map() const { return map_; }
  int cell_tiles() const { return weather_.fronts.value_or(FrontRules()).cell_tiles; }
  const Relief& relief() const { return relief_; }
  const LocalHeatScale& local_heat_scale() const { return local_heat_scale_; }
  const Biome& biome_of(const Zone& zone) const { return biomes_.at(zone.biome_id()); }

  // Whether two places in one zone can have different natural weather.
  bool varies_by_cell() const { return fronts_ || relief_.varies_by_cell() || !cyclones_.empty(); }

  // Unpacks the pictures and works out what follows from them, so that no query has to wait.
  void prepare() const;

  // In order. A pointer into it stands for a biome.
  const std::vector<SharedValue<std::string>>& biome_ids() const { return biome_ids_; }

  // By its id in any letter case, or else null.
  const SharedValue<std::string>* find_biome(std::string_view typed) const;

  // Whether a kind that is colder than snow can be rolled somewhere, or brought by an event.
  struct ColdKinds {
    bool is_rolled = false;
    bool is_brought = false;
  };
  ColdKinds cold_kinds() const { return cold_kinds_; }

  // Whether the temperature can turn this kind into another.
  bool can_be_matched(KindNumber kind) const { return is_matched_[kind.index()]; }

  // Whether a zone that is the same in both has the same sky in both.
  bool has_climates_of(const CompiledSky& other) const {
    const auto has_events_by_zone = [](const EventWeather& each) {
      return std::ranges::any_of(each.events(),
                                 [](const auto& event) { return event.zone.has_value(); });
    };
    return weather_ == other.weather_ && biomes_ == other.biomes_ && calendar_ == other.calendar_ &&
           event_rules_ == other.event_rules_ && !has_events_by_zone(event_weather_) &&
           !varies_by_cell() && !other.varies_by_cell();
  }
  const ZoneList& zone_list() const { return zones_; }
  std::size_t zone_count() const { return zones_.size(); }
  Zone zone(ZoneNumber number, std::optional<Position> position = {},
            PlaceDetails details = {}) const;
  Zone unzoned() const { return zone(ZoneNumber::kUnzoned); }

  // For the weather that many places share. It is nowhere in particular, and its latitude is only
  // in the right hemisphere.
  Zone zone_with(ZoneNumber number, Microclimate microclimate) const;

  double latitude_of(ZoneNumber zone, double y) const;

  ClimateNumber climate_of(ZoneNumber zone, double y) const {
    const ClimateNumber own = zone_climates_[raw(zone)];
    return has_latitudes_ ? climate_in(raw(own) / 2U, latitude_of(zone, y) < 0) : own;
  }

  // Another biome in the same hemisphere.
  ClimateNumber climate_of(const SharedValue<std::string>* biome, ClimateNumber beside) const {
    return climate_in(static_cast<std::size_t>(biome - biome_ids_.data()), is_southern(beside));
  }

  // `season` is the calendar's, and not the local one.
  const SeasonClimate& climate(ClimateNumber number, SeasonIndex season) const {
    return *season_climates_[raw(number) * season_count_ + raw(season)];
  }

  // Under fronts, zones have the same natural weather in the same cell and microclimate, unless an
  // event brings weather to one alone. The second gives one that has no such event, if there is
  // one.
  bool has_own_events(ZoneNumber zone) const { return has_own_events_[raw(zone)] != 0; }
  ZoneNumber zone_without_events() const { return zone_without_events_; }

  // With the cell, this is all that a place's natural weather depends on under fronts.
  std::uint64_t weather_key(ZoneNumber zone, Microclimate local, bool names_biome) const {
    return std::uint64_t{raw(local.climate)} |
           std::uint64_t{static_cast<std::uint16_t>(local.altitude)} << 16U |
           std::uint64_t{has_own_events_[raw(zone)]} * (raw(zone) + 1U) << 32U |
           static_cast<std::uint64_t>(names_biome) << 48U;
  }

  // Any other cell is so far from every zone that it knows only of "default", on flat land.
  CellRange near_zones() const { return near_zones_; }

  // All of them, in order of number.
  std::vector<Zone> zones() const;

  // By Zone::id, which is its first.
  std::optional<Zone> find(const ZoneId& id) const;

  std::optional<Zone> find(const ResolvedPlace& place) const;

  // By its present id or any earlier one.
  std::optional<Zone> find_by_any_id(const ZoneId& id) const { return zone_if(zones_.find(id)); }

  // Each finds a zone as ZoneList::find_typed() does. The first is unset where the second refuses.
  std::optional<Zone> try_typed(std::string_view typed) const {
    return zone_if(zones_.find_typed(typed));
  }
  Result<Zone> find_typed(std::string_view typed) const;

  // By its id in any letter case, or else null.
  const NamedPlace* find_place(std::string_view typed) const;

  Zone zone_at(Position position, PlaceDetails details = {}) const {
    return zone(zones_.find_at(position), position, std::move(details));
  }

  // Of a zone's shape or its pixels, and the map for "default".
  Rect bounds_of(ZoneNumber zone) const;

  // Where a zone that is asked for by name is read: a point in it near the middle of its bounds.
  Position fixed_point(ZoneNumber zone) const;

 private:
  using Climates = BySeason<SeasonClimate>;

  static ClimateNumber climate_in(std::size_t biome, bool is_south) {
    return static_cast<ClimateNumber>(2 * biome + static_cast<std::size_t>(is_south));
  }
  static bool is_southern(ClimateNumber climate) { return raw(climate) % 2 != 0; }

  std::optional<Zone> zone_if(std::optional<ZoneNumber> number) const {
    return number ? std::optional(zone(*number)) : std::nullopt;
  }
  void resolve_biomes();
  void describe_zones();
  void add_cyclones(const CycloneRules& rules);
  const ZoneTable::Row& row_of(ZoneNumber number) const {
    return number == ZoneNumber::kUnzoned ? unzoned_ : zones_[number].row;
  }
  std::optional<Painting::Footprint> footprint_of(ZoneNumber zone) const;
  bool is_colder_than_snow(const Kind& kind) const {
    return heat_delta_of(kind, weather_) < weather_.heat_delta[State::kSnow];
  }

  const std::uint64_t serial_;
  const Seed seed_;
  const KeyedHash world_hash_{seed_, ZoneId::all().key()};
  const Calendar calendar_;
  const WeatherRules weather_;
  const std::map<std::string, Biome> biomes_;
  const ZoneList zones_;
  const Kinds kinds_;
  const std::vector<EventWeatherRules> event_rules_;
  const EventWeather event_weather_;
  const std::optional<Fronts> fronts_;
  const Rect map_;
  const Relief relief_;
  const bool has_latitudes_ = relief_.rules().latitude.has_value();
  const LocalHeatScale local_heat_scale_;
  mutable std::vector<std::atomic<std::uint8_t>>
      point_choices_;  // by zone, from 1; 0 until it is needed
  const ZoneTable::Row unzoned_;
  std::vector<SharedValue<std::string>> biome_ids_;
  std::vector<Climates> climates_;  // by biome
  std::unique_ptr<ChainCache> chain_cache_;
  ColdKinds cold_kinds_;
  std::array<bool, kMaxKinds> is_matched_{};
  const std::size_t season_count_ = calendar_.seasons().size();
  std::vector<const SeasonClimate*> season_climates_;  // by climate, and then by season
  std::vector<ClimateNumber> zone_climates_;
  std::vector<std::uint8_t> has_own_events_;
  ZoneNumber zone_without_events_{};
  CellRange near_zones_;
  std::map<std::string, NamedPlace> places_;  // by folded id
  std::vector<CycloneSource> cyclones_;
};

inline Position Zone::point() const {
  return position ? *position : compiled_sky->fixed_point(number);
}

inline const std::string& Zone::biome_id() const {
  return *compiled_sky->biome_ids()[raw(microclimate.climate) / 2U];
}

inline Cell Zone::cell() const { return Cell::at(point(), compiled_sky->cell_tiles()); }

}  // namespace almanac::sky
