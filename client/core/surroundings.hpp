// What a player knows of the world, with functions to search it and describe it. It does no
// networking.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "client/core/known_land.hpp"
#include "shared/game/play/messages.hpp"

namespace almanac::client {

// Things to walk to.
enum class Destination {
  kWater,
  kBerries,
  kWood,
  kStone,
  kFineWood,
  kWildPlant,
  kCrop,
  kMeadow,
  kForest,
  kShelter,
  kFire,
  kGlade,
  kHome,
  kThreat,
  kFind
};
constexpr std::string_view noun_for(Destination) { return "place"; }

struct Surroundings {
  play::Terms terms;
  play::Self self;       // its position includes steps that the server has not yet confirmed
  play::SkyFrame frame;  // as the server last sent it
  KnownLand land;
  std::vector<play::OtherPlayer> others;  // in sight, the nearest first
  std::map<play::NeighbourId, play::OtherPlayer>
      neighbours;       // the same, as the stream numbers them
  play::Online online;  // as of the last time that the server was asked
  std::vector<sky::Strike> strikes;
  std::vector<play::SeenSettler> settlers;
  std::optional<play::SettlementReport> settlement;  // the one that takes the player's orders
  play::Prospects prospects;
  std::vector<play::Sowing> sowings;  // as of the last time that the player looked

  // Applies an update, except for its outcomes, remarks and tidings.
  void learn(const play::Update& update);

  Tile here() const { return land.at(self.position).value_or(Tile()); }
  bool is_in_free_glade() const { return here().in_glade && !self.settlement; }
  bool can_reach(const std::function<bool(const Tile&)>& suits) const;
  bool is_time_to_brace() const;
  bool needs_bracing(TilePos at) const;
  // The nearest that no other player is nearer to and heading for.
  std::optional<TilePos> site_to_brace() const;
  std::optional<TilePos> site_to_build() const;

  // Whether a cover or water could do the crop on this tile any good.
  bool can_be_tended(const Tile& tile) const;

  // The chief warning whose remedy would work now. Null if there is none.
  const play::Threat* pressing_warning() const;

  bool is_marked(TilePos position) const;  // for a lightning strike

  // Where a player was last known to be. It ignores letter case.
  std::optional<TilePos> position_of_player(std::string_view name) const;

  // The route to a tile from which the player can use the goal.
  std::optional<KnownLand::Route> route_to(Destination destination) const;
};

// How far along their path a settler is to be shown, in tiles from its start.
double distance_walked(const play::SeenSettler& settler, GameTime now);

// "6 east, 2 north", or "here".
std::string bearing(TilePos from, TilePos to);

// "meadow, crop (ripe)"
std::string describe(const Tile& tile, const play::Terms& terms);

// Just the feature: "berries (10)". Empty if there is none.
std::string describe_feature(const Tile& tile, const play::Terms& terms);

// "You are at 4,5. You see 24 tiles, and your voice carries 40. Home is 6 east."
std::string describe_senses(const play::Self& self);

struct NeedLine {
  std::string_view name;
  double level = 0;
  std::string cause;  // "x1.6: hot", "sheltered", or empty
};

std::array<NeedLine, 3> describe_needs(const Surroundings& around);

struct Pressure {
  std::string text;
  bool helps = false;
};

// What the weather is doing to the player, needs first: "Thirst x1.6: hot".
std::vector<Pressure> pressures(const Surroundings& around);

// What can be done with a tile's feature, if anything.
std::optional<play::Verb> verb_for(const Tile& tile);

// What a click on the tile does besides walking there.
std::optional<play::Verb> clicked_verb(const Surroundings& around, TilePos at);

// What the one key for "use what is here" does.
std::optional<play::Verb> obvious_verb(const Surroundings& around);

}  // namespace almanac::client
