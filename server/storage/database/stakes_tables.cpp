#include "server/storage/database/stakes_tables.hpp"

#include <algorithm>

namespace almanac::storage {
namespace {

// The first goods have columns of their own, in the order of the enumeration.
constexpr std::size_t kGoodsWithColumns = 5;

// These functions pass a table's non-key columns to `use`, so reading and writing share one list.
auto with_crop_columns(auto& crop, auto use) {
  auto& kind = crop.kind;
  return use(kind.id, kind.look, kind.hours, kind.food, kind.seeds, kind.grows_above_c,
             kind.grows_below_c, kind.dies_below_c, kind.storm_hours, kind.dry_hours,
             kind.wilt_hours, kind.keeps_hours, crop.age_hours, crop.dry_hours, crop.storm_hours,
             crop.ripe_hours, crop.cover_hours);
}

auto with_stakes_columns(auto& state, auto use) {
  auto& season = state.season;
  return use(state.field_crop, state.field_harvest, state.firewood_owed, state.is_hearth_cold,
             state.last_trial, state.trial_seen, state.refuge, season.number, season.hungry_days,
             season.departures, season.harvest, season.has_weathered_trial,
             season.has_lacked_firewood, season.goals_met);
}

auto with_departure_columns(auto& departure, auto use) {
  auto& skills = departure.skills.values;
  return use(departure.number, departure.time, departure.to, departure.name, departure.role,
             skills[0], skills[1], skills[2]);
}

void write_goods(StatementCache& run, const char* insert, auto owner, const terrain::Goods& goods) {
  for (const auto good : sky::kAll<terrain::Good>) {
    if (std::cmp_greater_equal(raw(good), kGoodsWithColumns) && goods[good] > 0)
      run(insert, owner, good, goods[good]);
  }
}

// `rows` must be in order of id.
template <class Row, class Id>
Row& row_with(std::vector<Row>& rows, Id id) {
  const auto found = std::ranges::lower_bound(rows, id, {}, &Row::id);
  if (found == rows.end() || found->id != id)
    throw std::runtime_error("the stored world is damaged: a row belongs to nothing");
  return *found;
}

void read_crops(SQLite::Database& connection, std::vector<land::PlotRecord>& plots) {
  Query query(connection, "SELECT * FROM crop");
  terrain::PlotId id;
  int tile = 0;
  std::optional<terrain::Harm> cause;
  GameTime died;
  for (land::Crop row; with_crop_columns(row, [&](auto&... columns) {
         return query.next(id.x, id.y, tile, columns..., cause, died, row.kind.is_plain);
       });) {
    row.death = cause ? std::optional(land::Death{*cause, died}) : std::nullopt;
    row_with(plots, id).things[tile].crop = row;
  }
}

void read_emigration(SQLite::Database& connection, game::SavedGame& saved) {
  play::SettlementId id{};
  Query allies(connection,
               "SELECT settlement_id, ally_id, taken_in FROM ally ORDER BY settlement_id, place");
  for (settlement::Ally row; allies.next(id, row.id, row.taken_in);) {
    row.name = row_with(saved.settlements, row.id).name;
    row_with(saved.settlement_states, id).allies.push_back(row);
  }
  Query departures(connection, "SELECT * FROM departure ORDER BY settlement_id, number");
  for (settlement::Departure row; with_departure_columns(
           row, [&](auto&... columns) { return departures.next(id, columns...); });)
    row_with(saved.settlement_states, id).departures.push_back(row);
}

}  // namespace

void write_crops(StatementCache& run, const land::PlotRecord& plot) {
  run("DELETE FROM crop WHERE plot_x = ? AND plot_y = ?", plot.id.x, plot.id.y);
  for (const auto& each : plot.things) {
    const std::optional<land::Crop>& crop = each.second.crop;
    if (!crop) continue;
    const std::optional<land::Death>& death = crop->death;
    with_crop_columns(*crop, [&](const auto&... columns) {
      run("INSERT INTO crop VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
          "?, ?)",
          plot.id.x, plot.id.y, each.first, columns...,
          death ? std::optional(death->cause) : std::nullopt,
          death ? std::optional(death->time) : std::nullopt, crop->kind.is_plain);
    });
  }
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

void write_stakes(StatementCache& run, const settlement::SettlementState& state) {
  with_stakes_columns(state, [&](const auto&... columns) {
    run("REPLACE INTO settlement_stakes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        state.id, columns...);
  });
  for (const char* erase :
       {"DELETE FROM stocked WHERE settlement_id = ?", "DELETE FROM field WHERE settlement_id = ?",
        "DELETE FROM departure WHERE settlement_id = ?"})
    run(erase, state.id);
  write_goods(run, "INSERT INTO stocked VALUES (?, ?, ?)", state.id, state.stock);
  int place = 0;
  for (const auto [x, y] : state.fields)
    run("INSERT INTO field VALUES (?, ?, ?, ?)", state.id, ++place, x, y);
  for (const auto building : sky::kAll<terrain::Building>) {
    if (state.unlocked[building]) run("REPLACE INTO unlocked VALUES (?, ?)", state.id, building);
  }
  place = 0;
  for (const settlement::Ally& ally : state.allies)
    run("REPLACE INTO ally VALUES (?, ?, ?, ?)", state.id, ++place, ally.id, ally.taken_in);
  for (const settlement::Departure& departure : state.departures) {
    with_departure_columns(departure, [&](const auto&... columns) {
      run("INSERT INTO departure VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", state.id, columns...);
    });
  }
}

void read_stakes(SQLite::Database& connection, game::SavedGame& saved) {
  read_crops(connection, saved.plots);
  read_emigration(connection, saved);
  auto& states = saved.settlement_states;
  play::SettlementId id{};
  Query stakes(connection, "SELECT * FROM settlement_stakes");
  for (settlement::SettlementState row;
       with_stakes_columns(row, [&](auto&... columns) { return stakes.next(id, columns...); });) {
    const auto tie = [](auto&... columns) { return std::tie(columns...); };
    with_stakes_columns(row_with(states, id), tie) = with_stakes_columns(row, tie);
  }
  Query fields(connection, "SELECT settlement_id, x, y FROM field ORDER BY settlement_id, place");
  for (terrain::TilePos row; fields.next(id, row.x, row.y);)
    row_with(states, id).fields.push_back(row);
  Query unlocked(connection, "SELECT * FROM unlocked");
  for (terrain::Building row{}; unlocked.next(id, row);) row_with(states, id).unlocked[row] = true;

  terrain::Good good{};
  int amount = 0;
  for (Query stocked(connection, "SELECT * FROM stocked"); stocked.next(id, good, amount);)
    row_with(states, id).stock[good] = amount;
  game::PlayerId player{};
  for (Query carried(connection, "SELECT * FROM carried"); carried.next(player, good, amount);)
    row_with(saved.players, player).pack[good] = amount;
  int received = 0;
  for (Query starter(connection, "SELECT * FROM starter_goods");
       starter.next(player, good, amount, received);) {
    row_with(saved.players, player).starter_carried[good] = amount;
    row_with(saved.players, player).starter_received[good] = received;
  }
}

}  // namespace almanac::storage
