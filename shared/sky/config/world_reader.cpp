#include "shared/sky/config/world_reader.hpp"

#include <algorithm>
#include <array>

#include "shared/base/text/suggest.hpp"
#include "shared/base/text/unicode.hpp"
#include "shared/sky/config/consistency.hpp"
#include "shared/sky/config/form.hpp"
#include "shared/sky/config/map_schema.hpp"
#include "shared/sky/config/schema.hpp"
#include "shared/sky/config/syntax.hpp"

namespace almanac::config {
namespace {

constexpr std::size_t kMaxShownProblems = 10;
constexpr std::size_t kMaxShownPathBytes = 160;
constexpr std::size_t kMaxBiomes = 1'000;
constexpr std::string_view kStored = "its rules";

// The files of config/, and their names in the same order.
constexpr std::array kPresets{
#include "presets.inc"
};
constexpr std::array<std::string_view, kPresets.size()> kPresetNames{
#include "presets.inc.names"
};

// A misspelt table must still be refused, so the sky alone needs the names of the other tables.
struct GameKeysIgnored final : Extension {
  std::unique_ptr<Extension> clone() const override { return std::make_unique<GameKeysIgnored>(); }

  void describe_biome(Form& biome, const std::string& /*id*/) override {
    for (const char* key : {"terrain_weights", "fertility"}) biome.has(key, false);
  }

  void describe(Form& file, const sky::CalendarRules& /*calendar*/) override {
    for (const char* key : {"land", "farming", "play", "settlement", "settlers", "morale", "moods",
                            "beauty", "music", "spirit", "revels", "water", "hardship", "crops",
                            "trials", "finds", "goals", "trader", "great_work"})
      file.has(key, false);
  }
};

tl::unexpected<Refusal> list_problems(const ReadReport& report, std::string_view source) {
  std::string lines;
  for (std::size_t i = 0; i < std::min(report.problems.size(), kMaxShownProblems); ++i) {
    const Problem& problem = report.problems[i];
    const auto line = report.line_of(problem.path);
    lines +=
        fmt::format("{}{}{}: {}: {}", i == 0 ? "" : "\n", text::printable(source),
                    line == 0 ? "" : fmt::format(":{}", line),
                    text::printable(problem.path.substr(0, kMaxShownPathBytes)), problem.message);
  }
  if (report.problems.size() > kMaxShownProblems) lines += "\n(and more)";
  return refuse(Reason::kBadWorldFile, "{}", lines);
}

// A file with no biomes gets the built-in biomes, and the built-in zones too unless it has zones or
// a map of its own. If a file has exactly one biome and names no default, that biome is the
// default.
void fill_in_biomes(Settings& settings, const ReadReport& report) {
  sky::SkyConfig& rules = settings.sky;
  if (rules.biomes.empty()) {
    static const sky::SkyConfig kBuiltInSky = or_throw(WorldReader().read_preset(kBuiltIn)).sky;
    rules.biomes = kBuiltInSky.biomes;
    for (auto& [id, biome] : rules.biomes) biome.seasons.adopt(settings.clock.calendar.seasons());
    settings.extension->adopt_built_in_biomes();
    settings.provenance.inherits_zones =
        !report.lines.contains("zones") && !report.lines.contains("map");
    if (settings.provenance.inherits_zones) rules.zones = kBuiltInSky.zones;
  } else if (rules.biomes.size() == 1 && !report.lines.contains("weather.default_biome_id")) {
    rules.weather.default_biome_id = rules.biomes.begin()->first;
  }
}

// The rest of the file names seasons, dates and kinds, so a fault in those causes false ones there.
void keep_root_causes(std::vector<Problem>& problems) {
  const auto is_in = [](std::string_view table) {
    return [table](const Problem& problem) { return problem.path.starts_with(table); };
  };
  if (const auto first = std::ranges::find_if(problems, is_in("calendar."));
      first != problems.end()) {
    problems = {*first};
  } else if (std::ranges::any_of(problems, is_in("weather.kinds"))) {
    std::erase_if(problems, std::not_fn(is_in("weather.kinds")));
  }
}

Result<Settings> read_settings(Settings settings, const toml::table& root, std::string_view source,
                               const std::function<void(Settings&)>& amend,
                               const PictureSource& pictures) {
  auto report = read_form(root, [&](Form& file) { describe_world(file, settings); });
  keep_root_causes(report.problems);
  if (report.problems.empty()) {
    fill_in_biomes(settings, report);
    settings.sky.event_weather = weather_on_calendar(settings.events);
    settings.sky.map = settings.sky.map_rules.area.value_or(tiles_of(settings.world.map));
    if (amend) amend(settings);
    report.problems = check_consistency(settings);
    if (report.problems.empty() && source != kStored) report.problems = check_event_days(settings);
    if (report.problems.empty() && source != kStored)
      report.problems = load_pictures(settings, pictures);
  }
  if (!report.problems.empty()) return list_problems(report, source);
  return settings;
}

}  // namespace

// GCC 12 destroys parts of a nested aggregate twice if memory runs out while its braces fill it.
WorldReader::WorldReader(const Extension& defaults) {
  defaults_.extension = AnyExtension(defaults);
}

WorldReader::WorldReader() : WorldReader(GameKeysIgnored()) {}

Result<Settings> WorldReader::read(std::string_view toml, std::string_view source,
                                   const PictureSource& pictures) const {
  const auto root = parse_toml(toml, source);
  if (!root) return pass_on(root);
  for (const auto& [key, node] : *root) {
    const toml::table* biomes =
        sky::canonical_name(key.str()) == "biomes" ? node.as_table() : nullptr;
    if (biomes == nullptr || biomes->size() <= kMaxBiomes) continue;
    return refuse(Reason::kBadWorldFile, "{}:{}: biomes: there are {}, and the limit is {}",
                  text::printable(source), node.source().begin.line, biomes->size(), kMaxBiomes);
  }
  return read_settings(defaults_, *root, source, {}, pictures);
}

Result<void> check_hemisphere(const Settings& settings) {
  const sky::CalendarRules& calendar = settings.clock.calendar.rules();
  if (settings.sky.weather.latitude >= 0 || calendar.hemisphere ||
      (calendar.seasons.empty() && !calendar.longest_day))
    return {};
  return refuse(Reason::kBadWorldFile,
                "calendar.hemisphere: this world is south of the equator, so say which hemisphere "
                "its calendar is written for. With \"south\", the seasons and the longest day are "
                "this world's own, as written. With \"north\", this world has the opposite ones: "
                "winter when the calendar says summer");
}

Result<Settings> WorldReader::read_stored(std::string_view toml,
                                          const std::function<void(Settings&)>& amend) const {
  return parse_toml(toml, kStored).and_then([&](const toml::table& root) {
    return read_settings(defaults_, root, kStored, amend, {});
  });
}

Result<std::vector<sky::ZoneRules>> read_zones(std::string_view toml) {
  const auto root = parse_toml(toml, kStored);
  if (!root) return pass_on(root);
  std::vector<sky::ZoneRules> zones;
  const auto report = read_form(*root, [&](Form& file) { describe_zones(file, zones); });
  if (!report.problems.empty()) return list_problems(report, kStored);
  return zones;
}

std::string write_zones(std::vector<sky::ZoneRules> zones) {
  return write_form([&](Form& file) { describe_zones(file, zones); });
}

std::vector<std::string> preset_names() { return {kPresetNames.begin(), kPresetNames.end()}; }
std::span<const std::string_view> preset_name_literals() { return kPresetNames; }

Result<Settings> WorldReader::read_preset(std::string_view name) const {
  for (std::size_t i = 0; i < kPresets.size(); ++i) {
    if (sky::canonical_name(name) == sky::canonical_name(kPresetNames.at(i)))
      return read(kPresets.at(i), fmt::format("the preset {}", kPresetNames.at(i)));
  }
  return refuse(Reason::kUnknownName, "no preset is called {}; {}", text::quote(name),
                text::suggest(name, preset_names()));
}

std::string write_world(const Settings& settings) {
  Settings copy = settings;
  return write_form([&](Form& file) { describe_world(file, copy); });
}

}  // namespace almanac::config
