// Every settlement's identity, by its id, its plot or the look of its name. Owned by the world's
// thread.
#pragma once

#include <deque>
#include <map>

#include "server/sim/game/state/records.hpp"
#include "shared/base/names/lookalikes.hpp"

namespace almanac::game {

// Ids count from 1 with no gaps, so a settlement's index is one less. References stay valid.
class Directory {
 public:
  void add(const Settlement& settlement) {
    by_plot_.emplace(settlement.plot, all_.size());
    lookalikes_.add(settlement.name, all_.size());
    all_.push_back(settlement);
  }

  std::size_t size() const { return all_.size(); }
  auto begin() const { return all_.begin(); }
  auto end() const { return all_.end(); }
  const Settlement& operator[](std::size_t index) const { return all_[index]; }

  std::size_t index_on(terrain::PlotId settled) const { return by_plot_.at(settled); }

  const Settlement* on(terrain::PlotId plot) const {
    const auto found = by_plot_.find(plot);
    return found == by_plot_.end() ? nullptr : &all_[found->second];
  }

  const Settlement& with(SettlementId id) const {
    return all_[static_cast<std::size_t>(raw(id) - 1)];
  }

  // One whose name could be taken for this one.
  const Settlement* lookalike_of(std::string_view name) const {
    const auto index = lookalikes_.find(name);
    return index ? &all_[*index] : nullptr;
  }

 private:
  std::deque<Settlement> all_;
  std::map<terrain::PlotId, std::size_t> by_plot_;
  names::LookalikeIndex<std::size_t> lookalikes_;
};

}  // namespace almanac::game
