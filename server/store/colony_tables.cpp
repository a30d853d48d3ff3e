#include "server/store/colony_tables.hpp"

#include <fmt/compile.h>

#include <charconv>

namespace almanac::store {
namespace {

using colony::Colony;
using colony::Settler;

[[noreturn]] void damaged(std::string_view what) {
  throw std::runtime_error(fmt::format("the stored world is damaged: {}", what));
}

// Each of these calls `use` with a table's columns after its key, for reading and writing alike.

auto with_columns(auto& colony, auto use) {
  auto& stock = colony.stock.values;
  return use(colony.at, colony.age, colony.last_day, stock[0], stock[1], stock[2], stock[3],
             stock[4], colony.spirit, colony.last_revel, colony.anchor_kept_in, colony.revels_held,
             colony.anchors_kept, colony.anchors_missed, colony.stream, colony.is_famished,
             colony.has_had_snow, colony.has_had_storm, colony.told);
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
             settler.composed_morale);
}

void write_settlers(Runner& run, const Colony& colony) {
  run("DELETE FROM mood WHERE settlement_id = ?", colony.id);
  int number = 0;
  for (const Settler& settler : colony.settlers) {
    with_settler_columns(settler, [&](const auto&... columns) {
      run("REPLACE INTO settler VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
          "?, "
          "?, ?, ?, ?, ?, ?, ?, ?, ?)",
          colony.id, ++number, columns...);
    });
    for (const auto mood : sky::kAll<config::Mood>) {
      const auto [value, ticks_left] = settler.moods[mood];
      if (ticks_left == 0) continue;
      run("INSERT INTO mood VALUES (?, ?, ?, ?, ?, ?)", colony.id, number, mood, value, ticks_left,
          std::string(facts_of(mood).label));
    }
  }
}

void write_orders(Runner& run, const Colony& colony) {
  run("DELETE FROM build_order WHERE settlement_id = ?", colony.id);
  int place = 0;
  for (const auto& [kind, site] : colony.queue) {
    run("INSERT INTO build_order VALUES (?, ?, ?, ?, ?)", colony.id, ++place, kind,
        site ? std::optional(site->x) : std::nullopt, site ? std::optional(site->y) : std::nullopt);
  }
  run("DELETE FROM clearing WHERE settlement_id = ?", colony.id);
  place = 0;
  for (const auto [x, y] : colony.clearings)
    run("INSERT INTO clearing VALUES (?, ?, ?, ?)", colony.id, ++place, x, y);
}

void write_culture(Runner& run, const Colony& colony) {
  run("DELETE FROM composition WHERE settlement_id = ?", colony.id);
  int place = 0;
  for (const auto& piece : colony.compositions) {
    run("INSERT INTO composition VALUES (?, ?, ?, ?, ?, ?)", colony.id, ++place, piece.title,
        piece.composer, piece.depth, piece.performances);
  }
  run("DELETE FROM revel WHERE settlement_id = ?", colony.id);
  if (const auto& revel = colony.revel) {
    run("INSERT INTO revel VALUES (?, ?, ?, ?, ?)", colony.id, revel->ticks, revel->pieces,
        revel->depth, revel->is_sparse);
  }
  for (const auto& entry : colony.chronicle) {
    run("REPLACE INTO chronicle_entry VALUES (?, ?, ?, ?, ?, ?)", colony.id, entry.number,
        entry.time, entry.day, entry.season, entry.text);
  }
  run("DELETE FROM chronicle_entry WHERE settlement_id = ? AND number <= ? - ?", colony.id,
      colony.last_entry(), colony::kMaxChronicle);
}

class Reader {
 public:
  explicit Reader(SQLite::Database& connection) : connection_(connection) {}

  std::vector<Colony> run() {
    Query query(connection_, "SELECT * FROM colony ORDER BY settlement_id");
    for (Colony row;
         with_columns(row, [&](auto&... columns) { return query.next(row.id, columns...); });)
      colonies_.push_back(row);
    read_settlers();
    read_orders();
    read_culture();
    return std::move(colonies_);
  }

 private:
  Colony& owner() {
    const auto found = std::ranges::lower_bound(colonies_, id_, {}, &Colony::id);
    if (found == colonies_.end() || found->id != id_) damaged("a row belongs to no settlement");
    return *found;
  }

  void read_settlers() {
    Query settlers(connection_, "SELECT * FROM settler ORDER BY 1, 2");
    for (Settler row; with_settler_columns(
             row, [&](auto&... columns) { return settlers.next(id_, place_, columns...); });)
      owner().settlers.push_back(row);
    Query moods(connection_, "SELECT settlement_id, settler, kind, value, ticks_left FROM mood");
    config::Mood mood{};
    for (colony::Felt row; moods.next(id_, place_, mood, row.value, row.ticks_left);) {
      if (place_ < 1 || place_ > owner().settlers.size()) damaged("a mood belongs to no settler");
      owner().settlers[place_ - 1].moods[mood] = row;
    }
  }

  void read_orders() {
    Query queue(connection_, "SELECT * FROM build_order ORDER BY 1, 2");
    std::optional<int> x;
    std::optional<int> y;
    for (terrain::Building kind{}; queue.next(id_, place_, kind, x, y);)
      owner().queue.push_back(
          {kind, x && y ? std::optional(terrain::TilePos{*x, *y}) : std::nullopt});
    Query clearings(connection_, "SELECT * FROM clearing ORDER BY 1, 2");
    for (terrain::TilePos row; clearings.next(id_, place_, row.x, row.y);)
      owner().clearings.push_back(row);
  }

  void read_culture() {
    Query pieces(connection_, "SELECT * FROM composition ORDER BY 1, 2");
    for (play::Composition row;
         pieces.next(id_, place_, row.title, row.composer, row.depth, row.performances);)
      owner().compositions.push_back(row);
    Query revels(connection_, "SELECT * FROM revel");
    for (colony::Revel row; revels.next(id_, row.ticks, row.pieces, row.depth, row.is_sparse);)
      owner().revel = row;
    Query entries(connection_, "SELECT * FROM chronicle_entry ORDER BY 1, 2");
    for (play::ChronicleEntry row;
         entries.next(id_, row.number, row.time, row.day, row.season, row.text);)
      owner().chronicle.push_back(row);
  }

  SQLite::Database& connection_;
  std::vector<Colony> colonies_;
  play::SettlementId id_{};  // of the row that was read last
  std::size_t place_ = 0;
};

}  // namespace

void write_colony(Runner& run, const Colony& colony) {
  with_columns(colony, [&](const auto&... columns) {
    run("REPLACE INTO colony VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        colony.id, columns...);
  });
  write_settlers(run, colony);
  write_orders(run, colony);
  write_culture(run, colony);
}

std::vector<Colony> read_colonies(SQLite::Database& connection) { return Reader(connection).run(); }

std::string write_waters(const land::Waters& waters) {
  std::string json;
  for (const land::Pool& pool : waters) {
    fmt::format_to(std::back_inserter(json), FMT_COMPILE("{}[{},{},{}]"), json.empty() ? '[' : ',',
                   pool.depth, pool.ice, pool.snow);
  }
  return json + ']';
}

land::Waters read_waters(std::string_view json) {
  const auto next = [&](auto& number) {
    json.remove_prefix(std::min(json.find_first_not_of("[], "), json.size()));
    const auto [end, error] = std::from_chars(json.begin(), json.end(), number);
    if (error != std::errc()) damaged("a plot's waters cannot be read");
    json = {end, json.end()};
  };
  land::Waters waters(terrain::kPlotTiles);
  for (land::Pool& pool : waters) {
    next(pool.depth);
    next(pool.ice);
    next(pool.snow);
  }
  return waters;
}

}  // namespace almanac::store
