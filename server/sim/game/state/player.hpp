// A player's stored state, which is kept whether or not they are connected.
#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include "server/sim/game/land/growth.hpp"
#include "shared/game/play/messages.hpp"
#include "shared/sky/time/time.hpp"

namespace almanac::game {

using land::PlayerId;

// A level from empty to full, in units so small that one millisecond's drain is an integer.
class Need {
 public:
  static constexpr std::int64_t kFull = 1'000'000'000'000'000;
  static constexpr std::int64_t kPoint = kFull / 100;

  constexpr Need() = default;
  constexpr explicit Need(int points) : units_(points * kPoint) {}

  static constexpr Need from_units(std::int64_t units) {
    Need need(0);
    need.add_units(units);
    return need;
  }

  constexpr std::int64_t units() const { return units_; }
  constexpr double points() const { return static_cast<double>(units_) / kPoint; }
  constexpr bool is_empty() const { return units_ < kPoint; }

  constexpr void add_units(sky::Wide units) {
    units_ = static_cast<std::int64_t>(std::clamp<sky::Wide>(units_ + units, 0, kFull));
  }
  constexpr void add(int points) { add_units(sky::Wide{points} * kPoint); }

  bool operator==(const Need&) const = default;

 private:
  std::int64_t units_ = kFull;
};

// A named invitation. A later one may have the same name, but not the same id.
struct Invitation {
  std::string name;
  std::string id;

  bool operator==(const Invitation&) const = default;
};

struct Player {
  PlayerId id{};
  std::string name;
  std::string token_hash;  // empty after a reset, until the name is claimed again
  bool banned = false;
  std::string ban_reason;
  Invitation invitation;  // the latest one that the player joined with, if any
  UtcTime last_seen;
  std::optional<GameTime> last_played;
  terrain::TilePos position;
  Need thirst;
  Need hunger;
  Need stamina;
  terrain::Goods pack;
  play::Deeds deeds;
  terrain::Goods starter_carried;   // the part of the pack that is from a starting pack
  terrain::Goods starter_received;  // from others' starting packs, ever

  bool is_spent() const { return thirst.is_empty() || hunger.is_empty() || stamina.is_empty(); }
  bool operator==(const Player&) const = default;
};

}  // namespace almanac::game
