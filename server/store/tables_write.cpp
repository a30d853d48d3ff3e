#include <span>

#include "server/store/colony_tables.hpp"
#include "server/store/sql.hpp"
#include "server/store/tables.hpp"

namespace almanac::store {
namespace {

void write(Runner& run, const world::ClockRecord& clock) {
  const auto& move = clock.move;
  run("REPLACE INTO clock VALUES (1, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", clock.now, clock.scale,
      clock.paused, clock.epoch, clock.saved_at, clock.utc_events_through,
      move ? std::optional(move->kind) : std::nullopt,
      move ? std::optional(move->target) : std::nullopt, clock.last_override, clock.last_revision,
      clock.last_event);
}

void write(Runner& run, const sky::Override& record) {
  run("REPLACE INTO override VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", record.id, record.zone.key(),
      record.state, record.intensity, record.priority, record.span.start,
      record.span.end == kNever ? std::nullopt : std::optional(record.span.end),
      record.survives_restart, record.author, record.reason);
}

void write(Runner& run, const world::ErasedOverride& erased) {
  run("DELETE FROM override WHERE id = ?", erased.id);
}

void write(Runner& run, const world::RevisionRecord& revision) {
  run("DELETE FROM revision WHERE start_ms >= ?", revision.start);
  run("INSERT INTO revision VALUES (?, ?, ?)", revision.id, revision.start, revision.rules);
}

void write(Runner& run, const world::Gaps& gaps) {
  run("DELETE FROM gap");
  for (const Interval& gap : gaps.all) run("INSERT INTO gap VALUES (?, ?)", gap.start, gap.end);
}

void write(Runner& run, const world::Settlement& settlement) {
  run("REPLACE INTO settlement VALUES (?, ?, ?, ?, ?, ?)", settlement.id, settlement.name,
      settlement.plot.x, settlement.plot.y, settlement.owner, settlement.founded);
}

void write(Runner& run, const colony::Colony& colony) { write_colony(run, colony); }

void write(Runner& run, const land::PlotRecord& plot) {
  const auto [x, y] = plot.id;
  run("DELETE FROM thing WHERE plot_x = ? AND plot_y = ?", x, y);
  run("REPLACE INTO plot VALUES (?, ?, ?, ?)", x, y, plot.at,
      plot.waters.empty() ? std::nullopt : std::optional(write_waters(plot.waters)));
  for (const auto& [tile, thing] : plot.things) {
    run("INSERT INTO thing VALUES (?, ?, ?, ?, ?, ?, ?, ?)", x, y, tile, thing.terrain,
        thing.feature, thing.progress, thing.goal, thing.planter);
  }
}

void write(Runner& run, const world::Player& player) {
  std::int64_t deeds = 0;
  for (const auto deed : sky::kAll<play::Deed>)
    deeds |= player.deeds[deed] ? std::int64_t{1} << raw(deed) : 0;
  const auto& [food, wood, stone, fine_wood, seeds] = player.pack.values;
  run("REPLACE INTO player VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", player.id,
      player.name, Blob{player.token_hash}, player.banned, player.position.x, player.position.y,
      player.thirst.units(), player.hunger.units(), player.stamina.units(), deeds, food, wood,
      stone, fine_wood, seeds);
}

void write(Runner& run, const world::AuditEntry& entry) {
  run("INSERT INTO audit VALUES (NULL, ?, ?, ?, ?, ?)", entry.utc, entry.time, entry.author,
      entry.action, entry.detail);
}

void write(Runner& run, const world::Reply& reply) {
  run("REPLACE INTO reply VALUES (?, ?, ?, ?)", reply.request_id, Blob{reply.fingerprint},
      Blob{reply.bytes}, reply.utc);
}

void write(Runner& run, const sky::Event& event) {
  run("REPLACE INTO event VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", event.sequence, event.kind,
      event.time, event.zone_id, event.name, event.previous, event.text, event.count, event.from,
      event.due_in);
}

}  // namespace

void write_new_world(SQLite::Database& connection, const world::SavedWorld& world) {
  Runner run(connection);
  const auto& identity = world.identity;
  run("INSERT INTO world VALUES (1, ?, ?, ?, ?, ?, ?)", identity.world_id, identity.seed,
      identity.calendar.days_per_season, identity.roll_version, identity.terrain_version,
      identity.first_rules);
  write(run, world.clock);
  for (const auto& revision : world.revisions) write(run, revision);
}

void write_changes(SQLite::Database& connection, const world::Changes& changes,
                   std::size_t kept_events) {
  Runner run(connection);
  write(run, changes.clock);
  for (const auto& record : changes.records) {
    std::visit([&](const auto& each) { write(run, each); }, record);
  }
  const std::span events(changes.events);
  for (const auto& event : events.last(std::min(events.size(), kept_events))) write(run, event);
  run("DELETE FROM event WHERE sequence <= ? - ?", changes.clock.last_event, kept_events);
  run("DELETE FROM reply WHERE utc_ms < ?",
      UtcTime(changes.clock.saved_at - world::kReplyLifetime));
}

}  // namespace almanac::store
