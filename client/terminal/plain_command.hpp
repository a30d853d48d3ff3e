// Parses one typed line of the plain client into a command.
#pragma once

#include <string>
#include <variant>

#include "client/core/actions.hpp"
#include "client/core/hints.hpp"

namespace almanac::terminal {

struct Stride {
  terrain::Direction direction;
  int steps = 1;
};

// Commands that the client answers from its own state.
enum class Question {
  kNothing,
  kLook,
  kInventory,
  kForecast,
  kZones,
  kMap,
  kWho,
  kSettlement,
  kSettlers,
  kChronicle,
  kCrops,
  kWarnings,
  kGoals,
  kTrader,
  kBuildings,
  kHint,
  kHelp,
  kQuit
};

constexpr bool is_about_settlement(Question question) {
  return question == Question::kSettlement || question == Question::kSettlers ||
         question == Question::kChronicle || question == Question::kGoals ||
         question == Question::kTrader;
}

using PlainCommand =
    std::variant<Question, play::Input, Stride, client::Destination, terrain::TilePos,
                 client::Friend, client::Action::Mute, client::ChoreOrder>;

Result<PlainCommand> parse_command(std::string_view line, terrain::TilePos here);

// For `go` to what is neither a place nor a player in the game.
Refusal no_such_place(std::string_view typed);

std::string plain_help();

// How hints name actions in the plain client: as typed commands.
const client::Controls& word_controls();

}  // namespace almanac::terminal
