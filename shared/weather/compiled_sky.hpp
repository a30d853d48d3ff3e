// One revision of a world's rules, ready to query. Immutable, so any thread may read it.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "shared/refusal/refusal.hpp"
#include "shared/time/time.hpp"
#include "shared/weather/climate.hpp"
#include "shared/weather/dice.hpp"
#include "shared/weather/sky_config.hpp"
#include "shared/weather/zone_directory.hpp"

namespace almanac::sky {

// Everything that a zone's natural weather depends on. It lives as long as its CompiledSky.
struct Zone {
  ZoneId id;  // from its first id, so a renamed zone keeps its weather and overrides
  const ZoneRules* rules;
  const WeatherRules* weather;
  const Table<Season, SeasonClimate>* climates;
  Calendar calendar;
  double latitude_deg;
  Dice dice;

  // The id as the world file spells it now, which is the one that the API uses.
  const std::string& written_id() const { return rules->id; }

  // What players read.
  const std::string& label() const { return rules->name ? *rules->name : rules->id; }

  Season season_at(GameTime time) const {
    return local_season(calendar.season_at(time), latitude_deg);
  }
  const SeasonClimate& climate_at(GameTime time) const { return (*climates)[season_at(time)]; }
};

class CompiledSky {
 public:
  // `rules` must have passed the world file's checks.
  CompiledSky(Seed seed, Calendar calendar, SkyConfig rules);
  CompiledSky(const CompiledSky&) = delete;
  CompiledSky& operator=(const CompiledSky&) = delete;

  Seed seed() const { return seed_; }
  const Calendar& calendar() const { return unzoned().calendar; }
  const WeatherRules& weather() const { return rules_.weather; }

  // The zone "default" first, then in the world file's order.
  const std::vector<Zone>& zones() const { return zones_; }
  const Zone& unzoned() const { return zones_.front(); }

  const Biome& biome_of(const Zone& zone) const { return rules_.biomes.at(zone.rules->biome); }

  // By Zone::id, which is its first.
  const Zone* find(const ZoneId& id) const;

  // By its present id or any earlier one.
  const Zone* find_by_any_id(const ZoneId& id) const;

  // Each finds a zone as ZoneDirectory does. The first gives null where the second refuses.
  const Zone* try_typed(std::string_view typed) const;
  Result<const Zone*> find_typed(std::string_view typed) const;

  const Zone& zone_at(Position position) const;

 private:
  struct Cover {
    Rect bounds;
    const Zone* zone;
  };

  Seed seed_;
  SkyConfig rules_;
  ZoneRules unzoned_rules_;
  std::map<std::string, Table<Season, SeasonClimate>> climates_;
  std::vector<Zone> zones_;
  std::unordered_map<ZoneId, const Zone*> by_id_;
  ZoneDirectory directory_;
  std::vector<Cover> topmost_first_;
};

}  // namespace almanac::sky
