// How each sprite is painted.
#pragma once

#include <functional>

#include "client/art/atlas.hpp"
#include "client/paint/brush.hpp"

namespace almanac::art {

struct Recipe {
  Art art;
  int variants = 1;
  std::function<void(Brush&, int variant)> paint;
  bool is_outlined = true;
  double snow_depth = 0;         // how far down from its top edges snow can lie, in tiles
  std::optional<Art> seeded_as;  // reuses that sprite's random seed, so the shapes match
};

// Each source file of art supplies one list of recipes.
std::vector<Recipe> tree_recipes();
std::vector<Recipe> nature_recipes();
std::vector<Recipe> farm_recipes();
std::vector<Recipe> building_recipes();
std::vector<Recipe> people_recipes();
std::vector<Recipe> sign_recipes();

}  // namespace almanac::art
