#include <span>

#include <nlohmann/json.hpp>
#include "server/storage/database/calendar_tables.hpp"
#include "server/storage/database/game_tables.hpp"
#include "server/storage/database/sql.hpp"
#include "server/storage/database/tables.hpp"

namespace almanac::storage {
namespace {

void write(StatementCache& run, const world::ClockRecord& clock) {
  const auto& move = clock.move;
  run("UPDATE clock SET (game_ms, scale, paused, epoch, saved_utc_ms, events_utc_ms, move_kind, "
      "move_target_ms, last_override_id, last_revision_id, last_event, missed_ms, "
      "last_announcement_id, move_request_id) = (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      clock.now, clock.scale, clock.paused, clock.epoch, clock.saved_at, clock.utc_events_through,
      move ? std::optional(move->kind) : std::nullopt,
      move ? std::optional(move->target) : std::nullopt, clock.last_override, clock.last_revision,
      clock.last_event, clock.missed, clock.last_announcement, clock.move_request_id);
}

void write(StatementCache& run, const sky::Override& record) {
  const auto of_path = [&](sky::Micro sky::Path::*figure) {
    return record.path ? std::optional(*record.path.*figure) : std::nullopt;
  };
  run("REPLACE INTO override (id, zone, state, intensity, priority, start_ms, end_ms, "
      "survives_restart, author, reason, real_start_utc_ms, real_length_ms, own_kind, x, y, "
      "radius, toward_deg, speed, event_id) "
      "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      record.id, record.zone.key(), record.state, record.intensity, record.priority,
      record.span.start, record.span.end == kNever ? std::nullopt : std::optional(record.span.end),
      record.survives_restart, record.author, record.reason, record.real_start, record.real_length,
      record.own_kind, of_path(&sky::Path::x), of_path(&sky::Path::y), of_path(&sky::Path::radius),
      of_path(&sky::Path::toward_deg), of_path(&sky::Path::speed_tiles_per_hour), record.event_id);
}

void write(StatementCache& run, const world::CalendarRecord& record) {
  write_calendar(run, record.calendar);
}

void write(StatementCache& run, const world::ErasedOverride& erased) {
  run("DELETE FROM override WHERE id = ?", erased.id);
}

void write(StatementCache& run, const world::Announcement& announcement) {
  const auto* time = std::get_if<GameTime>(&announcement.due);
  const auto* utc = std::get_if<UtcTime>(&announcement.due);
  run("INSERT INTO announcement (id, game_ms, utc_ms, text, author) VALUES (?, ?, ?, ?, ?)",
      announcement.id, time != nullptr ? std::optional(*time) : std::nullopt,
      utc != nullptr ? std::optional(*utc) : std::nullopt, announcement.text, announcement.author);
}

void write(StatementCache& run, const world::ErasedAnnouncement& erased) {
  run("DELETE FROM announcement WHERE id = ?", erased.id);
}

void write(StatementCache& run, const world::RevisionRecord& revision) {
  run("DELETE FROM revision WHERE start_ms >= ?", revision.start);
  const auto& [text, zones, method] = revision.rules;
  if (zones) {
    run("INSERT INTO revision (id, start_ms, rules, method, zone_list, zone_patch) "
        "VALUES (?, ?, ?, ?, ?, ?)",
        revision.id, revision.start, text, method, zones->list,
        nlohmann::json{{"dropped", zones->patch.dropped}, {"inserted_at", zones->patch.inserted_at}}
            .dump());
    if (!zones->text.empty())
      run("INSERT OR IGNORE INTO zone_list (id, zones) VALUES (?, ?)", zones->list, zones->text);
  } else {
    run("INSERT INTO revision (id, start_ms, rules, method) VALUES (?, ?, ?, ?)", revision.id,
        revision.start, text, method);
  }
  run("DELETE FROM zone_list WHERE id NOT IN (SELECT zone_list FROM revision WHERE zone_list NOT "
      "NULL)");
}

void write(StatementCache& run, const world::Gaps& gaps) {
  run("DELETE FROM gap");
  for (const Interval& gap : gaps.all)
    run("INSERT INTO gap (start_ms, end_ms) VALUES (?, ?)", gap.start, gap.end);
}

void write(StatementCache& run, const world::CancelledRequest& request) {
  run("UPDATE reply SET cancelled = ? WHERE request_id = ?", request.message, request.request_id);
}

void write(StatementCache& run, const world::AuditEntry& entry) {
  run("INSERT INTO audit (utc_ms, game_ms, author, action, detail) VALUES (?, ?, ?, ?, ?)",
      entry.utc, entry.time, entry.author, entry.action, entry.detail);
}

void write(StatementCache& run, const world::Reply& reply) {
  run("REPLACE INTO reply (request_id, fingerprint, reply, utc_ms) VALUES (?, ?, ?, ?)",
      reply.request_id, Blob{reply.fingerprint}, Blob{reply.bytes}, reply.utc);
}

void write(StatementCache& run, const sky::Event& event) {
  run("REPLACE INTO event (sequence, kind, game_ms, zone, name, previous, text, count, "
      "from_ms, due_in_ms, moon) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      event.sequence, event.kind, event.time, event.zone_id, event.name, event.previous, event.text,
      event.count, event.from, event.due_in, event.moon_id);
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
  for (const auto& event : events.last(std::min(events.size(), kept_events))) write(run, event);
  run("DELETE FROM event WHERE sequence <= ? - ?", changes.clock.last_event, kept_events);
  run("DELETE FROM reply WHERE utc_ms < ?",
      UtcTime(changes.clock.saved_at - world::kReplyLifetime));
}

}  // namespace almanac::storage
