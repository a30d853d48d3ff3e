#include "client/terminal/map_view.hpp"

#include <algorithm>
#include <cmath>

#include "client/terminal/panorama.hpp"

namespace almanac::terminal {
namespace {

using sky::Season;
using sky::State;
using terrain::Feature;
using terrain::Terrain;
using terrain::Tile;
using terrain::TilePos;

template <class Value>
using BySeason = sky::Table<Season, Value>;

constexpr double kFadeSeconds = 5;
constexpr int kFirelightReach = 3;
constexpr int kOtherColumn =
    100'000;  // a tile is two columns wide, so it has two chances of a drop
constexpr Rgb kNight{0, 0, 40};
constexpr Rgb kFire{255, 150, 40};
constexpr Rgb kBolt{255, 255, 0};

// Strong colours, because the terminal's palette turns a muted one to grey.
constexpr BySeason<Rgb> kGrass{{{10, 140, 10}, {100, 140, 0}, {140, 130, 0}, {120, 125, 95}}};
constexpr BySeason<Rgb> kForestFloor{{{0, 95, 0}, {0, 95, 0}, {100, 90, 0}, {70, 75, 70}}};
constexpr BySeason<Rgb> kLeaves{{{135, 225, 95}, {95, 200, 60}, {255, 165, 30}, {185, 160, 135}}};

// A source has two more glyphs, for when it is empty. Bare ground and plants vary, so have none.
constexpr auto kEmblems = sky::table_of<Feature, Emblem>({
    {Feature::kNone, {}},
    {Feature::kWildPlant, {}},
    {Feature::kCrop, {}},
    {Feature::kBerries, {U"%%%-", {255, 110, 150}}},
    {Feature::kDeadwood, {U"===-", {255, 195, 120}}},
    {Feature::kRocks, {U"oOo-", kWhite}},
    {Feature::kFineWood, {U"$$$-", {255, 215, 0}}},
    {Feature::kCampfire, {U"^^", {255, 90, 0}}},
    {Feature::kBanner, {U"|>", {255, 95, 95}}},
    {Feature::kDwelling, {U"/\\", {255, 235, 205}}},
    {Feature::kWorkshop, {U"[]", {255, 235, 205}}},
    {Feature::kGarden, {U"{}", {255, 150, 255}}},
    {Feature::kFeastHall, {U"MM", {255, 235, 205}}},
    {Feature::kGranary, {U"AA", {255, 215, 135}}},
    {Feature::kWell, {U"()", {150, 215, 255}}},
    {Feature::kGreenhouse, {U"HH", {175, 255, 215}}},
    {Feature::kWeatherStation, {U"-T", kWhite}},
    {Feature::kMushrooms, {U"Tt", {255, 135, 110}}},
    {Feature::kSalt, {U"\"\"", kWhite}},
    {Feature::kDyke, {U"ZZ", {215, 215, 215}}},
    {Feature::kGreatWork, {U"II", {255, 215, 0}}},
    {Feature::kGlass, {U"<>", {135, 255, 255}}},
});

Rgb ground_of(const Tile& tile, Season season) {
  switch (tile.terrain) {
    case Terrain::kMeadow:
      return mix(kGrass[season], kForestFloor[season], tile.depth > 0 ? 0.3 : 0);
    case Terrain::kYoungForest:
    case Terrain::kAncientForest:
      return kForestFloor[season];
    case Terrain::kStone:
      return {108, 108, 108};
    case Terrain::kWater:
      if (tile.frozen) return tile.snowed ? Rgb{225, 240, 255} : Rgb{160, 215, 245};
      if (!is_drinkable(tile)) return {135, 100, 60};
      return is_walkable(tile) ? Rgb{50, 125, 185} : Rgb{10, 70, 165};
    case Terrain::kWall:
      return {58, 58, 58};
  }
  return {};
}

Emblem terrain_emblem(const Tile& tile, Season season) {
  if (is_flooded(tile) && !is_forest(tile.terrain)) return {U"~~", {190, 225, 255}};
  switch (tile.terrain) {
    case Terrain::kMeadow:
      return {U". ", mix(kGrass[season], {190, 255, 120}, 0.45)};
    case Terrain::kYoungForest:
      return {U"♣ ", kLeaves[season]};
    case Terrain::kAncientForest:
      return {U"♠ ", mix(kLeaves[season], {0, 190, 110}, 0.6)};
    case Terrain::kStone:
      return {U": ", {175, 175, 175}};
    case Terrain::kWater:
      if (tile.frozen) return {U"--", {70, 140, 215}};
      if (!is_drinkable(tile)) return {U"..", {205, 175, 125}};
      return {is_walkable(tile) ? U"~ " : U"≈≈", {120, 200, 255}};
    case Terrain::kWall:
      return {U"##", {160, 160, 160}};
  }
  return {};
}

Emblem crop_emblem(const Tile& tile, Rgb ink) {
  using terrain::Condition;
  constexpr auto kStages = sky::table_of<terrain::CropLook, std::array<std::u32string_view, 5>>({
      {terrain::CropLook::kGrain, {U"__", U",,", U";;", U"ii", U"YY"}},
      {terrain::CropLook::kGreens, {U"__", U",,", U"vv", U"ww", U"WW"}},
      {terrain::CropLook::kRoots, {U"__", U",,", U"rr", U"qq", U"QQ"}},
  });
  if (is_dead(tile)) return {U"xx", {175, 150, 125}};
  if (tile.condition == Condition::kCovered && !is_ripe(tile)) return {U"nn", kWhite};
  if (tile.condition == Condition::kDry) return {U"``", {255, 150, 60}};
  return {kStages[tile.look].at(std::min<std::size_t>(tile.level, terrain::kRipe)), ink};
}

class MapPainter {
 public:
  MapPainter(Canvas& canvas, Box box, const client::Surroundings& around, const Atmosphere& air)
      : canvas_(canvas),
        box_(box),
        around_(around),
        air_(air),
        centre_(around.self.position),
        corner_{centre_.x - box.width / 4, centre_.y - box.height / 2} {}

  void draw_land(std::int64_t beat, bool flash) {
    for_each_tile([&](TilePos at, const Tile& tile) {
      if (tile.feature == Feature::kCampfire && in_sight(at)) fires_.push_back(at);
    });
    for_each_tile([&](TilePos at, const Tile& tile) { draw_tile(at, tile, beat, flash); });
  }

  void draw_figure(TilePos at, std::u32string_view glyphs, const Style& style) {
    if (!is_shown(at)) return;
    int x = column_of(at);
    for (const char32_t glyph : glyphs) canvas_.put(x++, row_of(at), glyph, style);
  }

 private:
  int column_of(TilePos at) const { return box_.x + 2 * (at.x - corner_.x); }
  int row_of(TilePos at) const { return box_.y + at.y - corner_.y; }
  bool in_sight(TilePos at) const { return is_within(at, centre_, around_.self.sight); }
  bool is_shown(TilePos at) const {
    return at.x >= corner_.x && at.x < corner_.x + box_.width / 2 && at.y >= corner_.y &&
           at.y < corner_.y + box_.height;
  }

  template <class Visit>
  void for_each_tile(Visit visit) const {
    for (TilePos at = corner_; at.y < corner_.y + box_.height; ++at.y) {
      for (at.x = corner_.x; is_shown(at); ++at.x) {
        if (const auto tile = around_.land.at(at)) visit(at, *tile);
      }
    }
  }

  Rgb lit(Rgb colour, TilePos at, double least_light) const {
    const double sight = around_.self.sight;
    const double far = static_cast<double>(distance_squared(at, centre_)) / (sight * sight + 1);
    colour = mix(mix(colour, {0, 20, 30}, 0.12 * air_.gloom), air_.haze_colour,
                 air_.haze * (0.2 + 0.6 * far));
    const bool by_fire = std::ranges::any_of(
        fires_, [&](TilePos fire) { return is_within(at, fire, kFirelightReach); });
    const double dark = 1 - std::max(air_.light, least_light);
    return by_fire ? mix(mix(colour, {}, 0.4 * dark), kFire, 0.1 + 0.1 * dark)
                   : mix(colour, kNight, 0.85 * dark);
  }

  void draw_tile(TilePos at, const Tile& tile, std::int64_t beat, bool flash) {
    const Season season = around_.frame.sky.local_season().like;
    const auto [glyphs, ink] = emblem_of(tile, season);
    const bool has_feature = tile.feature != Feature::kNone;
    if (!in_sight(at))
      return draw_figure(
          at, glyphs, {.ink = mix(ink, {70, 70, 80}, 0.7), .paper = Rgb{18, 18, 18}, .dim = true});

    Rgb paper = ground_of(tile, season);
    const bool is_dry = tile.terrain != Terrain::kWater && tile.terrain != Terrain::kWall;
    const bool is_snowy =
        is_dry && !has_feature && scatter(at.x, at.y) % 100 < 100 * air_.snow_cover;
    if (is_snowy)
      paper = mix(paper, air_.cover_colour, tile.terrain == Terrain::kMeadow ? 0.85 : 0.65);
    if (tile.feature == Feature::kCampfire) paper = {};
    if (is_dry && tile.terrain == Terrain::kMeadow && around_.frame.sky.band == sky::Band::kHot)
      paper = mix(paper, {185, 160, 80}, 0.5);
    if (is_building(tile.feature) || tile.feature == Feature::kCrop) paper = {110, 70, 30};
    if (is_flooded(tile)) paper = {40, 110, 150};
    if (tile.condition == terrain::Condition::kBraced) paper = {30, 80, 130};
    if (tile.condition == terrain::Condition::kDamaged) paper = {150, 20, 20};
    const bool is_bright = is_snowy && air_.light > 0.5 && !client::is_dark(air_.cover_colour);
    Style style{.ink = lit(is_bright ? mix(ink, {}, 0.6) : ink, at, has_feature ? 0.9 : 0.55),
                .paper = flash ? mix(paper, kWhite, 0.3) : lit(paper, at, 0),
                .bold = has_feature};
    draw_figure(at, glyphs, style);

    const bool is_roofed = around_.self.sheltered && steps_between(at, centre_) <= 1;
    auto drop = precipitation(air_.falling, at.x, at.y, beat);
    if (!drop) drop = precipitation(air_.falling, at.x + kOtherColumn, at.y, beat);
    if (!drop || has_feature || is_roofed) return;
    style.ink = precipitation_colour(air_.falling.weather.kind, {150, 205, 255});
    if (is_bright)
      style.ink = air_.cover_colour == kWhite ? Rgb{70, 110, 200} : mix(air_.cover_colour, {}, 0.5);
    canvas_.put(column_of(at) + 1, row_of(at), *drop, style);
  }

  Canvas& canvas_;
  const Box box_;
  const client::Surroundings& around_;
  const Atmosphere& air_;
  const TilePos centre_;
  const TilePos corner_;
  std::vector<TilePos> fires_;
};

std::u32string figure_of(const std::string& name, play::Rest rest) {
  const auto letters = text::decode(text::printable(name));
  const bool fits = !letters.empty() && letters[0] < 0x80;
  return {U'@', rest != play::Rest::kAwake ? U'z' : fits ? letters[0] : U' '};
}

// A settler who stands still on a building or other feature leaves half of its glyph showing.
void draw_settler(MapPainter& painter, const client::Surroundings& around,
                  const play::SeenSettler& settler, GameTime now) {
  const auto step = static_cast<std::size_t>(std::lround(client::distance_walked(settler, now)));
  const TilePos at = settler.path[step];
  const bool is_asleep = settler.activity == play::Activity::kResting && settler.path.size() == 1;
  auto glyphs = figure_of(settler.name, is_asleep ? play::Rest::kAsleep : play::Rest::kAwake);
  glyphs[0] = U'&';
  if (settler.activity == play::Activity::kTrading) glyphs[1] = U'$';
  const Tile ground = around.land.at(at).value_or(Tile());
  if (ground.feature != Feature::kNone && settler.path.size() == 1)
    glyphs[0] = emblem_of(ground, {}).glyphs[0];
  painter.draw_figure(at, glyphs, kSettlerStyle);
}

}  // namespace

Atmosphere Atmosphere::of(const sky::Sky& sky) {
  const sky::Kind& kind = sky.weather.kind;
  const auto colour = kind.facts().colour;
  const double own_haze = kind.is_own() ? std::clamp(1 - sky.visibility_m / 300, 0.0, 1.0) : 0;
  Atmosphere air{
      .light = sky.light,
      .gloom = std::clamp((1 - sky.weather_light) / 0.4, 0.0, 1.0),
      .haze = kind.state() == State::kFog           ? 1
              : kind.look() == sky::Look::kBlizzard ? 0.5
                                                    : own_haze,
      .snow_cover = kind.traits().lies && !kind.traits().precipitates
                        ? 1
                        : std::max(kind.traits().lies ? 0.2 : 0, client::snow_cover(sky)),
      .falling = sky};
  air.haze_colour = colour.value_or(air.haze_colour);
  if (kind.traits().lies) air.cover_colour = colour.value_or(kWhite);
  return air;
}

void Atmosphere::drift_toward(const sky::Sky& sky, std::chrono::duration<double> elapsed) {
  const double step = elapsed.count() / kFadeSeconds;
  const auto drift = [&](double& value, double target, double range) {
    value += std::clamp(target - value, -step * range, step * range);
  };
  const Atmosphere target = of(sky);
  drift(light, target.light, 2);
  drift(gloom, target.gloom, 1);
  drift(haze, target.haze, 1);
  drift(snow_cover, target.snow_cover, 1);
  if (target.haze > 0) haze_colour = target.haze_colour;
  if (target.snow_cover >= snow_cover) cover_colour = target.cover_colour;
  double particles = falling.particles;
  drift(particles, sky.particles, 3);
  if (sky.particles > 0) falling = sky;  // rain or snow that ends keeps its look as it fades
  falling.particles = particles;
}

Emblem emblem_of(const Tile& tile, Season season) {
  constexpr std::array<std::u32string_view, 5> kWild{U"_ ", U", ", U"; ", U"i ", U"y "};
  const Rgb plant = is_ripe(tile) ? Rgb{255, 235, 60} : Rgb{150, 255, 120};
  if (tile.feature == Feature::kNone) return terrain_emblem(tile, season);
  if (tile.feature == Feature::kCrop) return crop_emblem(tile, plant);
  if (tile.feature == Feature::kWildPlant)
    return {kWild.at(std::min<std::size_t>(tile.level, terrain::kRipe)), plant};
  if (is_building(tile.feature) && tile.level < terrain::kFinished &&
      !facts_of(tile.feature).has_stages)
    return {U"++", {255, 215, 175}};
  const auto [glyphs, ink] = kEmblems[tile.feature];
  if (glyphs.size() > 2 && tile.level == 0) return {glyphs.substr(2), {170, 170, 170}};
  return {glyphs.substr(0, 2), ink};
}

void draw_map(Canvas& canvas, Box box, const client::Surroundings& around, const Atmosphere& air,
              GameTime now, std::int64_t beat, const Preferences& preferences) {
  // Flashes are paced by real time, so that a fast game clock does not make the screen flicker.
  const bool flash = preferences.flashes && around.frame.sky.weather.traits().lightning &&
                     beat % 10 == 0 && scatter(beat, 5) % 4 == 0;
  MapPainter painter(canvas, box, around, air);
  painter.draw_land(beat, flash);
  if (around.settlement) {
    for (const TilePos at : around.settlement->clearings) {
      if (around.land.at(at)) painter.draw_figure(at, kMarkedGlyphs, kMarkedStyle);
    }
    for (const TilePos at : around.settlement->fields) {
      if (const auto tile = around.land.at(at); tile && is_open_meadow(*tile))
        painter.draw_figure(at, U"  ", kFieldStyle);
    }
  }
  for (const auto& settler : around.settlers) draw_settler(painter, around, settler, now);
  for (const auto& strike : around.strikes) {
    const TilePos at{static_cast<int>(strike.position.x), static_cast<int>(strike.position.y)};
    painter.draw_figure(at, U"!!", {.ink = Rgb{}, .paper = kBolt, .bold = true});
  }
  for (const auto& other : around.others) {
    painter.draw_figure(other.position, figure_of(other.name, other.rest),
                        {.ink = Rgb{}, .paper = Rgb{95, 255, 255}, .bold = true});
  }
  const bool is_marked = around.is_marked(around.self.position);
  painter.draw_figure(around.self.position, is_marked ? U"@!" : figure_of("", around.self.rest),
                      {.ink = Rgb{215, 0, 95}, .paper = kWhite, .bold = true, .reverse = true});
}

}  // namespace almanac::terminal
