// A settlement's state as rows. The caller owns the transaction.
#pragma once

#include "server/sim/game/state/records.hpp"
#include "server/storage/database/sql.hpp"

namespace almanac::storage {

// `state.chronicle` needs to hold only the entries that have not been written yet.
void write_settlement_state(StatementCache& run, const settlement::SettlementState& state);

// Fills in `saved.settlement_states`, once `saved.settlements` has been read.
void erase_settlement_state(StatementCache& run, play::SettlementId id);
void read_settlement_states(SQLite::Database& connection, game::SavedGame& saved);

// In a stock or a pack, the first five goods have columns of their own, and the rest have rows.
auto goods_columns(auto& goods) {
  auto& all = goods.values;
  return std::tie(all[0], all[1], all[2], all[3], all[4]);
}

void write_goods(StatementCache& run, const char* insert, auto owner, const terrain::Goods& goods) {
  constexpr auto kGoodsWithColumns = std::tuple_size_v<decltype(goods_columns(goods))>;
  for (const auto good : sky::kAll<terrain::Good>) {
    if (std::cmp_greater_equal(raw(good), kGoodsWithColumns) && goods[good] > 0)
      run(insert, owner, good, goods[good]);
  }
}

}  // namespace almanac::storage
