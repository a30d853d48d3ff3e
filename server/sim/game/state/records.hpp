// The game's stored data as plain values, and the whole of what is loaded and committed.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "server/sim/game/settlement/state.hpp"
#include "server/sim/game/state/player.hpp"
#include "server/sim/sky/records.hpp"
#include "shared/base/text/unicode.hpp"

namespace almanac::game {

using play::SettlementId;

// A settlement's identity, location and owner. The rest is in its SettlementState.
struct Settlement {
  SettlementId id{};
  std::string name;
  terrain::PlotId plot;
  std::optional<std::string> owner;
  GameTime founded;

  bool is_owned_by(std::string_view player) const {
    return owner && (*owner == player || text::fold(*owner) == text::fold(player));
  }

  bool operator==(const Settlement&) const = default;
};

// A player who belongs to a settlement besides its founder, or is invited to.
struct Membership {
  SettlementId settlement{};
  PlayerId player{};
  bool has_joined = false;
  play::EntryNumber told{};  // the last entry of the chronicle that the player has been sent

  bool operator==(const Membership&) const = default;
};

struct ErasedMembership {
  SettlementId settlement{};
  PlayerId player{};
};

struct ErasedSettlement {
  SettlementId id{};
};

struct ErasedPlayer {
  PlayerId id{};
};

// Ids are never used twice, so the latest is stored even after its player is deleted.
struct LastPlayer {
  PlayerId id{};
};

using Record =
    std::variant<Settlement, settlement::SettlementState, land::PlotRecord, Player, ErasedPlayer,
                 LastPlayer, Membership, ErasedMembership, ErasedSettlement>;

// Each list is in order of id.
struct SavedGame {
  int terrain_version = 0;
  std::string first_rules;  // the world file from which the land is generated
  sky::Pictures first_pictures;
  PlayerId last_player{};
  std::vector<Settlement> settlements;
  std::vector<settlement::SettlementState> settlement_states;
  std::vector<land::PlotRecord> plots;
  std::vector<Player> players;
  std::vector<Membership> memberships;

  bool is_untouched() const { return plots.empty() && players.empty(); }
};

struct Saved {
  world::SavedWorld sky;
  SavedGame game;
};

// Committed whole or not at all.
struct Changes {
  world::Changes sky;
  std::vector<Record> game;  // in the order in which they apply
};

}  // namespace almanac::game
