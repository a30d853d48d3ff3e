// Sends an operator's announcement to every client.
#pragma once

#include "server/sim/world/world.hpp"

namespace almanac::world {

inline Result<sky::Event> announce(World& world, const Author& author, std::string_view message) {
  const auto line = text::clean_line("an announcement", message, text::kMaxLineLength);
  if (!line) return pass_on(line);
  world.audit(author, "announce", *line);
  return world.emit(
      {.kind = sky::EventKind::kAnnouncement, .time = world.view().now(), .text = *line});
}

}  // namespace almanac::world
