#include "shared/game/config/world_file.hpp"

#include <cassert>

#include "shared/base/files/text_file.hpp"
#include "shared/game/config/game_schema.hpp"
#include "shared/maps/png/picture_files.hpp"

namespace almanac::config {
namespace {

struct GameExtension final : Extension {
  std::unique_ptr<Extension> clone() const override {
    return std::make_unique<GameExtension>(*this);
  }

  bool equals(const Extension& other) const override {
    return Extension::equals(other) && game == game_of(other);
  }

  void adopt_own_area() override { game.play.enabled = false; }

  void adopt_seasons(const std::vector<sky::SeasonRules>& seasons) override {
    game.play.forage_mult.adopt(seasons);
    for (auto* table :
         {&game.beauty.young_forest, &game.beauty.ancient_forest, &game.spirit.clearing,
          &game.spirit.dawn_calm, &game.spirit.garden_calm, &game.revels.food})
      table->adopt(seasons);
  }

  void describe_biome(Form& biome, const std::string& id) override {
    describe_ground(biome, game.grounds[id]);
  }

  void describe(Form& file, const sky::CalendarRules& calendar) override {
    describe_game(file, game, calendar);
    describe_settlements(file, game, calendar);
    describe_stakes(file, game);
  }

  Result<void> check_time_zone(const std::string& name) const override {
    return sky::check_time_zone(name);
  }

  void adopt_built_in_biomes() override { game.grounds = game_of(built_in_world()).grounds; }

  void resolve(const Settings& settings, const sky::Kinds& kinds,
               std::vector<Problem>& problems) override {
    resolve_stakes(game, settings.sky, kinds, problems);
    if (!game.play.enabled || !has_own_area(settings)) return;
    const sky::Rect plots = tiles_of(settings.world.map);
    problems.push_back(
        {"map.area",
         fmt::format("a world with the bundled game keeps its plots as its area, which is "
                     "[0, 0, {}, {}]; remove this key, or set play.enabled = false",
                     plots.width, plots.height)});
  }

  bool admits_players() const override { return game.play.enabled; }

  std::string_view why_it_cannot_apply(std::string_view key) const override {
    const bool shapes_ground =
        key.starts_with("biomes.") &&
        (key.ends_with(".fertility") || key.find(".terrain_weights") != std::string_view::npos);
    return key.starts_with("land.") || shapes_ground
               ? "the land keeps the rules that it was made with"
               : "";
  }

  GameSettings game;
};

}  // namespace

const GameSettings& game_of(const Extension& extension) {
  assert(typeid(extension) == typeid(GameExtension));
  return static_cast<const GameExtension&>(extension).game;
}

GameSettings& game_of(Settings& settings) {
  return dynamic_cast<GameExtension&>(*settings.extension).game;
}

const WorldReader& whole_world_reader() {
  static const WorldReader kReader{GameExtension()};
  return kReader;
}

Result<Settings> read_world_at(std::string_view toml, const std::string& path) {
  return whole_world_reader().read(toml, path, maps::pictures_beside(path));
}

Result<Settings> load_world(const std::string& path) {
  const auto content = text::read_file(path, kMaxFileBytes);
  if (!content) return refuse(Reason::kBadWorldFile, "{}", content.error().message);
  return read_world_at(*content, path);
}

const Settings& built_in_world() {
  static const Settings kWorld = or_throw(load_preset(kBuiltIn));
  return kWorld;
}

}  // namespace almanac::config
