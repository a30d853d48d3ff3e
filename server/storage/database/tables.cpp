#include "server/storage/database/tables.hpp"

#include <map>
#include <nlohmann/json.hpp>
#include <span>

#include "server/storage/database/calendar_tables.hpp"
#include "server/storage/database/game_tables.hpp"
#include "server/storage/database/picture_tables.hpp"
#include "shared/sky/replica/document.hpp"

namespace almanac::storage {
namespace {

constexpr Table kClockTable{"clock",
                            "game_ms, scale, paused, epoch, saved_utc_ms, events_utc_ms, "
                            "last_override_id, last_revision_id, last_event, missed_ms, "
                            "last_announcement_id, move_request_id, move_kind, move_target_ms"};
constexpr Table kRevisionTable{"revision", "id, start_ms, rules, method, zone_list, zone_patch"};
constexpr Table kOverrideTable{"override",
                               "id, state, intensity, priority, start_ms, survives_restart, "
                               "author, reason, real_start_utc_ms, real_length_ms, own_kind, "
                               "event_id, temperature_c, wind_mps, wind_from_deg, wind_rise_ms, "
                               "zone, end_ms, x, y, radius, toward_deg, speed, cyclone"};
constexpr Table kAnnouncementTable{"announcement", "id, game_ms, utc_ms, text, author"};
constexpr Table kGapTable{"gap", "start_ms, end_ms"};
constexpr Table kReplyTable{"reply", "request_id, fingerprint, reply, utc_ms, cancelled"};
constexpr Table kEventTable{
    "event",
    "sequence, kind, game_ms, zone, name, previous, text, count, from_ms, due_in_ms, moon, "
    "place, start_ms, end_ms"};
constexpr Table kAlertTable{"alert", "place, kind, start_ms, end_ms, names_end"};

// These give the first columns of their tables: those that need no converting.

auto clock_columns(auto& clock) {
  return std::tie(clock.now, clock.scale, clock.paused, clock.epoch, clock.saved_at,
                  clock.utc_events_through, clock.last_override, clock.last_revision,
                  clock.last_event, clock.missed, clock.last_announcement, clock.move_request_id);
}

auto override_columns(auto& record) {
  return std::tie(record.id, record.state, record.intensity, record.priority, record.span.start,
                  record.survives_restart, record.author, record.reason, record.real_start,
                  record.real_length, record.own_kind, record.event_id, record.given.temperature_c,
                  record.given.wind_mps, record.given.wind_from_deg, record.given.wind_rise);
}

auto event_columns(auto& event) {
  return std::tie(event.sequence, event.kind, event.time, event.zone_id, event.name, event.previous,
                  event.text, event.count, event.from, event.due_in, event.moon_id, event.place_id,
                  event.start, event.end);
}

world::Identity read_identity(SQLite::Database& connection) {
  world::Identity identity;
  Query query(connection, "SELECT id, seed, days_per_season, roll_version FROM world");
  if (!query.next(identity.world_id, identity.seed, identity.days_per_season,
                  identity.roll_version))
    damaged("it has no seed");
  return identity;
}

world::ClockRecord read_clock(SQLite::Database& connection) {
  world::ClockRecord clock;
  std::optional<world::MoveKind> kind;
  std::optional<GameTime> target;
  if (!Query(connection, kClockTable).next(clock_columns(clock), kind, target))
    damaged("it has no clock");
  if (kind && target) clock.move = {*kind, *target};
  return clock;
}

void write(StatementCache& run, const world::ClockRecord& clock) {
  run.update(kClockTable, clock_columns(clock), part_of(clock.move, &world::Move::kind),
             part_of(clock.move, &world::Move::target));
}

std::vector<world::RevisionRecord> read_revisions(SQLite::Database& connection) {
  std::vector<world::RevisionRecord> revisions;
  std::map<RevisionId, std::shared_ptr<const std::string>> lists;
  Query query(connection, kRevisionTable, "ORDER BY start_ms");
  std::optional<RevisionId> list;
  std::string patch;
  for (world::RevisionRecord row;
       query.next(row.id, row.start, row.rules.text, row.rules.method, list, patch);) {
    revisions.push_back(row);
    if (!list) continue;
    const auto places = nlohmann::json::parse(patch);
    auto& zones = revisions.back().rules.zones.emplace(sky::StoredZones{*list});
    places.at("dropped").get_to(zones.patch.dropped);
    places.at("inserted_at").get_to(zones.patch.inserted_at);
    auto& known = lists[*list];
    if (!known) {
      std::string text;
      if (!Query(connection, "SELECT zones FROM zone_list WHERE id = ?", *list).next(text))
        damaged("it has no list of zones");
      known = std::make_shared<const std::string>(std::move(text));
    }
    zones.text = known;
  }
  return revisions;
}

void write(StatementCache& run, const world::RevisionRecord& revision) {
  run("DELETE FROM revision WHERE start_ms >= ?", revision.start);
  const auto& [text, zones, method, pictures] = revision.rules;
  std::optional<std::string> patch;
  if (zones)
    patch =
        nlohmann::json{{"dropped", zones->patch.dropped}, {"inserted_at", zones->patch.inserted_at}}
            .dump();
  run.insert(kRevisionTable, revision.id, revision.start, text, method,
             part_of(zones, &sky::StoredZones::list), patch);
  if (zones)
    run("INSERT OR IGNORE INTO zone_list (id, zones) VALUES (?, ?)", zones->list, *zones->text);
  run("DELETE FROM zone_list WHERE id NOT IN (SELECT zone_list FROM revision WHERE zone_list NOT "
      "NULL)");
  write_pictures(run, revision.id, pictures);
}

std::vector<sky::Override> read_overrides(SQLite::Database& connection) {
  std::vector<sky::Override> records;
  Query query(connection, kOverrideTable, "ORDER BY id");
  std::optional<sky::Micro> x;
  sky::Path path;
  std::string zone;
  std::optional<GameTime> end;
  std::optional<std::string> packed;
  for (sky::Override row; query.next(override_columns(row), zone, end, x, path.y, path.radius,
                                     path.toward_deg, path.speed_tiles_per_hour, packed);) {
    row.cyclone = {};
    if (packed) {
      auto cyclone = sky::read_cyclone(*packed);
      if (!cyclone) damaged("a cyclone's track cannot be read");
      row.cyclone = sky::SharedValue(std::move(*cyclone));
    }
    path.x = x.value_or(sky::Micro());
    row.path = x ? std::optional(path) : std::nullopt;
    row.zone = sky::ZoneId(zone);
    row.span.end = end.value_or(kNever);
    records.push_back(row);
  }
  return records;
}

void write(StatementCache& run, const sky::Override& record) {
  const auto& path = record.path;
  const std::string packed = record.cyclone ? write_cyclone(*record.cyclone) : "";
  run.replace(kOverrideTable, override_columns(record), record.zone.key(),
              record.span.end == kNever ? std::nullopt : std::optional(record.span.end),
              part_of(path, &sky::Path::x), part_of(path, &sky::Path::y),
              part_of(path, &sky::Path::radius), part_of(path, &sky::Path::toward_deg),
              part_of(path, &sky::Path::speed_tiles_per_hour),
              record.cyclone ? std::optional(Blob{packed}) : std::nullopt);
}

void write(StatementCache& run, const world::ErasedOverride& erased) {
  run("DELETE FROM override WHERE id = ?", erased.id);
}

std::vector<world::Announcement> read_announcements(SQLite::Database& connection) {
  std::vector<world::Announcement> announcements;
  Query query(connection, kAnnouncementTable, "ORDER BY id");
  GameTime time;
  std::optional<UtcTime> utc;
  for (world::Announcement row; query.next(row.id, time, utc, row.text, row.author);) {
    row.due = time;
    if (utc) row.due = *utc;
    announcements.push_back(row);
  }
  return announcements;
}

void write(StatementCache& run, const world::Announcement& announcement) {
  const auto* time = std::get_if<GameTime>(&announcement.due);
  const auto* utc = std::get_if<UtcTime>(&announcement.due);
  run.insert(
      kAnnouncementTable, announcement.id, time != nullptr ? std::optional(*time) : std::nullopt,
      utc != nullptr ? std::optional(*utc) : std::nullopt, announcement.text, announcement.author);
}

void write(StatementCache& run, const world::ErasedAnnouncement& erased) {
  run("DELETE FROM announcement WHERE id = ?", erased.id);
}

world::AlertsByPlace read_alerts(SQLite::Database& connection) {
  world::AlertsByPlace alerts;
  Query query(connection, kAlertTable);
  std::string place;
  for (world::SentAlert row;
       query.next(place, row.kind, row.span.start, row.span.end, row.names_end);)
    alerts[place].push_back(row);
  return alerts;
}

void write(StatementCache& run, const world::PlaceAlerts& alerts) {
  run("DELETE FROM alert WHERE place = ?", alerts.place_id);
  for (const auto& [kind, span, names_end] : alerts.sent)
    run.replace(kAlertTable, alerts.place_id, kind, span.start, span.end, names_end);
}

void write(StatementCache& run, const world::CalendarRecord& record) {
  write_calendar(run, record.calendar);
}

void write(StatementCache& run, const world::Gaps& gaps) {
  run("DELETE FROM gap");
  for (const Interval& gap : gaps.all) run.insert(kGapTable, gap.start, gap.end);
}

void write(StatementCache& run, const world::AuditEntry& entry) {
  run("INSERT INTO audit (utc_ms, game_ms, author, action, detail) VALUES (?, ?, ?, ?, ?)",
      entry.utc, entry.time, entry.author, entry.action, entry.detail);
}

void write(StatementCache& run, const world::Reply& reply) {
  run.replace(kReplyTable, reply.request_id, Blob{reply.fingerprint}, Blob{reply.bytes}, reply.utc,
              reply.cancelled);
}

void write(StatementCache& run, const world::CancelledRequest& request) {
  run("UPDATE reply SET cancelled = ? WHERE request_id = ?", request.message, request.request_id);
}

}  // namespace

void write_new_world(SQLite::Database& connection, const game::Saved& saved) {
  const world::SavedWorld& world = saved.sky;
  StatementCache run(connection);
  const auto& identity = world.identity;
  run("INSERT INTO world (only_row, id, seed, days_per_season, roll_version, "
      "terrain_version, first_rules) VALUES (1, ?, ?, ?, ?, ?, ?)",
      identity.world_id, identity.seed, identity.days_per_season, identity.roll_version,
      saved.game.terrain_version, saved.game.first_rules);
  run("INSERT INTO clock (only_row, game_ms, scale, paused, epoch, saved_utc_ms, events_utc_ms, "
      "last_override_id, last_revision_id, last_event) VALUES (1, 0, 1, 0, 0, 0, 0, 0, 0, 0)");
  write(run, world.clock);
  for (const auto& revision : world.revisions) write(run, revision);
  write_pictures(run, kFirstRules, saved.game.first_pictures);
}

void write_changes(SQLite::Database& connection, const game::Changes& all,
                   std::size_t kept_events) {
  const world::Changes& changes = all.sky;
  StatementCache run(connection);
  write(run, changes.clock);
  for (const auto& record : changes.records) {
    std::visit([&](const auto& each) { write(run, each); }, record);
  }
  for (const game::Record& record : all.game) write_record(run, record);
  write_moons(run, changes.calendar, changes.clock.now);
  const std::span events(changes.events);
  for (const auto& event : events.last(std::min(events.size(), kept_events)))
    run.replace(kEventTable, event_columns(event));
  run("DELETE FROM event WHERE sequence <= ? - ?", changes.clock.last_event, kept_events);
  run("DELETE FROM reply WHERE utc_ms < ?",
      UtcTime(changes.clock.saved_at - world::kReplyLifetime));
}

game::Saved read_world(SQLite::Database& connection) {
  world::SavedWorld saved{.identity = read_identity(connection),
                          .clock = read_clock(connection),
                          .revisions = read_revisions(connection),
                          .overrides = read_overrides(connection),
                          .announcements = read_announcements(connection),
                          .alerts = read_alerts(connection)};
  Query gaps(connection, kGapTable, "ORDER BY start_ms");
  for (Interval row; gaps.next(row.start, row.end);) saved.gaps.push_back(row);
  auto pictures = read_pictures(connection);
  for (auto& revision : saved.revisions) revision.rules.pictures = pictures[revision.id];
  game::SavedGame game = read_game(connection);
  game.first_pictures = pictures[kFirstRules];
  return {std::move(saved), std::move(game)};
}

std::vector<sky::Event> read_events(SQLite::Database& connection, std::size_t most) {
  std::vector<sky::Event> events;
  Query query(connection, kEventTable, "ORDER BY sequence DESC LIMIT ?", most);
  for (sky::Event row; query.next(event_columns(row));) events.push_back(row);
  std::ranges::reverse(events);
  return events;
}

std::vector<world::Reply> read_replies(SQLite::Database& connection) {
  std::vector<world::Reply> replies;
  Query query(connection, kReplyTable, "ORDER BY utc_ms");
  for (world::Reply row;
       query.next(row.request_id, row.fingerprint, row.bytes, row.utc, row.cancelled);)
    replies.push_back(row);
  return replies;
}

std::vector<world::AuditEntry> read_audit(SQLite::Database& connection, std::int64_t before_id,
                                          std::size_t most) {
  std::vector<world::AuditEntry> entries;
  Query query(connection,
              "SELECT id, utc_ms, game_ms, author, action, detail FROM audit WHERE id < ? "
              "ORDER BY id DESC LIMIT ?",
              before_id == 0 ? std::numeric_limits<std::int64_t>::max() : before_id, most);
  for (world::AuditEntry row;
       query.next(row.id, row.utc, row.time, row.author, row.action, row.detail);)
    entries.push_back(row);
  return entries;
}

}  // namespace almanac::storage
