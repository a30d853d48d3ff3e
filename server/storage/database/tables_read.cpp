#include <algorithm>

#include <nlohmann/json.hpp>
#include <set>
#include "server/storage/database/game_tables.hpp"
#include "server/storage/database/sql.hpp"
#include "server/storage/database/tables.hpp"

namespace almanac::storage {
namespace {

world::Identity read_identity(SQLite::Database& connection) {
  world::Identity identity;
  Query query(connection, "SELECT id, seed, days_per_season, roll_version FROM world");
  require_row(
      query.next(identity.world_id, identity.seed, identity.days_per_season, identity.roll_version),
      "seed");
  return identity;
}

world::ClockRecord read_clock(SQLite::Database& connection) {
  world::ClockRecord clock;
  std::optional<world::MoveKind> kind;
  std::optional<GameTime> target;
  Query query(connection,
              "SELECT game_ms, scale, paused, epoch, saved_utc_ms, events_utc_ms, move_kind, "
              "move_target_ms, last_override_id, last_revision_id, last_event, missed_ms, "
              "last_announcement_id, move_request_id FROM clock");
  require_row(
      query.next(clock.now, clock.scale, clock.paused, clock.epoch, clock.saved_at,
                 clock.utc_events_through, kind, target, clock.last_override, clock.last_revision,
                 clock.last_event, clock.missed, clock.last_announcement, clock.move_request_id),
      "clock");
  if (kind && target) clock.move = {*kind, *target};
  return clock;
}

std::vector<world::RevisionRecord> read_revisions(SQLite::Database& connection) {
  std::vector<world::RevisionRecord> revisions;
  std::set<RevisionId> lists_read;
  Query query(connection,
              "SELECT id, start_ms, rules, method, zone_list, zone_patch FROM revision "
              "ORDER BY start_ms");
  std::optional<RevisionId> list;
  std::string patch;
  for (world::RevisionRecord row;
       query.next(row.id, row.start, row.rules.text, row.rules.method, list, patch);) {
    revisions.push_back(row);
    if (!list) continue;
    const auto places = nlohmann::json::parse(patch);
    auto& zones = revisions.back().rules.zones.emplace(world::StoredZones{*list});
    places.at("dropped").get_to(zones.patch.dropped);
    places.at("inserted_at").get_to(zones.patch.inserted_at);
    if (lists_read.insert(*list).second)
      require_row(
          Query(connection, "SELECT zones FROM zone_list WHERE id = ?", *list).next(zones.text),
          "list of zones");
  }
  return revisions;
}

std::vector<sky::Override> read_overrides(SQLite::Database& connection) {
  std::vector<sky::Override> records;
  Query query(connection,
              "SELECT id, zone, state, intensity, priority, start_ms, end_ms, survives_restart, "
              "author, reason, real_start_utc_ms, real_length_ms, own_kind, x, y, radius, "
              "toward_deg, speed, event_id FROM override ORDER BY id");
  std::optional<sky::Micro> x;
  sky::Path path;
  std::string zone;
  std::optional<GameTime> end;
  for (sky::Override row;
       query.next(row.id, zone, row.state, row.intensity, row.priority, row.span.start, end,
                  row.survives_restart, row.author, row.reason, row.real_start, row.real_length,
                  row.own_kind, x, path.y, path.radius, path.toward_deg, path.speed_tiles_per_hour,
                  row.event_id);) {
    path.x = x.value_or(sky::Micro());
    row.path = x ? std::optional(path) : std::nullopt;
    row.zone = sky::ZoneId(zone);
    row.span.end = end.value_or(kNever);
    records.push_back(row);
  }
  return records;
}

std::vector<world::Announcement> read_announcements(SQLite::Database& connection) {
  std::vector<world::Announcement> announcements;
  Query query(connection, "SELECT id, game_ms, utc_ms, text, author FROM announcement ORDER BY id");
  GameTime time;
  std::optional<UtcTime> utc;
  for (world::Announcement row; query.next(row.id, time, utc, row.text, row.author);) {
    row.due = time;
    if (utc) row.due = *utc;
    announcements.push_back(row);
  }
  return announcements;
}

}  // namespace

game::Saved read_world(SQLite::Database& connection) {
  world::SavedWorld saved{.identity = read_identity(connection),
                          .clock = read_clock(connection),
                          .revisions = read_revisions(connection),
                          .overrides = read_overrides(connection),
                          .announcements = read_announcements(connection)};
  Query gaps(connection, "SELECT start_ms, end_ms FROM gap ORDER BY start_ms");
  for (Interval row; gaps.next(row.start, row.end);) saved.gaps.push_back(row);
  return {std::move(saved), read_game(connection)};
}

std::vector<sky::Event> read_events(SQLite::Database& connection, std::size_t most) {
  std::vector<sky::Event> events;
  Query query(
      connection,
      "SELECT sequence, kind, game_ms, zone, name, previous, text, count, from_ms, due_in_ms, moon "
      "FROM event ORDER BY sequence DESC LIMIT ?",
      most);
  for (sky::Event row;
       query.next(row.sequence, row.kind, row.time, row.zone_id, row.name, row.previous, row.text,
                  row.count, row.from, row.due_in, row.moon_id);) {
    events.push_back(row);
  }
  std::ranges::reverse(events);
  return events;
}

std::vector<world::Reply> read_replies(SQLite::Database& connection) {
  std::vector<world::Reply> replies;
  Query query(
      connection,
      "SELECT request_id, fingerprint, reply, utc_ms, cancelled FROM reply ORDER BY utc_ms");
  for (world::Reply row;
       query.next(row.request_id, row.fingerprint, row.bytes, row.utc, row.cancelled);) {
    replies.push_back(row);
  }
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
       query.next(row.id, row.utc, row.time, row.author, row.action, row.detail);) {
    entries.push_back(row);
  }
  return entries;
}

}  // namespace almanac::storage
