// A settlement in words, the same in every front end.
#pragma once

#include <string>
#include <vector>

#include "shared/game/play/settlement.hpp"

namespace almanac::client {

struct Fact {
  std::string_view label;
  std::string text;
  bool is_worrying = false;
};

// "40 days old · 7 settlers, 8 beds · morale 54 · stream frozen"
std::string headline(const play::SettlementReport& report);

// Stock, buildings, queue, spirit, festival and revel, and whichever of fields, provisions, a trial
// and members it has, as they stand at `now`.
std::vector<Fact> facts_of(const play::SettlementReport& report, GameTime now);

// "Harvest Gathering in 3 days"
std::string describe_festival(const play::Festival& festival, GameTime now);

// "Food for 5 of 8 days, firewood for 3"
std::string describe(const play::Provisions& provisions);

// "The Great Gale in 3 days: not ready"
std::string describe(const play::TrialReport& trial, GameTime now);
// "2 glass for 15 food"
std::string describe(const play::WareReport& ware);
// "The trader comes in 9 hours, with stone and glass"
std::string describe(const play::TraderReport& trader, GameTime now);
// "The Sky Tower, stage 2 of 8, takes 40 stone"
std::string describe(const play::GreatWorkReport& work);
// "Harvest 30 food: 12 so far (unlocks the well)"
std::string describe(const play::GoalReport& goal);

// "Chilled -2 (out in the cold)"
std::string describe(const play::MoodReport& mood);

// "hardy, ill; music 4, building 1, gathering 2; inspiration 3"
std::string describe_skills(const play::SettlerReport& settler);

// "Air of the Spring Rain" by Tamis, depth 6, unheard
std::string describe(const play::Composition& piece);

// "Winter 11, year 1: the stream froze."
std::string describe(const play::ChronicleEntry& entry, const sky::Calendar& calendar);

// A line for each entry, except that a season's routine ones are folded into one.
std::vector<std::string> describe_chronicle(const play::SettlementReport& report,
                                            const sky::Calendar& calendar);

// "hauling wood"
std::string describe_doing(const play::SeenSettler& settler);

// A heading, any letter, and then the entries.
std::vector<std::string> describe(const play::Tidings& tidings, const sky::Calendar& calendar);

}  // namespace almanac::client
