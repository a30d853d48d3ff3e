#include "server/storage/database/game_tables.hpp"

#include "server/storage/database/settlement_tables.hpp"
#include "server/storage/database/stakes_tables.hpp"

namespace almanac::storage {
namespace {

std::vector<game::Settlement> read_settlements(SQLite::Database& connection) {
  std::vector<game::Settlement> settlements;
  Query query(connection,
              "SELECT id, name, plot_x, plot_y, owner, founded_ms FROM settlement ORDER BY id");
  for (game::Settlement row;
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

std::vector<game::Player> read_players(SQLite::Database& connection) {
  std::vector<game::Player> players;
  Query query(
      connection,
      "SELECT id, name, token_hash, banned, x, y, thirst, hunger, stamina, deeds, food, "
      "wood, stone, fine_wood, seeds, ban_reason, invitation, last_seen_utc_ms, last_played_ms, "
      "invitation_id FROM player ORDER BY id");
  game::Player row;
  auto& pack = row.pack.values;
  std::array<std::int64_t, 3> needs{};
  std::int64_t deeds = 0;
  while (query.next(row.id, row.name, row.token_hash, row.banned, row.position.x, row.position.y,
                    needs[0], needs[1], needs[2], deeds, pack[0], pack[1], pack[2], pack[3],
                    pack[4], row.ban_reason, row.invitation.name, row.last_seen, row.last_played,
                    row.invitation.id)) {
    row.thirst = game::Need::from_units(needs[0]);
    row.hunger = game::Need::from_units(needs[1]);
    row.stamina = game::Need::from_units(needs[2]);
    for (const auto deed : sky::kAll<play::Deed>) row.deeds[deed] = (deeds >> raw(deed) & 1) != 0;
    players.push_back(row);
  }
  return players;
}

void write(StatementCache& run, const game::Settlement& settlement) {
  run("REPLACE INTO settlement (id, name, plot_x, plot_y, owner, founded_ms) VALUES (?, ?, "
      "?, ?, ?, ?)",
      settlement.id, settlement.name, settlement.plot.x, settlement.plot.y, settlement.owner,
      settlement.founded);
}

void write(StatementCache& run, const settlement::SettlementState& state) {
  write_settlement_state(run, state);
  write_stakes(run, state);
}

void write(StatementCache& run, const land::PlotRecord& plot) {
  const auto [x, y] = plot.id;
  run("DELETE FROM thing WHERE plot_x = ? AND plot_y = ?", x, y);
  run("REPLACE INTO plot (x, y, at_ms, waters) VALUES (?, ?, ?, ?)", x, y, plot.at,
      plot.waters.empty() ? std::nullopt : std::optional(write_waters(plot.waters)));
  for (const auto& [tile, thing] : plot.things) {
    run("INSERT INTO thing (plot_x, plot_y, tile, terrain, feature, progress, goal, planter, "
        "condition, bracing) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        x, y, tile, thing.terrain, thing.feature, thing.progress, thing.goal, thing.planter,
        thing.condition, thing.bracing);
  }
  write_crops(run, plot);
}

void write(StatementCache& run, const game::Player& player) {
  std::int64_t deeds = 0;
  for (const auto deed : sky::kAll<play::Deed>)
    deeds |= player.deeds[deed] ? std::int64_t{1} << raw(deed) : 0;
  const auto& pack = player.pack.values;
  run("REPLACE INTO player (id, name, token_hash, banned, x, y, thirst, hunger, stamina, "
      "deeds, food, wood, stone, fine_wood, seeds, ban_reason, invitation, last_seen_utc_ms, "
      "last_played_ms, invitation_id) "
      "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      player.id, player.name, Blob{player.token_hash}, player.banned, player.position.x,
      player.position.y, player.thirst.units(), player.hunger.units(), player.stamina.units(),
      deeds, pack[0], pack[1], pack[2], pack[3], pack[4], player.ban_reason, player.invitation.name,
      player.last_seen, player.last_played, player.invitation.id);
  write_carried(run, player);
}

void write(StatementCache& run, const game::ErasedPlayer& erased) {
  run("DELETE FROM player WHERE id = ?", erased.id);
  write_carried(run, {.id = erased.id});
}

void write(StatementCache& run, const game::Membership& each) {
  run("REPLACE INTO membership (settlement_id, player_id, has_joined, told) VALUES (?, ?, ?, ?)",
      each.settlement, each.player, each.has_joined, each.told);
}

void write(StatementCache& run, const game::ErasedMembership& erased) {
  run("DELETE FROM membership WHERE settlement_id = ? AND player_id = ?", erased.settlement,
      erased.player);
}

void write(StatementCache& run, const game::LastPlayer& last) {
  run("UPDATE clock SET last_player_id = ?", last.id);
}

}  // namespace

game::SavedGame read_game(SQLite::Database& connection) {
  game::SavedGame saved{.settlements = read_settlements(connection),
                        .settlement_states = read_settlement_states(connection),
                        .plots = read_plots(connection),
                        .players = read_players(connection)};
  Query(connection, "SELECT terrain_version, first_rules, last_player_id FROM world, clock")
      .next(saved.terrain_version, saved.first_rules, saved.last_player);
  Query members(connection, "SELECT settlement_id, player_id, has_joined, told FROM membership");
  for (game::Membership row; members.next(row.settlement, row.player, row.has_joined, row.told);)
    saved.memberships.push_back(row);
  read_stakes(connection, saved);
  return saved;
}

void write_record(StatementCache& run, const game::Record& record) {
  std::visit([&](const auto& each) { write(run, each); }, record);
}

}  // namespace almanac::storage
