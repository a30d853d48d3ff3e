// Every sprite of the game, painted by code at start-up into one image.
#pragma once

#include <functional>
#include <map>
#include <optional>

#include "client/art/brush.hpp"

namespace almanac::art {

// Sprites marked "grey" are tinted when they are drawn.
enum class Art {
  kYoungTrunk,
  kYoungCrown,   // grey
  kYoungLeaves,  // grey: the sparse leaves of early spring and late autumn
  kAncientTrunk,
  kAncientCrown,   // grey
  kAncientLeaves,  // grey
  kBlossom,
  kConifer,
  kSnowyConifer,
  kPalm,

  kCrag,
  kRocks,  // sources: empty, a little, plenty
  kBerries,
  kDeadwood,
  kFineWood,
  kWildPlant,  // by stage
  kCrop,
  kFurrows,
  kTuft,  // grey
  kFlower,
  kReeds,
  kPebbles,
  kCactus,

  kDwelling,  // buildings: variant 0 is the building, and 1 its lit windows
  kWorkshop,
  kGarden,
  kFeastHall,
  kSite,
  kBanner,
  kFireRing,
  kFlame,

  kLeg,
  kTunic,  // grey
  kHead,   // grey: from the front, and from behind
  kHair,   // grey: three cuts from the front, and one from behind
  kHat,
  kGood,  // by terrain::Good
  kTool,  // by play::Role

  kGlow,
  kRing,
  kStreak,
  kFlake,
  kNote,
  kSnore,
  kSun,
  kMoon,     // by phase
  kWeather,  // by sky::Look
  kGreens,   // by stage, as are roots
  kRoots,
  kDeadCrop,
  kCover,
  kMushrooms,
  kSalt,
  kGlass,
  kGranary,
  kWell,
  kGreenhouse,
  kWeatherStation,
  kBraces,
};

struct Sprite {
  Vec least;  // top left corner, in tiles from the foot (where the sprite meets the ground)
  Vec most;
  Vec uv_least;
  Vec uv_most;
};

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

class Atlas {
 public:
  Atlas();

  const Image& image() const { return image_; }

  // `variant` is taken modulo the number of variants.
  const Sprite& sprite(Art art, std::size_t variant = 0) const {
    return entry(art, variant).sprite;
  }
  const std::optional<Sprite>& snow_on(Art art, std::size_t variant = 0) const {
    return entry(art, variant).snow;
  }

 private:
  struct Entry {
    Sprite sprite;
    std::optional<Sprite> snow;
  };

  const Entry& entry(Art art, std::size_t variant) const {
    const auto& variants = entries_[static_cast<std::size_t>(art)];
    return variants[variant % variants.size()];
  }
  Sprite pack(const Image& canvas);

  Image image_;
  std::vector<std::vector<Entry>> entries_;
  int shelf_x_ = 0;
  int shelf_y_ = 0;
  int shelf_height_ = 0;
};

}  // namespace almanac::art
