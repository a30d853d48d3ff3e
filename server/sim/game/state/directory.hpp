// Every settlement's identity, by its id, its plot or the look of its name. Owned by the world's
// thread.
#pragma once

#include <algorithm>
#include <deque>
#include <map>
#include <set>

#include "server/sim/game/state/records.hpp"
#include "shared/base/names/lookalikes.hpp"

namespace almanac::game {

// They are in order of id. References stay valid until one is removed.
class Directory {
 public:
  void add(const Settlement& settlement) {
    by_plot_.emplace(settlement.plot, all_.size());
    lookalikes_.add(settlement.name, settlement.id);
    all_.push_back(settlement);
    if (settlement.owner) by_owner_[text::fold(*settlement.owner)].insert(settlement.id);
    ++version_;
  }

  void set_owner(SettlementId id, const std::string& owner) {
    disown(id);
    all_[index_on(with(id).plot)].owner = owner;
    by_owner_[text::fold(owner)].insert(id);
    ++version_;
  }

  void remove(SettlementId id) {
    const terrain::PlotId plot = with(id).plot;
    const std::size_t index = index_on(plot);
    disown(id);
    lookalikes_.remove(all_[index].name, id);
    all_.erase(all_.begin() + static_cast<std::ptrdiff_t>(index));
    by_plot_.erase(plot);
    for (auto& [each, place] : by_plot_) place -= place > index ? 1 : 0;
    ++version_;
  }

  // Rises with every change.
  std::size_t version() const { return version_; }
  SettlementId next_id() const { return successor(all_.empty() ? SettlementId{} : all_.back().id); }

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
    return *std::ranges::lower_bound(all_, id, {}, &Settlement::id);
  }

  std::set<SettlementId> owned_by(std::string_view player) const {
    const auto found = by_owner_.find(text::fold(player));
    return found == by_owner_.end() ? std::set<SettlementId>() : found->second;
  }

  // One whose name could be taken for this one.
  const Settlement* lookalike_of(std::string_view name) const {
    const auto id = lookalikes_.find(name);
    return id ? &with(*id) : nullptr;
  }

 private:
  void disown(SettlementId id) {
    if (const auto& owner = with(id).owner) by_owner_[text::fold(*owner)].erase(id);
  }

  std::deque<Settlement> all_;
  std::map<terrain::PlotId, std::size_t> by_plot_;
  std::map<std::string, std::set<SettlementId>> by_owner_;  // by the folded name
  names::LookalikeIndex<SettlementId> lookalikes_;
  std::size_t version_ = 0;
};

}  // namespace almanac::game
