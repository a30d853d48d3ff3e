// What a player has to plan for, in words that are the same in every front end: warnings, goals,
// crops and buildings.
#pragma once

#include <string>
#include <vector>

#include "client/core/surroundings.hpp"
#include "client/core/units.hpp"

namespace almanac::client {

struct PlanLine {
  enum class Tone { kPlain, kGood, kBad };
  std::string text;
  Tone tone = Tone::kPlain;
};

std::vector<PlanLine> warning_lines(const Surroundings& around, Units units);

// The season's goals, the provisions, the next trial, the trader and the great work.
std::vector<PlanLine> goal_lines(const Surroundings& around);

// "2 food in 10 hours at 3°C to 24°C; dies under 3°C or in storms; keeps 18h"
std::string describe(const terrain::CropKind& kind, Units units);

// "ripe at 20:00", for a crop planted where the player last looked. Empty before that.
std::string outlook_of(const terrain::CropKind& kind, const Surroundings& around, Units units);

// The buildings that this world has, in the order of their keys.
std::vector<terrain::Building> buildings_of(const play::Terms& terms);

// "10 wood; beds and shelter", which also says if it has yet to be unlocked.
std::string describe(terrain::Building building, const Surroundings& around);

struct Shortfall {
  int amount = 0;
  std::string text;  // "30 short for the winter and the Sky Tower"; empty if none is
};
// What the stock lacks for the queue, the winter and the great work's next stage.
Shortfall wanted_in_stock(const Surroundings& around, terrain::Good good);
// The goods to list: a rare one only if the player or their settlement holds some.
std::vector<terrain::Good> goods_to_list(const Surroundings& around);

}  // namespace almanac::client
