#include "client/scene/props.hpp"

#include "client/art/noise.hpp"
#include "client/scene/ground.hpp"

namespace almanac::scene {
namespace {

using art::ease;
using art::kWhite;
using art::mix;
using art::rgb;
using terrain::Feature;
using terrain::Terrain;

struct BuildingArt {
  Art art = Art::kDwelling;
  double shadow = 0;  // its width in tiles; 0 for what lies flat
  bool has_windows = false;
  bool has_chimney = false;
};

constexpr auto kBuildingArt = sky::table_of<terrain::Building, BuildingArt>({
    {terrain::Building::kDwelling,
     {.art = Art::kDwelling, .shadow = 2.1, .has_windows = true, .has_chimney = true}},
    {terrain::Building::kWorkshop, {.art = Art::kWorkshop, .shadow = 2.1, .has_windows = true}},
    {terrain::Building::kGarden, {.art = Art::kGarden}},
    {terrain::Building::kFeastHall, {.art = Art::kFeastHall, .shadow = 2.9, .has_windows = true}},
    {terrain::Building::kGranary, {.art = Art::kGranary, .shadow = 1.7}},
    {terrain::Building::kWell, {.art = Art::kWell, .shadow = 1.2}},
    {terrain::Building::kGreenhouse, {.art = Art::kGreenhouse, .shadow = 1.9}},
    {terrain::Building::kWeatherStation, {.art = Art::kWeatherStation, .shadow = 1.1}},
    {terrain::Building::kDyke, {.art = Art::kDyke, .shadow = 1.4}},
    {terrain::Building::kGreatWork, {.art = Art::kTower, .shadow = 1.8}},
});

constexpr auto kCropArt =
    sky::table_of<terrain::CropLook, Art>({{terrain::CropLook::kGrain, Art::kCrop},
                                           {terrain::CropLook::kGreens, Art::kGreens},
                                           {terrain::CropLook::kRoots, Art::kRoots}});

class Props {
 public:
  Props(const Stage& stage, TilePos at, const terrain::Tile& tile)
      : stage_(stage),
        frame_(stage.frame),
        day_(frame_.day),
        air_(frame_.air[at]),
        at_(at),
        tile_(tile),
        foot_(centre_of(at) + Vec{0, 0.2}) {}

  void tree(const std::vector<Vec>& kept_in_view) const {
    const bool is_ancient = tile_.terrain == Terrain::kAncientForest;
    const Pose pose = swaying(scattered(0.2), 0.0035).scaled(0.86 + 0.26 * tile_random(3));
    const double opacity = 1 - 0.62 * hides(pose.foot, is_ancient ? 1.35 : 1, kept_in_view);
    stage_.ground(pose.foot, is_ancient ? 1.5 : 0.95);
    // Conifers stand in groves.
    const double grove = art::value_noise(centre_of(at_) * 0.17, 5) + 0.3 * tile_random(4);
    if (air_.arid > 0.5) return whole(Art::kPalm, pose.scaled(is_ancient ? 1.35 : 1), opacity);
    if (grove > 0.93 - 0.8 * air_.bleak) {
      const Pose tall = pose.scaled(is_ancient ? 1.3 : 0.88);
      whole(Art::kConifer, tall, opacity);
      return stage_.put(Art::kSnowyConifer, variant(), tall,
                        kWhite.fade(opacity * stage_.snow_at(foot_)));
    }
    broadleaf(is_ancient, pose, opacity);
  }

  void wall() const {
    const Pose pose{scattered(0.16),
                    {1 + 0.25 * tile_random(3), 0},
                    {0, 0.7 + 0.9 * art::value_noise(centre_of(at_) * 0.45, 4) * tile_random(4)}};
    stage_.ground(foot_, 1.7);
    stage_.cast_shadow(Art::kCrag, variant(), pose);
    stage_.put(Art::kCrag, variant(), pose, mix(kWhite, Colour{1.35, 1.02, 0.72}, air_.arid));
  }

  // Decoration only: none of it can be gathered.
  void undergrowth() const {
    const double bare = 1 - ease(0.4, 0.75, std::max(air_.white, air_.dust));
    const Pose pose = swaying(scattered(0.4), 0.012);
    if (is_flooded(tile_)) return;
    if (tile_.terrain == Terrain::kStone) {
      if (tile_random(5) < 0.3)
        stage_.put(Art::kPebbles, variant(), {pose.foot},
                   mix(kWhite, Colour{1.3, 1.05, 0.8}, air_.arid));
    } else if (tile_.terrain == Terrain::kWater) {
      if (tile_.depth < 60 && tile_random(5) < 0.22)
        stage_.put(Art::kReeds, variant(), pose, mix(kWhite, Colour{1.5, 1, 0.9}, day_.dormant));
    } else if (tile_random(6) < air_.arid) {
      if (tile_random(5) < 0.035 && !tile_.in_glade) whole(Art::kCactus, {pose.foot}, 1);
      if (tile_random(5) > 0.9) stage_.put(Art::kTuft, variant(), pose, rgb(0xb09a58));
    } else {
      const double meadow = art::value_noise(centre_of(at_) * 0.3, 9);
      const double bloom = (1 - day_.dormant) * (1 - day_.turned) * (1 - air_.drought) * bare;
      if (tile_random(5) < 0.55)
        stage_.put(Art::kTuft, variant(), pose,
                   grass_colour(day_, air_).shade(1.25).fade(0.25 + 0.75 * bare));
      if (tile_random(7) < meadow - 0.5)
        stage_.put(Art::kFlower,
                   static_cast<std::size_t>(4 * art::value_noise(centre_of(at_) * 0.11, 2) +
                                            tile_random(8)),
                   {scattered(0.3, 10)}, kWhite.fade(bloom));
    }
  }

  void furrows() const {
    const Colour soil =
        tile_.condition == terrain::Condition::kDry ? Colour{1.7, 1.65, 1.6} : kWhite;
    stage_.floor.add(stage_.atlas.sprite(Art::kFurrows), {foot_ - Vec{0, 0.08}},
                     stage_.lit(foot_, soil.fade(1 - 0.6 * stage_.snow_at(foot_))));
  }

  void feature() const {
    const std::size_t level = tile_.level;
    const std::size_t plenty = level == 0 ? 0 : level < 5 ? 1 : 2;
    switch (tile_.feature) {
      case Feature::kBerries:
        return solid(Art::kBerries, plenty, 1.15);
      case Feature::kDeadwood:
        return solid(Art::kDeadwood, plenty, 1.1);
      case Feature::kRocks:
        return solid(Art::kRocks, plenty, 1);
      case Feature::kFineWood:
        return solid(Art::kFineWood, plenty, 1.1);
      case Feature::kWildPlant:
        // In the cold it is a dry seed head, which can still be picked.
        return stage_.put(
            Art::kWildPlant, level, swaying(foot_, 0.008),
            mix(kWhite, Colour{0.5, 0.36, 0.34}, std::max(day_.dormant, stage_.snow_at(foot_))));
      case Feature::kCrop:
        return crop();
      case Feature::kMushrooms:
        return solid(Art::kMushrooms, 0, 0.8);
      case Feature::kSalt:
        return solid(Art::kSalt, 0, 0.8);
      case Feature::kGlass:
        return solid(Art::kGlass, 0, 0.8);
      case Feature::kCampfire:
        return campfire();
      case Feature::kBanner:
        return solid(Art::kBanner, static_cast<std::size_t>(frame_.clock * 6), 1.0);
      default:
        return building();
    }
  }

 private:
  double tile_random(int salt) const { return art::white_noise(at_.x, at_.y, salt); }
  std::size_t variant() const { return static_cast<std::size_t>(12 * tile_random(0)); }
  Vec scattered(double reach, int salt = 1) const {
    return foot_ + Vec{tile_random(salt) - 0.5, tile_random(salt + 1) - 0.5} * (2 * reach);
  }

  // A pose that leans with the wind, and sways as gusts cross the land.
  Pose swaying(Vec foot, double give) const {
    const double gust =
        std::sin(frame_.clock * 1.9 - 0.5 * foot.x + 0.3 * foot.y + 2 * tile_random(9));
    const double lean = give * (std::clamp(day_.wind.x, -20.0, 20.0) +
                                (1.5 + std::min(day_.wind.length(), 20.0)) * 0.8 * gust);
    return {foot, {1, 0}, {-lean, 1}};
  }

  static double hides(Vec foot, double size, const std::vector<Vec>& kept_in_view) {
    double most = 0;
    for (const Vec thing : kept_in_view) {
      const Vec offset = thing - (foot - Vec{0, 0.75 * size});
      if (std::max(std::abs(offset.x), std::abs(offset.y)) > 1.05 * size) continue;
      most = std::max(
          most, ease(1.05 * size, 0.6 * size, offset.length()) * ease(0.2, -0.2, thing.y - foot.y));
    }
    return most;
  }

  void whole(Art art, const Pose& pose, double opacity) const {
    stage_.cast_shadow(art, variant(), pose);
    stage_.put(art, variant(), pose, kWhite.fade(opacity));
  }

  void solid(Art art, std::size_t kind, double width) const {
    stage_.ground(foot_, width);
    stage_.cast_shadow(art, kind, {foot_ - Vec{0, 0.1 * width}});
    stage_.put(art, kind, {foot_});
  }

  Colour leaf_colour(bool is_ancient) const {
    constexpr std::array kAutumn{rgb(0xf4bc34), rgb(0xf08a28), rgb(0xd8502c), rgb(0xe8a030),
                                 rgb(0xc8b040)};
    const Colour summer = mix(is_ancient ? rgb(0x48963e) : rgb(0x6cb440),
                              is_ancient ? rgb(0x3c8c50) : rgb(0x8cbc44), tile_random(11));
    const Colour green = mix(mix(summer, rgb(0xa4dc58), (is_ancient ? 0.35 : 0.55) * day_.fresh),
                             rgb(0xb0b048), 0.35 * air_.drought);
    // Each tree turns in its own time.
    return mix(green, kAutumn.at(static_cast<std::size_t>(tile_random(12) * kAutumn.size())),
               ease(0, 0.45, day_.turned - 0.55 * tile_random(13)));
  }

  void broadleaf(bool is_ancient, const Pose& pose, double opacity) const {
    const double leaves = std::clamp(1.3 * day_.leaves - 0.3 * tile_random(14), 0.0, 1.0);
    const double full = ease(0.45, 0.7, leaves);
    const Colour colour = leaf_colour(is_ancient);
    const Art crown = is_ancient ? Art::kAncientCrown : Art::kYoungCrown;
    const Art trunk = is_ancient ? Art::kAncientTrunk : Art::kYoungTrunk;
    stage_.cast_shadow(trunk, variant(), pose, 1 - 0.6 * full);
    stage_.put(trunk, variant(), pose, kWhite.fade(std::lerp(opacity, 1, 0.4)));
    stage_.cast_shadow(crown, variant(), pose, full);
    if (full < 1)
      stage_.put(is_ancient ? Art::kAncientLeaves : Art::kYoungLeaves, variant(), pose,
                 colour.fade(opacity * ease(0, 0.25, leaves)));
    stage_.put(crown, variant(), pose, colour.fade(opacity * full));
    if (!is_ancient && tile_random(15) < 0.25)
      stage_.put(Art::kBlossom, variant(), pose, kWhite.fade(opacity * day_.blossom));
  }

  void smoke(Vec source, double thickness) const {
    constexpr int kPuffs = 6;
    for (int i = 0; i < kPuffs; ++i) {
      const double age = std::fmod(frame_.clock * 0.22 + 1.0 * i / kPuffs + tile_random(2), 1);
      const Vec drift =
          Vec{std::clamp(day_.wind.x, -10.0, 10.0) * 0.12 * age + 0.08 * std::sin(9 * age + i),
              -1.2} *
          age;
      stage_.put(Art::kGlow, 0, Pose{source + drift}.scaled(0.22 + 0.6 * age),
                 rgb(0xe4e4e8, thickness * ease(0, 0.12, age) * (1 - age)));
    }
  }

  void crop() const {
    const Vec foot = foot_ - Vec{0, 0.08};
    furrows();
    if (is_dead(tile_)) return stage_.put(Art::kDeadCrop, 0, {foot});
    stage_.put(kCropArt[tile_.look], tile_.level, swaying(foot, 0.003),
               tile_.condition == terrain::Condition::kDry ? Colour{1.25, 0.85, 0.55} : kWhite);
    if (tile_.condition == terrain::Condition::kCovered) stage_.put(Art::kCover, 0, {foot});
  }

  void campfire() const {
    const double leap = 0.85 + 0.3 * art::value_noise({8 * frame_.clock, 1.0 * at_.x}, 1);
    stage_.put(Art::kFireRing, 0, {foot_ - Vec{0, 0.1}});
    smoke(foot_ - Vec{0, 0.55}, 0.4);
    stage_.emit(Art::kFlame, static_cast<std::size_t>(frame_.clock * 9),
                {foot_ - Vec{0, 0.1}, {1, 0}, {-0.015 * day_.wind.x, leap}}, kWhite);
    stage_.emit(Art::kGlow, 0, Pose{foot_ - Vec{0, 0.3}}.scaled(2.4 * leap),
                rgb(0xff8c28, 0.12 + 0.3 * day_.night), true);
  }

  void building() const {
    if (facts_of(tile_.feature).has_stages) {
      const BuildingArt& tower = kBuildingArt[building_of(tile_.feature)];
      return solid(tower.art, tile_.level * 8U / terrain::kFinished, tower.shadow);
    }
    if (tile_.level < terrain::kFinished)
      return solid(Art::kSite, tile_.level * 3U / terrain::kFinished, 1.6);
    const auto& [art, shadow, has_windows, has_chimney] = kBuildingArt[building_of(tile_.feature)];
    shadow == 0 ? stage_.put(art, 0, {foot_}) : solid(art, 0, shadow);
    if (tile_.condition == terrain::Condition::kBraced) stage_.put(Art::kBraces, 0, {foot_});
    if (has_windows) stage_.emit(art, 1, {foot_}, kWhite.fade(lamplight(frame_, foot_)));
    if (has_chimney) smoke(foot_ + Vec{0.28, -1.2}, 0.25 + 0.35 * day_.dormant);
  }

  const Stage& stage_;
  const Frame& frame_;
  const Daylight& day_;
  const Air& air_;
  const TilePos at_;
  const terrain::Tile& tile_;
  const Vec foot_;
};

}  // namespace

void draw_props(const Stage& stage, TilePos at, const terrain::Tile& tile,
                const std::vector<Vec>& kept_in_view) {
  const Props props(stage, at, tile);
  if (tile.feature != Feature::kNone) return props.feature();
  if (is_forest(tile.terrain)) return props.tree(kept_in_view);
  if (const auto& home = stage.frame.around.settlement;
      home && std::ranges::count(home->fields, at) > 0)
    return props.furrows();
  tile.terrain == Terrain::kWall ? props.wall() : props.undergrowth();
}

}  // namespace almanac::scene
