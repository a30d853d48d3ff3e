// Chores: one order that stands for many actions, such as gathering a winter's wood. The client
// carries it out with ordinary inputs, so the server's rules and pace apply to each.
#pragma once

#include <set>
#include <string>
#include <variant>

#include "client/core/surroundings.hpp"

namespace almanac::client {

struct ChoreOrder {
  play::Verb verb = play::Verb::kGather;  // or kPlant, kHarvest, kCover, kWater, kBrace or kBuild
  terrain::Good good = terrain::Good::kWood;  // to gather
  int amount = 0;
  std::string crop;  // to plant, on the player's tile and the eight around it
};

inline constexpr int kMostToGather = 999;

class Chore {
 public:
  // To walk to `place`, or within `reach` steps of it, and then send the input if there is one.
  struct Step {
    TilePos place;
    int reach = 0;
    std::optional<play::Input> input;
  };
  struct Breather {};  // the player is out of stamina; ask again soon
  struct End {
    std::string text;
    bool is_done = true;
  };
  using Next = std::variant<Step, Breather, End>;

  Chore(ChoreOrder order, const Surroundings& around);

  play::Verb verb() const { return order_.verb; }

  // Call it once the last step has been answered. On the way it has the player drink and eat.
  Next next(const Surroundings& around);

 private:
  Next gather(const Surroundings& around);
  Next plant(const Surroundings& around);
  Next harvest(const Surroundings& around);
  Next tend(const Surroundings& around);
  Next labour(const Surroundings& around);
  Next finish(std::string_view done, std::string_view nothing_to_do) const;

  ChoreOrder order_;
  TilePos start_;
  GameTime began_;
  GameTime last_source_ = began_;  // when it last knew where to gather
  int held_;                       // of the good, when last seen
  int count_ = 0;                  // of goods gathered, or else of tiles seen to
  std::set<TilePos> done_;
};

}  // namespace almanac::client
