#include "server/storage/database/game_tables.hpp"

#include <fmt/compile.h>

#include <nlohmann/json.hpp>

#include "server/storage/database/settlement_tables.hpp"

namespace almanac::storage {
namespace {

constexpr Table kSettlementTable{"settlement", "id, name, plot_x, plot_y, owner, founded_ms"};
constexpr Table kMembershipTable{"membership", "settlement_id, player_id, has_joined, told"};
constexpr Table kPlotTable{"plot", "x, y, at_ms, waters, rests_from_ms"};
constexpr Table kThingTable{"thing",
                            "plot_x, plot_y, tile, terrain, feature, progress, goal, planter, "
                            "condition, bracing, soil_crop, soil_harvests, soil_has_silt"};
constexpr Table kPlayerTable{
    "player",
    "token_hash, thirst, hunger, stamina, deeds, id, name, banned, x, y, ban_reason, invitation, "
    "invitation_id, last_seen_utc_ms, last_played_ms, food, wood, stone, fine_wood, seeds"};

// These give the runs of their tables' columns that need no converting.

auto settlement_columns(auto& row) {
  return std::tie(row.id, row.name, row.plot.x, row.plot.y, row.owner, row.founded);
}

auto thing_columns(auto& thing) {
  return std::tie(thing.terrain, thing.feature, thing.progress, thing.goal, thing.planter,
                  thing.condition, thing.bracing, thing.soil.crop, thing.soil.harvests,
                  thing.soil.has_silt);
}

auto crop_columns(auto& crop) {
  auto& kind = crop.kind;
  return std::tie(kind.id, kind.look, kind.hours, kind.food, kind.seeds, kind.grows_above_c,
                  kind.grows_below_c, kind.dies_below_c, kind.storm_hours, kind.dry_hours,
                  kind.wilt_hours, kind.keeps_hours, crop.age_hours, crop.dry_hours,
                  crop.storm_hours, crop.ripe_hours, crop.cover_hours);
}

auto player_columns(auto& player) {
  return std::tuple_cat(std::tie(player.id, player.name, player.banned, player.position.x,
                                 player.position.y, player.ban_reason, player.invitation.name,
                                 player.invitation.id, player.last_seen, player.last_played),
                        goods_columns(player.pack));
}

// A plot's water is stored as JSON, so that an SQL view can read it: [[depth, ice, snow], ...].
std::string write_waters(const land::Waters& waters) {
  // Each commit writes this for each changed plot, and a JSON tree would allocate for each tile.
  std::string pools;
  for (const land::Pool& pool : waters) {
    pools += pool == land::Pool()
                 ? ",[0,0,0]"
                 : fmt::format(FMT_COMPILE(",[{},{},{}]"), pool.depth, pool.ice, pool.snow);
  }
  return pools.replace(0, 1, "[") + "]";
}

land::Waters read_waters(std::string_view json) {
  using StoredPool = std::tuple<decltype(land::Pool::depth), decltype(land::Pool::ice),
                                decltype(land::Pool::snow)>;
  land::Waters waters(terrain::kPlotTiles);
  try {
    const auto pools = nlohmann::json::parse(json);
    for (std::size_t i = 0; i < waters.size(); ++i)
      std::tie(waters[i].depth, waters[i].ice, waters[i].snow) = pools.at(i).get<StoredPool>();
  } catch (const nlohmann::json::exception&) {
    damaged("a plot's waters cannot be read");
  }
  return waters;
}

std::vector<land::PlotRecord> read_plots(SQLite::Database& connection) {
  std::vector<land::PlotRecord> plots;
  Query query(connection, kPlotTable, "ORDER BY x, y");
  std::optional<std::string> waters;
  for (land::PlotRecord row; query.next(row.id.x, row.id.y, row.at, waters, row.rests_from);) {
    row.waters = waters ? read_waters(*waters) : land::Waters();
    plots.push_back(row);
  }
  Query things(connection, kThingTable);
  terrain::PlotId id;
  int tile = 0;
  for (land::Thing row; things.next(id.x, id.y, tile, thing_columns(row));)
    row_with(plots, id, "it has no plot for a changed tile").things.emplace(tile, row);
  Query crops(connection, "SELECT * FROM crop");
  std::optional<terrain::Harm> cause;
  GameTime died;
  for (land::Crop row;
       crops.next(id.x, id.y, tile, crop_columns(row), cause, died, row.kind.is_plain,
                  row.cover_growth_percent, row.cover_sheds_rain);) {
    row.death = cause ? std::optional(land::Death{*cause, died}) : std::nullopt;
    row_with(plots, id).things[tile].crop = row;
  }
  return plots;
}

void write(StatementCache& run, const land::PlotRecord& plot) {
  const auto [x, y] = plot.id;
  run("DELETE FROM thing WHERE plot_x = ? AND plot_y = ?", x, y);
  run.replace(kPlotTable, x, y, plot.at,
              plot.waters.empty() ? std::nullopt : std::optional(write_waters(plot.waters)),
              plot.rests_from);
  for (const auto& [tile, thing] : plot.things)
    run.insert(kThingTable, x, y, tile, thing_columns(thing));
  run("DELETE FROM crop WHERE plot_x = ? AND plot_y = ?", x, y);
  for (const auto& [tile, thing] : plot.things) {
    const auto& crop = thing.crop;
    if (!crop) continue;
    run("INSERT INTO crop VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
        "?, ?, ?, ?)",
        x, y, tile, crop_columns(*crop), part_of(crop->death, &land::Death::cause),
        part_of(crop->death, &land::Death::time), crop->kind.is_plain, crop->cover_growth_percent,
        crop->cover_sheds_rain);
  }
}

std::vector<game::Player> read_players(SQLite::Database& connection) {
  std::vector<game::Player> players;
  Query query(connection, kPlayerTable, "ORDER BY id");
  std::array<std::int64_t, 3> needs{};
  std::int64_t deeds = 0;
  for (game::Player row;
       query.next(row.token_hash, needs[0], needs[1], needs[2], deeds, player_columns(row));) {
    row.thirst = game::Need::from_units(needs[0]);
    row.hunger = game::Need::from_units(needs[1]);
    row.stamina = game::Need::from_units(needs[2]);
    for (const auto deed : sky::kAll<play::Deed>) row.deeds[deed] = (deeds >> raw(deed) & 1) != 0;
    players.push_back(row);
  }
  game::PlayerId id{};
  terrain::Good good{};
  int amount = 0;
  for (Query carried(connection, "SELECT * FROM carried"); carried.next(id, good, amount);)
    row_with(players, id).pack[good] = amount;
  Query starter(connection, "SELECT * FROM starter_goods");
  for (int received = 0; starter.next(id, good, amount, received);) {
    row_with(players, id).starter_carried[good] = amount;
    row_with(players, id).starter_received[good] = received;
  }
  return players;
}

void write_carried(StatementCache& run, const game::Player& player) {
  run("DELETE FROM carried WHERE player_id = ?", player.id);
  write_goods(run, "INSERT INTO carried VALUES (?, ?, ?)", player.id, player.pack);
  run("DELETE FROM starter_goods WHERE player_id = ?", player.id);
  for (const auto good : sky::kAll<terrain::Good>) {
    if (player.starter_carried[good] + player.starter_received[good] > 0)
      run("INSERT INTO starter_goods VALUES (?, ?, ?, ?)", player.id, good,
          player.starter_carried[good], player.starter_received[good]);
  }
}

void write(StatementCache& run, const game::Player& player) {
  std::int64_t deeds = 0;
  for (const auto deed : sky::kAll<play::Deed>)
    deeds |= player.deeds[deed] ? std::int64_t{1} << raw(deed) : 0;
  run.replace(kPlayerTable, Blob{player.token_hash}, player.thirst.units(), player.hunger.units(),
              player.stamina.units(), deeds, player_columns(player));
  write_carried(run, player);
}

void write(StatementCache& run, const game::ErasedPlayer& erased) {
  run("DELETE FROM player WHERE id = ?", erased.id);
  write_carried(run, {.id = erased.id});
}

void write(StatementCache& run, const game::Settlement& settlement) {
  run.replace(kSettlementTable, settlement_columns(settlement));
}

void write(StatementCache& run, const settlement::SettlementState& state) {
  write_settlement_state(run, state);
}

void write(StatementCache& run, const game::ErasedSettlement& erased) {
  erase_settlement_state(run, erased.id);
  run("DELETE FROM settlement WHERE id = ?", erased.id);
}

void write(StatementCache& run, const game::Membership& each) {
  run.replace(kMembershipTable, each.settlement, each.player, each.has_joined, each.told);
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
  game::SavedGame saved{.plots = read_plots(connection), .players = read_players(connection)};
  Query(connection, "SELECT terrain_version, first_rules, last_player_id FROM world, clock")
      .next(saved.terrain_version, saved.first_rules, saved.last_player);
  Query settlements(connection, kSettlementTable, "ORDER BY id");
  for (game::Settlement row; settlements.next(settlement_columns(row));)
    saved.settlements.push_back(row);
  Query members(connection, kMembershipTable);
  for (game::Membership row; members.next(row.settlement, row.player, row.has_joined, row.told);)
    saved.memberships.push_back(row);
  read_settlement_states(connection, saved);
  return saved;
}

void write_record(StatementCache& run, const game::Record& record) {
  std::visit([&](const auto& each) { write(run, each); }, record);
}

}  // namespace almanac::storage
