// Players and settlers as they are drawn. Each figure moves smoothly toward its true position, with
// a walking animation.
#pragma once

#include <map>

#include "client/scene/stage.hpp"

namespace almanac::scene {

struct Figure {
  enum class Kind { kSelf, kPlayer, kSettler };

  Kind kind = Kind::kSettler;
  std::string name;
  Vec foot;
  Vec facing{1, 1};
  double stride = 0;  // tiles walked
  double pace = 0;    // from 0, standing, to 1
  bool is_asleep = false;
  bool is_indoors = false;
  std::optional<play::SeenSettler> settler;
  bool is_seen = false;
};

class Figures {
 public:
  // `now` is the game time that is shown.
  void update(const client::Surroundings& around, GameTime now, double seconds);

  const Figure& self() const { return *self_; }

  // From the back to the front.
  const std::vector<const Figure*>& all() const { return in_order_; }

 private:
  Figure& move(const std::string& key, Vec goal, double tiles_per_second, double seconds);

  std::map<std::string, Figure> by_key_;
  std::vector<const Figure*> in_order_;
  const Figure* self_ = nullptr;
};

void draw_figure(const Stage& stage, const Figure& figure);

}  // namespace almanac::scene
