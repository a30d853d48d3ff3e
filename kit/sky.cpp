#include <algorithm>

#include "kit/map_sample.hpp"
#include "kit/translate.hpp"
#include "kit/world_text.hpp"
#include "shared/base/files/text_file.hpp"
#include "shared/maps/png/picture_files.hpp"
#include "shared/sky/config/world_reader.hpp"
#include "shared/sky/replica/replica.hpp"
#include "shared/sky/time/time_text.hpp"

namespace almanac::kit {
namespace {

constexpr std::size_t kMaxSpells = 1'000'000;

// A file that cannot be read is a fault of the world file too.
std::string world_text(const Result<std::string>& text) {
  if (!text) throw Error("bad_world_file", text.error().message);
  return *text;
}

std::vector<sky::Column> columns_of(const std::vector<Column>& columns) {
  std::vector<sky::Column> parsed;
  parsed.reserve(columns.size());
  for (const auto& [field, values] : columns)
    parsed.push_back({value_or_throw(sky::parse<sky::Field>(field)), {values.data, values.size}});
  return parsed;
}

}  // namespace

std::string_view name(State state) { return sky::name(kStates.key_of(state).value()); }
std::string_view name(Season season) { return sky::name(kSeasons.key_of(season).value()); }
std::string_view name(Band band) { return sky::name(kBands.key_of(band).value()); }
std::string_view name(MoonPhase phase) { return sky::name(kMoonPhases.key_of(phase).value()); }

struct World::Parts {
  explicit Parts(sky::Replica made) : replica(std::move(made)) {}
  Parts(config::Settings settings, std::uint64_t seed)
      : replica(sky::Replica::natural(std::move(settings), Seed{seed})) {}

  almanac::GameTime checked(GameTime time) const {
    return value_or_throw(sky::check_moment(to_internal(time), timeline.calendar()));
  }
  sky::Zone zone(const Place& place, almanac::GameTime time) const {
    return value_or_throw(timeline.locate(to_internal(place), time));
  }

  const sky::Replica replica;
  const sky::Timeline& timeline = replica.timeline();
};

World World::built_in(std::uint64_t seed) {
  return World(std::make_shared<Parts>(
      value_or_throw(config::WorldReader().read_preset(config::kBuiltIn)), seed));
}

World World::from_file(const std::string& path, std::uint64_t seed) {
  const auto toml = world_text(text::read_file(path, config::kMaxFileBytes));
  return World(std::make_shared<Parts>(
      value_or_throw(read_world_text(toml, text::to_plain_utf8, path, maps::pictures_beside(path))),
      seed));
}

World World::from_text(std::string_view toml, std::uint64_t seed) {
  return World(
      std::make_shared<Parts>(value_or_throw(read_world_text(toml, text::to_plain_utf8)), seed));
}

World World::from_timeline(std::string_view bytes) {
  return World(std::make_shared<Parts>(value_or_throw(sky::Replica::load(bytes))));
}

World World::updated(std::string_view bytes) const {
  return World(std::make_shared<Parts>(value_or_throw(parts_->replica.updated(bytes))));
}

World World::with_cache_bytes(std::size_t max_bytes) const {
  return World(std::make_shared<Parts>(parts_->replica.with_cache_bytes(max_bytes)));
}

ServerClock World::clock() const {
  const auto& [epoch, sequence, now, utc, pace] = parts_->replica.clock();
  return {to_public(now), pace.game_ms_per_second, pace.paused, raw(epoch), raw(sequence)};
}

std::vector<std::string> World::zones() const {
  const auto& all = parts_->timeline.rules_at(kNever).zones();
  std::vector<std::string> ids(all.size());
  std::ranges::transform(all, ids.begin(), &sky::Zone::written_id);
  return ids;
}

std::vector<std::string> World::biomes() const {
  const auto& all = parts_->timeline.rules_at(kNever).biome_ids();
  std::vector<std::string> ids(all.size());
  std::ranges::transform(all, ids.begin(), [](const auto& id) { return *id; });
  return ids;
}

Area World::map() const {
  const auto [x, y, width, height] = parts_->timeline.rules_at(kNever).map();
  return {x, y, width, height};
}

MapSample World::sample_map(const Area& area, int columns, int rows) const {
  const sky::RadarGrid grid{to_internal(area), columns, rows};
  value_or_throw(sky::check_grid(grid));
  MapSample land{std::vector<std::int32_t>(grid.size()), std::vector<std::int32_t>(grid.size())};
  write_map(scan_map(parts_->timeline.rules_at(kNever), grid), land.heights_m, land.zones);
  return land;
}

std::vector<Kind> World::kinds(std::optional<GameTime> time) const {
  const sky::Kinds& own = parts_->timeline.rules_at(time ? parts_->checked(*time) : kNever).kinds();
  std::vector<Kind> all(own.numbers().size());
  std::ranges::transform(own.numbers(), all.begin(),
                         [&](sky::KindNumber kind) { return to_public(own.of(kind)); });
  return all;
}

Date World::date(GameTime time) const {
  return to_public(parts_->timeline.calendar().date(parts_->checked(time)));
}

GameTime World::start() const { return to_public(parts_->replica.settings().clock.start); }

GameTime World::moment(std::string_view typed, GameTime now) const {
  const sky::TimeContext context = parts_->replica.time_context(parts_->checked(now));
  return to_public(value_or_throw(sky::parse_moment(typed, context)));
}

Sky World::sky(const Place& place, GameTime time) const {
  const auto at = parts_->checked(time);
  return to_public(sky_at(parts_->timeline, parts_->zone(place, at), at));
}

std::vector<Spell> World::forecast(const Place& place, GameTime from, GameDuration length) const {
  const auto start = parts_->checked(from);
  if (length < GameDuration(0) || length > parts_->timeline.calendar().last_moment() - start)
    throw Error("bad_time", "a forecast cannot be of negative length, or pass the calendar's end");
  std::vector<Spell> spells;
  for_each_spell(parts_->timeline, asked_place(parts_->zone(place, start)), {start, start + length},
                 [&](const sky::Spell& spell) {
                   spells.push_back(to_public(spell.span, spell.weather));
                   return spells.size() <= kMaxSpells;
                 });
  if (spells.size() > kMaxSpells) throw Error("over_limit", "that span has over a million spells");
  return spells;
}

std::vector<Storm> World::storms(GameTime from, GameDuration length) const {
  const auto start = parts_->checked(from);
  if (length < GameDuration(0) || length > parts_->timeline.calendar().last_moment() - start)
    throw Error("bad_time", "a span cannot be of negative length, or pass the calendar's end");
  const auto tracks = value_or_throw(storm_tracks(parts_->timeline, {start, start + length}));
  std::vector<Storm> found;
  found.reserve(tracks.size());
  for (const sky::StormTrack& track : tracks) found.push_back(to_public(track, start));
  return found;
}

Radar World::radar(const Area& area, int columns, int rows, GameTime time) const {
  const int cell_tiles = parts_->timeline.rules_at(parts_->checked(time)).cell_tiles();
  const auto grid =
      value_or_throw(sky::plan_radar({to_internal(area), columns, rows}, cell_tiles, 1));
  return to_public(value_or_throw(sky::radar(parts_->timeline, grid, {parts_->checked(time)})));
}

void World::sample(Span<const double> x, Span<const double> y, GameTime time,
                   const std::vector<Column>& into) const {
  sample(Points{x, y}, time, into);
}

void World::sample(const Points& points, GameTime time, const std::vector<Column>& into) const {
  value_or_throw(
      sky::sample(parts_->timeline, parts_->checked(time), to_internal(points), columns_of(into)));
}

void World::sample(const Area& area, int columns, int rows, GameTime time,
                   const std::vector<Column>& into) const {
  const sky::RadarGrid grid{to_internal(area), columns, rows};
  value_or_throw(sky::check_grid(grid));
  value_or_throw(sky::sample(parts_->timeline, parts_->checked(time), grid, columns_of(into)));
}

}  // namespace almanac::kit
