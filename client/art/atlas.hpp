// Every sprite of the game, in one image. client/paint makes it.
#pragma once

#include <optional>

#include "client/art/image.hpp"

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
  kDyke,
  kTower,  // by eighths of its height
};

struct Sprite {
  Vec least;  // top left corner, in tiles from the foot (where the sprite meets the ground)
  Vec most;
  Vec uv_least;
  Vec uv_most;
};

// The browser game reads these as the bytes that the machine which built it wrote.
struct Placement {
  Art art{};
  std::int32_t has_snow = 0;
  Sprite sprite;
  Sprite snow;  // what can lie on it
};
static_assert(sizeof(Placement) == 17 * sizeof(double));

class Atlas {
 public:
  // The variants of one Art are in order.
  Atlas(Image image, const std::vector<Placement>& placements) : image_(std::move(image)) {
    for (const Placement& each : placements) {
      const auto index = static_cast<std::size_t>(each.art);
      entries_.resize(std::max(entries_.size(), index + 1));
      entries_[index].push_back(
          {each.sprite, each.has_snow != 0 ? std::optional(each.snow) : std::nullopt});
    }
  }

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

  Image image_;
  std::vector<std::vector<Entry>> entries_;
};

}  // namespace almanac::art
