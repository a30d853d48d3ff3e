#include "server/storage/database/settlement_tables.hpp"
#include "server/sim/game/settlement/chronicle.hpp"

#include <fmt/compile.h>

#include <nlohmann/json.hpp>

namespace almanac::storage {
namespace {

using settlement::SettlementState;
using settlement::Settler;

using StoredPool =
    std::tuple<decltype(land::Pool::depth), decltype(land::Pool::ice), decltype(land::Pool::snow)>;

[[noreturn]] void damaged(std::string_view what) {
  throw std::runtime_error(fmt::format("the stored world is damaged: {}", what));
}

// These functions pass a table's non-key columns to `use`, so reading and writing share one list.

auto with_columns(auto& state, auto use) {
  auto& stock = state.stock.values;
  return use(state.at, state.age, state.last_day, stock[0], stock[1], stock[2], stock[3], stock[4],
             state.spirit, state.last_revel, state.festival_kept_in, state.revels_held,
             state.festivals_kept, state.festivals_missed, state.stream, state.is_famished,
             state.has_had_snow, state.has_had_storm, state.told);
}

auto with_settler_columns(auto& settler, auto use) {
  auto& skills = settler.skills.values;
  auto& earned = settler.experience.values;
  auto& inspiration = settler.inspiration.values;
  return use(settler.name, settler.role, settler.position.x, settler.position.y,
             settler.task.activity, settler.task.place.x, settler.task.place.y,
             settler.task.progress, settler.load, settler.load_amount, settler.rest,
             settler.sustenance, settler.beauty, settler.appetite, settler.morale, settler.tier,
             settler.has_seen_grove, skills[0], skills[1], skills[2], earned[0], earned[1],
             earned[2], inspiration[0], inspiration[1], settler.composed_ticks,
             settler.composed_morale, settler.hardship, settler.is_ill);
}

void write_settlers(StatementCache& run, const SettlementState& state) {
  run("DELETE FROM mood WHERE settlement_id = ?", state.id);
  run("DELETE FROM settler WHERE settlement_id = ? AND number > ?", state.id, state.population());
  int number = 0;
  for (const Settler& settler : state.settlers) {
    with_settler_columns(settler, [&](const auto&... columns) {
      run("REPLACE INTO settler (settlement_id, number, name, role, x, y, activity, task_x, "
          "task_y, task_progress, load, load_amount, rest, sustenance, beauty, appetite, "
          "morale, tier, has_seen_grove, music, building, gathering, music_experience, "
          "building_experience, gathering_experience, nature, solitude, composed_ticks, "
          "composed_morale, hardship, is_ill) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
          "?, ?, ?, ?, ?, ?, ?,"
          " ?, ?, ?, ?, ?, ?, ?, ?, ?)",
          state.id, ++number, columns...);
    });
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
  for (const auto& [kind, site] : state.queue) {
    run("INSERT INTO build_order (settlement_id, place, kind, x, y) VALUES (?, ?, ?, ?, ?)",
        state.id, ++place, kind, site ? std::optional(site->x) : std::nullopt,
        site ? std::optional(site->y) : std::nullopt);
  }
  run("DELETE FROM clearing WHERE settlement_id = ?", state.id);
  place = 0;
  for (const auto [x, y] : state.clearings)
    run("INSERT INTO clearing (settlement_id, place, x, y) VALUES (?, ?, ?, ?)", state.id, ++place,
        x, y);
}

void write_culture(StatementCache& run, const SettlementState& state) {
  run("DELETE FROM composition WHERE settlement_id = ?", state.id);
  int place = 0;
  for (const auto& piece : state.compositions) {
    run("INSERT INTO composition (settlement_id, place, title, composer, depth, performances)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        state.id, ++place, piece.title, piece.composer, piece.depth, piece.performances);
  }
  run("DELETE FROM revel WHERE settlement_id = ?", state.id);
  if (const auto& revel = state.revel) {
    run("INSERT INTO revel (settlement_id, ticks, pieces, depth, is_sparse) VALUES (?, ?, ?, "
        "?, ?)",
        state.id, revel->ticks, revel->pieces, revel->depth, revel->is_sparse);
  }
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

class Reader {
 public:
  explicit Reader(SQLite::Database& connection) : connection_(connection) {}

  std::vector<SettlementState> run() {
    Query query(
        connection_,
        "SELECT settlement_id, at_ms, age, last_day, food, wood, stone, fine_wood, seeds, "
        "spirit, last_revel, anchor_kept_in, revels_held, anchors_kept, anchors_missed, "
        "stream, is_famished, has_had_snow, has_had_storm, told FROM settlement_state ORDER BY "
        "settlement_id");
    for (SettlementState row;
         with_columns(row, [&](auto&... columns) { return query.next(row.id, columns...); });)
      states_.push_back(row);
    read_settlers();
    read_orders();
    read_culture();
    return std::move(states_);
  }

 private:
  SettlementState& owner() {
    const auto found = std::ranges::lower_bound(states_, id_, {}, &SettlementState::id);
    if (found == states_.end() || found->id != id_) damaged("a row belongs to no settlement");
    return *found;
  }

  void read_settlers() {
    Query settlers(
        connection_,
        "SELECT settlement_id, number, name, role, x, y, activity, task_x, task_y, "
        "task_progress, load, load_amount, rest, sustenance, beauty, appetite, morale, tier, "
        "has_seen_grove, music, building, gathering, music_experience, building_experience, "
        "gathering_experience, nature, solitude, composed_ticks, composed_morale, hardship, is_ill "
        "FROM settler"
        " ORDER BY settlement_id, number");
    for (Settler row; with_settler_columns(
             row, [&](auto&... columns) { return settlers.next(id_, place_, columns...); });)
      owner().settlers.push_back(row);
    Query moods(connection_, "SELECT settlement_id, settler, kind, value, ticks_left FROM mood");
    config::Mood mood{};
    for (settlement::ActiveMood row; moods.next(id_, place_, mood, row.value, row.ticks_left);) {
      if (place_ < 1 || place_ > owner().settlers.size()) damaged("a mood belongs to no settler");
      owner().settlers[place_ - 1].moods[mood] = row;
    }
  }

  void read_orders() {
    Query queue(connection_,
                "SELECT settlement_id, place, kind, x, y FROM build_order ORDER BY settlement_id, "
                "place");
    std::optional<int> x;
    std::optional<int> y;
    for (terrain::Building kind{}; queue.next(id_, place_, kind, x, y);)
      owner().queue.push_back(
          {kind, x && y ? std::optional(terrain::TilePos{*x, *y}) : std::nullopt});
    Query clearings(
        connection_,
        "SELECT settlement_id, place, x, y FROM clearing ORDER BY settlement_id, place");
    for (terrain::TilePos row; clearings.next(id_, place_, row.x, row.y);)
      owner().clearings.push_back(row);
  }

  void read_culture() {
    Query pieces(
        connection_,
        "SELECT settlement_id, place, title, composer, depth, performances FROM composition "
        "ORDER BY settlement_id, place");
    for (play::Composition row;
         pieces.next(id_, place_, row.title, row.composer, row.depth, row.performances);)
      owner().compositions.push_back(row);
    Query revels(connection_, "SELECT settlement_id, ticks, pieces, depth, is_sparse FROM revel");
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

  SQLite::Database& connection_;
  std::vector<SettlementState> states_;
  play::SettlementId id_{};  // of the row that was read last
  std::size_t place_ = 0;
};

}  // namespace

void write_settlement_state(StatementCache& run, const SettlementState& state) {
  with_columns(state, [&](const auto&... columns) {
    run("REPLACE INTO settlement_state (settlement_id, at_ms, age, last_day, food, wood, stone, "
        "fine_wood, seeds, spirit, last_revel, anchor_kept_in, revels_held, anchors_kept, "
        "anchors_missed, stream, is_famished, has_had_snow, has_had_storm, told) VALUES (?, "
        "?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        state.id, columns...);
  });
  write_settlers(run, state);
  write_orders(run, state);
  write_culture(run, state);
}

std::vector<SettlementState> read_settlement_states(SQLite::Database& connection) {
  return Reader(connection).run();
}

std::string write_waters(const land::Waters& waters) {
  // Each commit writes this for each changed plot, and a JSON tree would allocate for each tile.
  std::string pools;
  for (const land::Pool& pool : waters) {
    fmt::format_to(std::back_inserter(pools), FMT_COMPILE("{}[{},{},{}]"), pools.empty() ? "" : ",",
                   pool.depth, pool.ice, pool.snow);
  }
  return "[" + pools + "]";
}

land::Waters read_waters(std::string_view json) {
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

}  // namespace almanac::storage
