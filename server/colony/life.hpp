// A settlement at one instant, with all that its rules may read and change.
#pragma once

#include <fmt/format.h>

#include "server/colony/conditions.hpp"
#include "server/colony/ground.hpp"

namespace almanac::colony {

struct Life {
  Colony& colony;
  Ground& ground;
  const config::Settings& rules;
  const Conditions now;
  const sky::Dice& dice;  // the plot's own

  bool every(int ticks) const { return colony.age % ticks == 0; }
  bool is_sheltered(const Settler& settler) const { return ground.is_sheltered(settler.position); }
  std::size_t number_of(const Settler& settler) const {
    return static_cast<std::size_t>(&settler - colony.settlers.data());
  }
  int count(terrain::Building kind) const { return static_cast<int>(ground.finished(kind).size()); }
  int beds() const {
    return count(terrain::Building::kDwelling) * rules.settlement.beds_per_dwelling;
  }

  // Below `bound`, and the same for one settler throughout a tick.
  std::size_t whim(const Settler& settler, std::size_t bound) const {
    const auto index =
        colony.age * config::kMaxSettlers + static_cast<std::int64_t>(number_of(settler));
    return dice.draw(sky::Purpose::kWhim, index) % bound;
  }

  // Writes in the chronicle: a clause with no full stop.
  template <class... Args>
  void note(fmt::format_string<Args...> clause, Args&&... args) const {
    auto& entries = colony.chronicle;
    entries.push_back({successor(colony.last_entry()), now.date.time, colony.day(), now.season,
                       fmt::format(clause, std::forward<Args>(args)...)});
    if (entries.size() > kMaxChronicle) entries.erase(entries.begin());
  }
};

inline void add(int& need, int points) { need = std::clamp(need + points, 0, kFull); }

inline void add_stock(Colony& colony, Good good, int amount) {
  colony.stock[good] = std::min(colony.stock[good] + amount, terrain::kMaxStocked);
}

}  // namespace almanac::colony
