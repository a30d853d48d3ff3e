// One typed line of the plain client.
#pragma once

#include <string>
#include <variant>

#include "client/core/hints.hpp"

namespace almanac::terminal {

struct Stride {
  terrain::Direction direction;
  int steps = 1;
};

// What the client answers by itself.
enum class Question {
  kNothing,
  kLook,
  kInventory,
  kForecast,
  kZones,
  kMap,
  kSettlement,
  kSettlers,
  kChronicle,
  kHint,
  kHelp,
  kQuit
};

using PlainCommand = std::variant<Question, play::Input, Stride, client::Goal, terrain::TilePos>;

Result<PlainCommand> parse_command(std::string_view line, terrain::TilePos here);

std::string plain_help();

// The plain client's commands.
const client::Controls& word_controls();

}  // namespace almanac::terminal
