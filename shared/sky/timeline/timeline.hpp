// A world's one timeline: the rules and overrides from which any moment's sky follows.
// A value: copies are cheap, and a const one may be read from any thread.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "shared/sky/overrides/overrides.hpp"
#include "shared/sky/timeline/stored_rules.hpp"
#include "shared/sky/weather/compiled_sky.hpp"

namespace almanac::sky {

// No sky depends on weather that is older than this. Lying snow looks back furthest.
inline constexpr GameDuration kMaxLookBack = 400 * kDay;

// The rules from one moment until the next revision.
struct Revision {
  RevisionId id{};
  GameTime start;
  std::shared_ptr<const CompiledSky> compiled_sky;
  std::shared_ptr<const StoredRules> stored;  // null in a natural timeline
};

struct Weather {
  Kind kind;
  Micro intensity;
  std::optional<OverrideId> forced_by;
  SharedValue<std::string> event;  // the id of the event on the calendar that brings it
  SharedValue<std::string> storm;  // the name of the cyclone that brings it
  SharedValue<GivenFigures> given;

  Look look() const { return kind.look(); }
  State state() const { return kind.state(); }
  const Traits& traits() const { return kind.traits(); }

  // Whether a roll or the fronts picked it.
  bool is_rolled() const { return !forced_by && !event && !storm; }

  std::optional<Micro> figure(std::optional<Micro> GivenFigures::*which) const {
    return given ? (*given).*which : std::nullopt;
  }

  double effect(double Effects::*which, const WeatherRules& rules) const {
    return rules.scale_by_intensity ? scaled_effect(which, kind, intensity, rules)
                                    : full_effects_of(kind, rules).*which;
  }

  bool operator==(const Weather&) const = default;
};

// A stretch of unchanging weather.
struct Spell {
  Interval span;
  Weather weather;

  bool operator==(const Spell&) const = default;
};

// A zone's name or a named place's id as someone typed it, or a position.
using Place = std::variant<std::string, Location>;

// Whether a place's sky may differ from its zone's.
inline bool has_own_sky(const Place& place, bool has_cells) {
  const auto* location = std::get_if<Location>(&place);
  return location != nullptr && (has_cells || location->altitude_m || !location->biome_id.empty());
}

// All the places that have one sky: a zone, or the part of it in one cell.
struct ZoneCell {
  ZoneNumber zone{};
  std::optional<Cell> cell;

  auto operator<=>(const ZoneCell&) const = default;
};

class TimelineCache;
inline constexpr std::size_t kDefaultCacheBytes = std::size_t{256} << 20U;
std::shared_ptr<TimelineCache> make_cache(std::size_t max_bytes = kDefaultCacheBytes);

struct Timeline {
  std::vector<Revision> revisions;  // in order; the first starts at kFirstMoment
  Overrides overrides;
  std::vector<Interval> gaps;  // time that the land did not simulate in long skips, in order
  std::shared_ptr<TimelineCache> cache = make_cache();  // copies share it

  // A timeline with one set of rules and nothing forced.
  static Timeline natural(Seed seed, Calendar calendar, const SkyConfig& rules);

  // The latest. Every revision's has the same lengths, but its names and moons may differ.
  const Calendar& calendar() const { return revisions.back().compiled_sky->calendar(); }
  std::size_t revision_index(GameTime time) const;
  const CompiledSky& rules_at(GameTime time) const {
    return *revisions[revision_index(time)].compiled_sky;
  }

  // The zone with that name, or at that position, under the rules in force at `time`.
  Result<Zone> locate(const Place& place, GameTime time) const;

  // A biome by its id in any letter case, from the rules in force at `time` or else the latest.
  Result<const SharedValue<std::string>*> find_biome(std::string_view typed, GameTime time) const;

  // Whether fronts or a map have set the cells of a zone apart at any time since then.
  bool varies_by_cell_since(GameTime time) const;

  // Whether two places in one zone may have different skies during `span`: whether there are
  // fronts, a map that varies or overrides that travel, or have lately been.
  bool has_cells(Interval span) const;

  // The same for a sky, which tells of the weather up to the horizon and of none past it.
  bool has_cells(GameTime time) const { return has_cells(in_sight_at(time)); }
  Interval in_sight_at(GameTime time) const {
    return {time, time + rules_at(time).weather().forecast_horizon_hours * kHour + kInstant};
  }

  // The rules are those at the span's start.
  ZoneCell zone_cell_at(Position position, Interval span) const;

  // Here and below, `zone` is from the rules in force at `time`.
  std::optional<Cell> cell_of(const Zone& zone, GameTime time) const {
    return has_cells(time) ? std::optional(zone.cell()) : std::nullopt;
  }

  // Where the weather that leads up to a sky is read. It is the same for all of a ZoneCell.
  ResolvedPlace place_of(const Zone& zone, GameTime time) const {
    return place_of(zone, in_sight_at(time));
  }
  ResolvedPlace place_of(const Zone& zone, Interval span) const {
    return zone.place(has_cells(span) ? std::optional(zone.cell().centre()) : std::nullopt);
  }

  // It differs whenever the zone's rules or overrides before `time` do.
  std::uint64_t fingerprint(const ZoneId& zone, GameTime time) const;

  // Puts these rules in force from their start, in place of any that began then or later.
  void revise(Revision revision);
};

// What an override shows under those rules.
Weather forced_weather(const Kinds& kinds, const OverrideSegment& segment, StormPart cover);

// If the rules lack the override's own kind, this is the state that it was like.
const Kind& forced_kind(const Kinds& kinds, State state, std::string_view own_kind,
                        Micro intensity);

using VisitSpell = std::function<bool(const Spell&)>;

// Calls visit() with each of a place's spells in order, cut to `span`, until it returns false. Time
// in which its zone did not exist has no spell.
void for_each_spell(const Timeline& timeline, const ResolvedPlace& place, Interval span,
                    const VisitSpell& visit);

// The same, but a spell may come in several pieces, so the walk never runs ahead of its visitor.
void for_each_piece(const Timeline& timeline, const ResolvedPlace& place, Interval span,
                    const VisitSpell& visit);

std::vector<Spell> spells(const Timeline& timeline, const ResolvedPlace& place, Interval span);

Weather weather_at(const Timeline& timeline, const Zone& zone, GameTime time);

}  // namespace almanac::sky
