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
#include "shared/sky/weather/chain_cache.hpp"
#include "shared/sky/weather/climate.hpp"
#include "shared/sky/weather/event_weather.hpp"
#include "shared/sky/weather/fronts.hpp"
#include "shared/sky/zones/zone_list.hpp"

namespace almanac::sky {

// One season of one year, as a zone has it.
struct ZoneSeason {
  SeasonIndex index{};  // the local one
  Interval span;
  const SeasonClimate* climate = nullptr;
};

class CompiledSky;

// A biome in one hemisphere, among those of one revision.
enum class ClimateNumber : std::uint16_t {};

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
  const ChainCache* chain_cache;  // null if no chain has many kinds
  double latitude_deg;
  KeyedHash hash;
  const CompiledSky* compiled_sky;
  const Fronts* fronts;              // null if the zone rolls its own weather
  std::optional<Position> position;  // unset for the zone's fixed point

  Position point() const;
  Cell cell() const;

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

class CompiledSky {
 public:
  // `rules` must have passed the world file's checks.
  CompiledSky(Seed seed, Calendar calendar, const SkyConfig& rules)
      : CompiledSky(seed, std::move(calendar), rules, ZoneList(seed, rules.zones)) {}

  // Takes `zones` in place of those in `rules`. Throws if one of them has an unknown biome, or an
  // event has an unknown zone.
  CompiledSky(Seed seed, Calendar calendar, const SkyConfig& rules, ZoneList zones);

  CompiledSky(const CompiledSky&) = delete;
  CompiledSky& operator=(const CompiledSky&) = delete;

  Seed seed() const { return seed_; }

  // Each compiled set of rules gets a new number, so a cache key can tell them apart.
  std::uint64_t serial() const { return serial_; }
  const Calendar& calendar() const { return calendar_; }
  const WeatherRules& weather() const { return weather_; }
  const Kinds& kinds() const { return kinds_; }
  const Fronts* fronts() const { return fronts_ ? &*fronts_ : nullptr; }
  const Rect& map() const { return map_; }
  int cell_tiles() const { return weather_.fronts.value_or(FrontRules()).cell_tiles; }
  const Biome& biome_of(const Zone& zone) const { return biomes_.at(zone.rules->biome); }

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
           event_rules_ == other.event_rules_ && !has_events_by_zone(event_weather_) && !fronts_;
  }
  const ZoneList& zone_list() const { return zones_; }
  std::size_t zone_count() const { return zones_.size(); }
  Zone zone(ZoneNumber number) const;
  Zone unzoned() const { return zone(ZoneNumber::kUnzoned); }

  ClimateNumber climate_of(ZoneNumber zone) const { return likenesses_[raw(zone)].climate; }

  // `season` is the calendar's, and not the local one.
  const SeasonClimate& climate(ClimateNumber number, SeasonIndex season) const {
    return *season_climates_[raw(number) * season_count_ + raw(season)];
  }

  // The first zone that would have the same natural weather as this one in any cell. Under fronts,
  // thousands of zones have only a few.
  ZoneNumber stand_in_for(ZoneNumber zone) const { return likenesses_[raw(zone)].stand_in; }

  // Any other cell is so far from every zone that it knows only of "default".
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

  Zone zone_at(Position position) const {
    Zone found = zone(zones_.find_at(position));
    found.position = position;
    return found;
  }

  // Where a zone that is asked for by name is read: a point in it near the middle of its bounds.
  Position fixed_point(const Zone& zone) const;

 private:
  using Climates = BySeason<SeasonClimate>;
  struct Likeness {
    ClimateNumber climate{};
    ZoneNumber stand_in{};
  };

  std::optional<Zone> zone_if(std::optional<ZoneNumber> number) const {
    return number ? std::optional(zone(*number)) : std::nullopt;
  }
  const Climates& resolve(const std::string& biome);
  void find_likenesses();
  std::pair<const ZoneTable::Row&, const Climates&> row_of(ZoneNumber number) const;
  bool is_colder_than_snow(const Kind& kind) const {
    return heat_delta_of(kind, weather_) < weather_.heat_delta[State::kSnow];
  }

  const std::uint64_t serial_;
  const Seed seed_;
  const Calendar calendar_;
  const WeatherRules weather_;
  const std::map<std::string, Biome> biomes_;
  const ZoneList zones_;
  const Kinds kinds_;
  const std::vector<EventWeatherRules> event_rules_;
  const EventWeather event_weather_;
  const std::optional<Fronts> fronts_;
  const Rect map_;
  mutable std::vector<std::atomic<std::uint8_t>>
      point_choices_;  // by zone, from 1; 0 until it is needed
  const ZoneTable::Row unzoned_;
  std::map<std::string, Climates> climates_;
  std::unique_ptr<ChainCache> chain_cache_;
  ColdKinds cold_kinds_;
  std::array<bool, kMaxKinds> is_matched_{};
  const Climates* unzoned_climates_;
  std::vector<const Climates*> base_climates_;  // by the table's index of the biome
  std::vector<const Climates*> own_climates_;
  const std::size_t season_count_ = calendar_.seasons().size();
  std::vector<const SeasonClimate*> season_climates_;  // by climate, and then by season
  std::vector<Likeness> likenesses_;                   // by zone
  CellRange near_zones_;
};

// Makes each Zone once, for code that meets the same few again and again. It belongs to one thread.
class ZoneCache {
 public:
  explicit ZoneCache(const CompiledSky& rules) : rules_(rules) {}

  const Zone& operator[](ZoneNumber number) {
    if (raw(number) >= zones_.size()) zones_.resize(raw(number) + 1U);
    auto& zone = zones_[raw(number)];
    if (!zone) zone = std::make_unique<const Zone>(rules_.zone(number));
    return *zone;
  }

 private:
  const CompiledSky& rules_;
  std::vector<std::unique_ptr<const Zone>> zones_;
};

inline Position Zone::point() const {
  return position ? *position : compiled_sky->fixed_point(*this);
}

inline Cell Zone::cell() const { return Cell::at(point(), compiled_sky->cell_tiles()); }

}  // namespace almanac::sky
