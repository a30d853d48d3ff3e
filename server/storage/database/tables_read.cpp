#include <algorithm>

#include <nlohmann/json.hpp>
#include <set>
#include "server/storage/database/settlement_tables.hpp"
#include "server/storage/database/sql.hpp"
#include "server/storage/database/stakes_tables.hpp"
#include "server/storage/database/tables.hpp"

namespace almanac::storage {
namespace {

void require_row(bool found, std::string_view table) {
  if (!found)
    throw std::runtime_error(fmt::format("the stored world is damaged: it has no {}", table));
}

world::Identity read_identity(SQLite::Database& connection) {
  world::Identity identity;
  Query query(connection,
              "SELECT id, seed, days_per_season, roll_version, terrain_version, first_rules "
              "FROM world");
  require_row(query.next(identity.world_id, identity.seed, identity.days_per_season,
                         identity.roll_version, identity.terrain_version, identity.first_rules),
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
              "last_announcement_id, last_player_id, move_request_id FROM clock");
  require_row(query.next(clock.now, clock.scale, clock.paused, clock.epoch, clock.saved_at,
                         clock.utc_events_through, kind, target, clock.last_override,
                         clock.last_revision, clock.last_event, clock.missed,
                         clock.last_announcement, clock.last_player, clock.move_request_id),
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

std::vector<world::Settlement> read_settlements(SQLite::Database& connection) {
  std::vector<world::Settlement> settlements;
  Query query(connection,
              "SELECT id, name, plot_x, plot_y, owner, founded_ms FROM settlement ORDER BY id");
  for (world::Settlement row;
       query.next(row.id, row.name, row.plot.x, row.plot.y, row.owner, row.founded);)
    settlements.push_back(row);
  return settlements;
}

std::vector<land::PlotRecord> read_plots(SQLite::Database& connection) {
  std::vector<land::PlotRecord> plots;
  Query query(connection, "SELECT x, y, at_ms, waters FROM plot ORDER BY x, y");
  std::optional<std::string> waters;
  for (land::PlotRecord row; query.next(row.id.x, row.id.y, row.at, waters);) {
    row.waters = waters ? read_waters(*waters) : land::Waters();
    plots.push_back(row);
  }
  Query things(connection,
               "SELECT plot_x, plot_y, tile, terrain, feature, progress, goal, planter, condition, "
               "bracing FROM thing");
  terrain::PlotId id;
  int tile = 0;
  for (land::Thing row; things.next(id.x, id.y, tile, row.terrain, row.feature, row.progress,
                                    row.goal, row.planter, row.condition, row.bracing);) {
    const auto plot = std::ranges::lower_bound(plots, id, {}, &land::PlotRecord::id);
    require_row(plot != plots.end() && plot->id == id, "plot for a changed tile");
    plot->things.emplace(tile, row);
  }
  return plots;
}

std::vector<world::Player> read_players(SQLite::Database& connection) {
  std::vector<world::Player> players;
  Query query(
      connection,
      "SELECT id, name, token_hash, banned, x, y, thirst, hunger, stamina, deeds, food, "
      "wood, stone, fine_wood, seeds, ban_reason, invitation, last_seen_utc_ms, last_played_ms, "
      "invitation_id FROM player ORDER BY id");
  world::Player row;
  auto& pack = row.pack.values;
  std::array<std::int64_t, 3> needs{};
  std::int64_t deeds = 0;
  while (query.next(row.id, row.name, row.token_hash, row.banned, row.position.x, row.position.y,
                    needs[0], needs[1], needs[2], deeds, pack[0], pack[1], pack[2], pack[3],
                    pack[4], row.ban_reason, row.invitation.name, row.last_seen, row.last_played,
                    row.invitation.id)) {
    row.thirst = world::Need::from_units(needs[0]);
    row.hunger = world::Need::from_units(needs[1]);
    row.stamina = world::Need::from_units(needs[2]);
    for (const auto deed : sky::kAll<play::Deed>) row.deeds[deed] = (deeds >> raw(deed) & 1) != 0;
    players.push_back(row);
  }
  return players;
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

world::SavedWorld read_world(SQLite::Database& connection) {
  world::SavedWorld saved{.identity = read_identity(connection),
                          .clock = read_clock(connection),
                          .revisions = read_revisions(connection),
                          .overrides = read_overrides(connection),
                          .settlements = read_settlements(connection),
                          .settlement_states = read_settlement_states(connection),
                          .plots = read_plots(connection),
                          .players = read_players(connection),
                          .announcements = read_announcements(connection)};
  Query gaps(connection, "SELECT start_ms, end_ms FROM gap ORDER BY start_ms");
  for (Interval row; gaps.next(row.start, row.end);) saved.gaps.push_back(row);
  Query members(connection, "SELECT settlement_id, player_id, has_joined, told FROM membership");
  for (world::Membership row; members.next(row.settlement, row.player, row.has_joined, row.told);)
    saved.memberships.push_back(row);
  read_stakes(connection, saved);
  return saved;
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
