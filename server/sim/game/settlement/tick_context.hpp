// Everything that a settlement's rules may read or change at one instant.
#pragma once

#include <fmt/format.h>

#include "server/sim/game/settlement/conditions.hpp"
#include "server/sim/game/settlement/ground.hpp"
#include "shared/game/play/messages.hpp"

namespace almanac::settlement {

struct TickContext {
  SettlementState& settlement;
  Ground& ground;
  const config::GameSettings& rules;
  const Conditions now;
  const sky::KeyedHash& hash;  // seeded for this plot
  const sky::Timeline& timeline;
  const sky::Zone& zone;
  std::vector<play::Threat>* harms =
      nullptr;        // set while a copy runs ahead, to collect what befalls it
  GameTime ahead_of;  // and the present, which that copy is ahead of

  bool every(int ticks) const { return settlement.age % ticks == 0; }
  bool is_sheltered(const Settler& settler) const { return ground.is_sheltered(settler.position); }
  std::size_t number_of(const Settler& settler) const {
    return static_cast<std::size_t>(&settler - settlement.settlers.data());
  }
  int count(terrain::Building kind) const { return static_cast<int>(ground.finished(kind).size()); }

  // Whether any finished building has that trait.
  bool has(bool terrain::FeatureFacts::*trait) const {
    return std::ranges::any_of(sky::kAll<terrain::Building>, [&](terrain::Building kind) {
      return count(kind) > 0 && facts_of(kind).*trait;
    });
  }
  int forecast_hours() const {
    return has(&terrain::FeatureFacts::reads_the_sky) ? rules.play.station_forecast_hours
                                                      : rules.play.forecast_hours;
  }
  int beds() const {
    return count(terrain::Building::kDwelling) * rules.settlement.beds_per_dwelling;
  }

  // The year that the settlement is living through, from 0.
  int year() const {
    return settlement.seasons_lived / static_cast<int>(now.calendar().seasons().size());
  }
  // The same, but no more than the year after which nothing grows harder.
  int hard_years() const { return std::min(year(), rules.settlement.hardest_year - 1); }

  // A number below `bound`. Repeated calls for one settler in one tick use the same random draw.
  std::size_t random_below(const Settler& settler, std::size_t bound) const {
    const auto index =
        settlement.age * config::kMaxSettlers + static_cast<std::int64_t>(number_of(settler));
    return hash.draw(sky::Purpose::kSettlerChoice, index) % bound;
  }

  void report(play::Threat harm) const {
    if (harms != nullptr) harms->push_back(std::move(harm));
  }

  // Adds a chronicle entry. The text is a clause with no full stop.
  template <class... Args>
  void note(Topic topic, fmt::format_string<Args...> clause, Args&&... args) const {
    add_entry(topic, fmt::format(clause, std::forward<Args>(args)...),
              play::kTopicFacts[topic].is_milestone);
  }
  template <class... Args>
  void note(fmt::format_string<Args...> clause, Args&&... args) const {
    add_entry(Topic::kOther, fmt::format(clause, std::forward<Args>(args)...), false);
  }
  void add_entry(Topic topic, std::string clause, bool is_milestone) const;
};

inline void add(int& need, int points) { need = std::clamp(need + points, 0, kFull); }

// Takes the cost from the stock first, then from a player's pack. `what` begins the refusal.
Result<void> pay(const terrain::Goods& cost, std::string_view what, terrain::Goods& stock,
                 terrain::Goods& pack);

inline void add_stock(SettlementState& settlement, Good good, int amount) {
  settlement.stock[good] = std::min(settlement.stock[good] + amount, terrain::kMaxStocked);
}

}  // namespace almanac::settlement
