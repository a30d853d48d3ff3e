// Warnings in words. Each names the threat and its remedy.
#pragma once

#include "shared/game/play/messages.hpp"

namespace almanac::play {

// "at 03:00" today, and then "tomorrow at 14:00" or "in 3 days at 14:00".
std::string when(GameTime time, GameTime now);

// "frost", "a storm", "a dry spell" or "rot", for what kills a crop.
std::string_view name_of_threat(terrain::Harm harm);
std::string name_of_threat(const Threat& warning);

// The warning's own text must hold the detail of its remedy: what a settler lacks, or how to meet
// a trial.
// `place` is the settlement's name.
std::string describe(const Threat& warning, std::string_view place, GameTime now,
                     GameDuration cover_lasts);

}  // namespace almanac::play
