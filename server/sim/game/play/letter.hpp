// The letter that a settler writes to a player who has been away.
#pragma once

#include <span>

#include "server/sim/game/state/game.hpp"

namespace almanac::play {

struct Absence {
  RealDuration real{0};
  GameDuration game{0};

  bool deserves_letter() const { return real >= std::chrono::minutes(10) || game >= 6 * kHour; }
};

// Its paragraphs; none if the settlement has nobody to write it. `missed` is what the chronicle
// has gained meanwhile.
std::vector<std::string> write_letter(game::Game& game, const game::Player& player,
                                      terrain::PlotId plot, Absence absence,
                                      std::span<const ChronicleEntry> missed);

// For when the great work is finished.
std::vector<std::string> write_ending(game::Game& game, const game::Player& player,
                                      terrain::PlotId plot);

}  // namespace almanac::play
