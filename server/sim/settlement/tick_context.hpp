// Everything that a settlement's rules may read or change at one instant.
#pragma once

#include <fmt/format.h>

#include "server/sim/settlement/conditions.hpp"
#include "server/sim/settlement/ground.hpp"

namespace almanac::settlement {

struct TickContext {
  SettlementState& settlement;
  Ground& ground;
  const config::Settings& rules;
  const Conditions now;
  const sky::Dice& dice;  // seeded for this plot

  bool every(int ticks) const { return settlement.age % ticks == 0; }
  bool is_sheltered(const Settler& settler) const { return ground.is_sheltered(settler.position); }
  std::size_t number_of(const Settler& settler) const {
    return static_cast<std::size_t>(&settler - settlement.settlers.data());
  }
  int count(terrain::Building kind) const { return static_cast<int>(ground.finished(kind).size()); }
  int beds() const {
    return count(terrain::Building::kDwelling) * rules.settlement.beds_per_dwelling;
  }

  // A number below `bound`. Repeated calls for one settler in one tick use the same random draw.
  std::size_t random_below(const Settler& settler, std::size_t bound) const {
    const auto index =
        settlement.age * config::kMaxSettlers + static_cast<std::int64_t>(number_of(settler));
    return dice.draw(sky::Purpose::kSettlerChoice, index) % bound;
  }

  // Adds a chronicle entry. The text is a clause with no full stop.
  template <class... Args>
  void note(fmt::format_string<Args...> clause, Args&&... args) const {
    auto& entries = settlement.chronicle;
    entries.push_back({.number = successor(settlement.last_entry()),
                       .time = now.date.time,
                       .day = settlement.day(),
                       .text = fmt::format(clause, std::forward<Args>(args)...)});
    entries.back().set_season(now.named_season());
    if (entries.size() > kMaxChronicle) entries.erase(entries.begin());
  }
};

inline void add(int& need, int points) { need = std::clamp(need + points, 0, kFull); }

inline void add_stock(SettlementState& settlement, Good good, int amount) {
  settlement.stock[good] = std::min(settlement.stock[good] + amount, terrain::kMaxStocked);
}

}  // namespace almanac::settlement
