#include "server/sim/game/settlement/emigration.hpp"

#include "server/sim/game/settlement/hardship.hpp"
#include "server/sim/game/settlement/moods.hpp"
#include "server/sim/game/settlement/people.hpp"

namespace almanac::settlement {

void see_off(const TickContext& context) {
  const auto number = next_to_leave(context);
  if (!number) return;
  SettlementState& settlement = context.settlement;
  const Settler& leaver = settlement.settlers[*number];
  const Want want =
      want_of(context, leaver, leaver.sustenance >= context.rules.settlers.urgent_below);
  const Settler gone = settlement.settlers[*number];
  settlement.settlers.erase(settlement.settlers.begin() + static_cast<std::ptrdiff_t>(*number));
  ++settlement.season.departures;
  if (auto& ordeal = settlement.ordeal) ordeal->unwarmed = std::max(0, ordeal->unwarmed - 1);
  settlement.departures.push_back({settlement.last_departure() + 1, settlement.at,
                                   settlement.refuge, gone.name, gone.role, gone.skills});
  if (settlement.departures.size() > config::kMaxSettlers)
    settlement.departures.erase(settlement.departures.begin());

  give_all(context, Mood::kMissingAFriend);
  const auto refuge = std::ranges::find(settlement.allies, settlement.refuge, &Ally::id);
  context.note(
      Topic::kDeparture, "{}, worn out by {}, left {}", gone.name, want.cause,
      refuge == settlement.allies.end() ? "to look for a better place" : "for " + refuge->name);
  context.report({terrain::Harm::kDeparture, settlement.at, gone.name, 1, gone.position,
                  std::string(want.remedy)});
}

void take_in(const TickContext& context, const DeparturesOf& departures_of) {
  SettlementState& settlement = context.settlement;
  const GameTime set_out_by = settlement.at - kJourney;
  for (Ally& ally : settlement.allies) {
    for (const Departure& departure : departures_of(ally.id, set_out_by)) {
      if (departure.number <= ally.taken_in || departure.time > set_out_by) continue;
      ally.taken_in = departure.number;
      if (departure.to != settlement.id ||
          settlement.population() >= context.rules.settlement.max_settlers)
        continue;
      const bool is_name_free =
          std::ranges::count(settlement.settlers, departure.name, &Settler::name) == 0;
      Settler& settler = add_settler(context, gate_of(context));
      if (is_name_free) settler.name = departure.name;
      settler.role = departure.role;
      settler.skills = departure.skills;
      context.note(Topic::kNewcomer, "{} came from {}{}", departure.name, ally.name,
                   is_name_free ? "" : ", and took the name " + settler.name);
    }
  }
}

}  // namespace almanac::settlement
