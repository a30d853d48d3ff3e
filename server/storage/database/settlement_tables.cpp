#include "server/storage/database/settlement_tables.hpp"

#include "server/sim/game/settlement/chronicle.hpp"

namespace almanac::storage {
namespace {

using settlement::SettlementState;
using settlement::Settler;
using terrain::TilePos;

constexpr Table kStateTable{
    "settlement_state",
    "settlement_id, at_ms, age, last_day, spirit, last_revel, anchor_kept_in, revels_held, "
    "anchors_kept, anchors_missed, stream, is_famished, has_had_snow, has_had_storm, told, food, "
    "wood, stone, fine_wood, seeds"};
constexpr Table kSettlerTable{
    "settler",
    "settlement_id, number, name, role, x, y, activity, task_x, task_y, task_progress, load, "
    "load_amount, rest, sustenance, beauty, appetite, morale, tier, has_seen_grove, music, "
    "building, gathering, music_experience, building_experience, gathering_experience, nature, "
    "solitude, composed_ticks, composed_morale, hardship, is_ill"};
constexpr Table kOrderTable{"build_order", "settlement_id, place, kind, x, y, gives_way"};
constexpr Table kClearingTable{"clearing", "settlement_id, place, x, y"};
constexpr Table kCompositionTable{"composition",
                                  "settlement_id, place, title, composer, depth, performances"};
constexpr Table kRevelTable{"revel", "settlement_id, ticks, pieces, depth, is_sparse"};

// These give their tables' columns after the key.

auto state_columns(auto& state) {
  return std::tuple_cat(
      std::tie(state.at, state.age, state.last_day, state.spirit, state.last_revel,
               state.festival_kept_in, state.revels_held, state.festivals_kept,
               state.festivals_missed, state.stream, state.is_famished, state.has_had_snow,
               state.has_had_storm, state.told),
      goods_columns(state.stock));
}

auto settler_columns(auto& settler) {
  auto& skills = settler.skills.values;
  auto& earned = settler.experience.values;
  auto& inspiration = settler.inspiration.values;
  return std::tie(settler.name, settler.role, settler.position.x, settler.position.y,
                  settler.task.activity, settler.task.place.x, settler.task.place.y,
                  settler.task.progress, settler.load, settler.load_amount, settler.rest,
                  settler.sustenance, settler.beauty, settler.appetite, settler.morale,
                  settler.tier, settler.has_seen_grove, skills[0], skills[1], skills[2], earned[0],
                  earned[1], earned[2], inspiration[0], inspiration[1], settler.composed_ticks,
                  settler.composed_morale, settler.hardship, settler.is_ill);
}

auto stakes_columns(auto& state) {
  auto& season = state.season;
  return std::tie(state.field_crop, state.field_harvest, state.firewood_owed, state.is_hearth_cold,
                  state.last_trial, state.trial_seen, state.refuge, season.number,
                  season.hungry_days, season.departures, season.harvest, season.has_weathered_trial,
                  season.has_lacked_firewood, season.goals_met);
}

auto progress_columns(auto& state) {
  return std::tie(state.seasons_lived, state.trials_weathered, state.stages_paid,
                  state.season.goals_drawn, state.season.spent, state.trade.visits, state.trade.due,
                  state.trade.leaves);
}

auto ordeal_columns(auto& ordeal) {
  return std::tie(ordeal.kind, ordeal.strength, ordeal.hours, ordeal.unwarmed, ordeal.harmed);
}

auto departure_columns(auto& departure) {
  auto& skills = departure.skills.values;
  return std::tie(departure.number, departure.time, departure.to, departure.name, departure.role,
                  skills[0], skills[1], skills[2]);
}

void write_settlers(StatementCache& run, const SettlementState& state) {
  run("DELETE FROM mood WHERE settlement_id = ?", state.id);
  run("DELETE FROM settler WHERE settlement_id = ? AND number > ?", state.id, state.population());
  int number = 0;
  for (const Settler& settler : state.settlers) {
    run.replace(kSettlerTable, state.id, ++number, settler_columns(settler));
    for (const auto mood : sky::kAll<config::Mood>) {
      const auto [value, ticks_left] = settler.moods[mood];
      if (ticks_left == 0) continue;
      run("INSERT INTO mood (settlement_id, settler, kind, value, ticks_left, label) VALUES (?,"
          " ?, ?, ?, ?, ?)",
          state.id, number, mood, value, ticks_left, std::string(facts_of(mood).label));
    }
  }
}

void write_orders(StatementCache& run, const SettlementState& state) {
  run("DELETE FROM build_order WHERE settlement_id = ?", state.id);
  int place = 0;
  for (const auto& [kind, site, gives_way] : state.queue)
    run.insert(kOrderTable, state.id, ++place, kind, part_of(site, &TilePos::x),
               part_of(site, &TilePos::y), gives_way);
  run("DELETE FROM clearing WHERE settlement_id = ?", state.id);
  place = 0;
  for (const auto [x, y] : state.clearings) run.insert(kClearingTable, state.id, ++place, x, y);
}

void write_culture(StatementCache& run, const SettlementState& state) {
  run("DELETE FROM composition WHERE settlement_id = ?", state.id);
  int place = 0;
  for (const auto& piece : state.compositions)
    run.insert(kCompositionTable, state.id, ++place, piece.title, piece.composer, piece.depth,
               piece.performances);
  run("DELETE FROM revel WHERE settlement_id = ?", state.id);
  if (const auto& revel = state.revel)
    run.insert(kRevelTable, state.id, revel->ticks, revel->pieces, revel->depth, revel->is_sparse);
  for (const auto& entry : state.chronicle) {
    const sky::SeasonRules own = entry.own_season ? *entry.own_season : sky::SeasonRules();
    run("REPLACE INTO chronicle_entry VALUES (?, ?, 0, ?, ?, ?, ?, ?, ?, ?, ?)", state.id,
        entry.number, entry.time, entry.day, entry.season, entry.text, own.id, own.name,
        entry.topic, entry.is_milestone);
  }
  run("DELETE FROM chronicle_entry WHERE settlement_id = ? AND number <= ? - ? AND NOT "
      "is_milestone",
      state.id, state.last_entry(), settlement::kRecentEntries);
}

void write_stakes(StatementCache& run, const SettlementState& state) {
  run("REPLACE INTO settlement_stakes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      state.id, stakes_columns(state));
  for (const char* erase :
       {"DELETE FROM stocked WHERE settlement_id = ?", "DELETE FROM field WHERE settlement_id = ?",
        "DELETE FROM departure WHERE settlement_id = ?",
        "DELETE FROM ally WHERE settlement_id = ?"})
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
  for (const settlement::Departure& each : state.departures)
    run("INSERT INTO departure VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", state.id,
        departure_columns(each));
}

void write_progress(StatementCache& run, const SettlementState& state) {
  run("REPLACE INTO settlement_progress VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", state.id,
      progress_columns(state));
  run("DELETE FROM bought WHERE settlement_id = ?", state.id);
  for (const auto good : sky::kAll<terrain::Good>) {
    if (const int lots = state.trade.bought[good]; lots > 0)
      run("INSERT INTO bought VALUES (?, ?, ?)", state.id, good, lots);
  }
  run("DELETE FROM ordeal WHERE settlement_id = ?", state.id);
  if (state.ordeal)
    run("INSERT INTO ordeal VALUES (?, ?, ?, ?, ?, ?)", state.id, ordeal_columns(*state.ordeal));
}

class Reader {
 public:
  Reader(SQLite::Database& connection, game::SavedGame& saved)
      : connection_(connection), saved_(saved) {}

  void run() {
    Query query(connection_, kStateTable, "ORDER BY settlement_id");
    for (SettlementState row; query.next(row.id, state_columns(row));) states_.push_back(row);
    read_settlers();
    read_orders();
    read_culture();
    read_stakes();
    read_progress();
  }

 private:
  SettlementState& owner() { return row_with(states_, id_, "a row belongs to no settlement"); }

  void read_settlers() {
    Query settlers(connection_, kSettlerTable, "ORDER BY settlement_id, number");
    for (Settler row; settlers.next(id_, place_, settler_columns(row));)
      owner().settlers.push_back(row);
    Query moods(connection_, "SELECT settlement_id, settler, kind, value, ticks_left FROM mood");
    config::Mood mood{};
    for (settlement::ActiveMood row; moods.next(id_, place_, mood, row.value, row.ticks_left);) {
      if (place_ < 1 || place_ > owner().settlers.size()) damaged("a mood belongs to no settler");
      owner().settlers[place_ - 1].moods[mood] = row;
    }
  }

  void read_orders() {
    Query queue(connection_, kOrderTable, "ORDER BY settlement_id, place");
    std::optional<int> x;
    std::optional<int> y;
    bool gives_way = false;
    for (terrain::Building kind{}; queue.next(id_, place_, kind, x, y, gives_way);)
      owner().queue.push_back(
          {kind, x && y ? std::optional(TilePos{*x, *y}) : std::nullopt, gives_way});
    Query clearings(connection_, kClearingTable, "ORDER BY settlement_id, place");
    for (TilePos row; clearings.next(id_, place_, row.x, row.y);) owner().clearings.push_back(row);
  }

  void read_culture() {
    Query pieces(connection_, kCompositionTable, "ORDER BY settlement_id, place");
    for (play::Composition row;
         pieces.next(id_, place_, row.title, row.composer, row.depth, row.performances);)
      owner().compositions.push_back(row);
    Query revels(connection_, kRevelTable);
    for (settlement::Revel row; revels.next(id_, row.ticks, row.pieces, row.depth, row.is_sparse);)
      owner().revel = row;
    Query entries(
        connection_,
        "SELECT settlement_id, number, game_ms, day, season, text, season_id, season_name, "
        "topic, is_milestone FROM chronicle_entry ORDER BY settlement_id, number, aside");
    sky::SeasonRules season;
    for (play::ChronicleEntry row;
         entries.next(id_, row.number, row.time, row.day, season.like, row.text, season.id,
                      season.name, row.topic, row.is_milestone);)
      owner().chronicle.emplace_back(row).set_season(season);
    for (SettlementState& state : states_) settlement::trim_chronicle(state.chronicle);
  }

  void read_stakes() {
    Query stakes(connection_, "SELECT * FROM settlement_stakes");
    for (SettlementState row; stakes.next(id_, stakes_columns(row));)
      stakes_columns(row_with(states_, id_)) = stakes_columns(row);
    Query stocked(connection_, "SELECT * FROM stocked");
    int amount = 0;
    for (terrain::Good good{}; stocked.next(id_, good, amount);)
      row_with(states_, id_).stock[good] = amount;
    Query fields(connection_,
                 "SELECT settlement_id, x, y FROM field ORDER BY settlement_id, place");
    for (TilePos row; fields.next(id_, row.x, row.y);) row_with(states_, id_).fields.push_back(row);
    Query unlocked(connection_, "SELECT * FROM unlocked");
    for (terrain::Building row{}; unlocked.next(id_, row);)
      row_with(states_, id_).unlocked[row] = true;
    Query allies(connection_,
                 "SELECT settlement_id, ally_id, taken_in FROM ally ORDER BY settlement_id, place");
    for (settlement::Ally row; allies.next(id_, row.id, row.taken_in);) {
      row.name = row_with(saved_.settlements, row.id).name;
      row_with(states_, id_).allies.push_back(row);
    }
    Query departures(connection_, "SELECT * FROM departure ORDER BY settlement_id, number");
    for (settlement::Departure row; departures.next(id_, departure_columns(row));)
      row_with(states_, id_).departures.push_back(row);
  }

  void read_progress() {
    Query progress(connection_, "SELECT * FROM settlement_progress");
    for (SettlementState row; progress.next(id_, progress_columns(row));)
      progress_columns(owner()) = progress_columns(row);
    Query bought(connection_, "SELECT * FROM bought");
    int lots = 0;
    for (terrain::Good good{}; bought.next(id_, good, lots);) owner().trade.bought[good] = lots;
    Query ordeals(connection_, "SELECT * FROM ordeal");
    for (settlement::Ordeal row; ordeals.next(id_, ordeal_columns(row));) owner().ordeal = row;
  }

  SQLite::Database& connection_;
  game::SavedGame& saved_;
  std::vector<SettlementState>& states_ = saved_.settlement_states;
  play::SettlementId id_{};  // of the row that was read last
  std::size_t place_ = 0;
};

}  // namespace

void write_settlement_state(StatementCache& run, const SettlementState& state) {
  run.replace(kStateTable, state.id, state_columns(state));
  write_settlers(run, state);
  write_orders(run, state);
  write_culture(run, state);
  write_stakes(run, state);
  write_progress(run, state);
}

void erase_settlement_state(StatementCache& run, play::SettlementId id) {
  // Writing an empty one clears the tables that are written afresh each time.
  write_settlement_state(run, {.id = id});
  for (const char* erase : {"DELETE FROM settlement_state WHERE settlement_id = ?",
                            "DELETE FROM settlement_stakes WHERE settlement_id = ?",
                            "DELETE FROM settlement_progress WHERE settlement_id = ?",
                            "DELETE FROM chronicle_entry WHERE settlement_id = ?",
                            "DELETE FROM unlocked WHERE settlement_id = ?"})
    run(erase, id);
}

void read_settlement_states(SQLite::Database& connection, game::SavedGame& saved) {
  Reader(connection, saved).run();
}

}  // namespace almanac::storage
