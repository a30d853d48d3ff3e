#include "shared/maps/import/world_draft.hpp"

#include <algorithm>
#include <cmath>

#include "shared/base/text/unicode.hpp"
#include "shared/maps/export/world_files.hpp"
#include "shared/sky/config/codecs.hpp"
#include "shared/sky/config/world_reader.hpp"

namespace almanac::maps {
namespace {

using sky::Layer;

// Room is left for a number that makes an id unique.
constexpr std::size_t kLongestStem = text::kMaxNameLength - 6;

std::string in_quotes(const std::string& value) { return config::Text::write(value); }

std::string map_table(const WorldDraft& draft) {
  const sky::MapRules& map = draft.map;
  std::string lines = fmt::format("[map]\narea = {} # x, y, width and height, in tiles\n",
                                  config::RectShape::write(draft.area));
  const auto add_picture = [&](Layer layer, std::string_view range_key, std::string_view meaning) {
    if (!map.has(layer)) return;
    const sky::MapLayer& own = map.layers[layer];
    lines += fmt::format("{} = {}\n", name(layer), in_quotes(own.file));
    if (!range_key.empty())
      lines += fmt::format("{} = [{}, {}] # {}\n", range_key, own.range[0], own.range[1], meaning);
  };
  add_picture(Layer::kHeights, "height_range_m", "of black and of white; the sea is at 0");
  add_picture(Layer::kZones, "", "");
  add_picture(Layer::kWarmth, "warmth_range_c", "the degrees that black and white add");
  add_picture(Layer::kRain, "rain_range", "how black and white multiply the rain");
  if (const auto& latitude = map.latitude)
    lines += fmt::format("latitude = [{}, {}] # of the northern and southern edges\n",
                         (*latitude)[0], (*latitude)[1]);
  if (map.has(Layer::kHeights))
    lines += fmt::format("rain_shadow = {} # {}\n", map.rain_shadow,
                         map.has(Layer::kRain) ? "the picture of the rain already has its shadows"
                                               : "0 turns it off");
  if (map.latitude && (*map.latitude)[0] + (*map.latitude)[1] < 0)
    lines += "\n[calendar]\nhemisphere = \"south\"\n";
  return lines;
}

std::string fronts_table(const WorldDraft& draft) {
  constexpr double kWidest = 100'000;
  constexpr double kHoursToPass = 16;
  constexpr double kMostCellsAcross = 512;
  const double span = std::max(draft.area.width, draft.area.height);
  const auto whole = [&](double tiles, double most) {
    return std::clamp(std::round(tiles), 1., most);
  };
  const double size = whole(span / 2, kWidest);
  return fmt::format(
      "# Systems of {} the map's width pass over a place in {} hours.\n"
      "[weather.fronts]\n"
      "size_tiles = {}\n"
      "speed_tiles_per_hour = {}\n"
      "cell_tiles = {} # the weather is the same within a square of this width\n"
      "border_tiles = {} # over which two zones' temperatures meet\n",
      size < kWidest ? "half" : "less than half", kHoursToPass, size, size / kHoursToPass,
      whole(std::max(draft.detail_tiles, span / kMostCellsAcross), size), whole(span / 40, size));
}

std::string zone_table(const sky::ZoneRules& zone) {
  std::string lines = fmt::format("\n[[zones]]\nid = {}\n", in_quotes(zone.id));
  if (zone.name) lines += fmt::format("name = {}\n", in_quotes(*zone.name));
  lines += fmt::format("biome = {}\n", in_quotes(zone.biome));
  if (zone.colour) return lines + fmt::format("colour = \"{}\"\n", sky::format_rgb(*zone.colour));
  return lines + (std::holds_alternative<sky::Rect>(zone.shape)
                      ? fmt::format("rect = {}\n", config::RectShape::write(zone.shape))
                      : fmt::format("polygon = {}\n", config::PolygonShape::write(zone.shape)));
}

std::string as_key(const std::string& id) {
  const bool is_ascii = std::ranges::all_of(id, [](unsigned char byte) { return byte < 0x80; });
  return is_ascii ? id : in_quotes(id);
}

}  // namespace

void WorldDraft::set_picture(Layer layer, sky::Raster raster, std::array<double, 2> range) {
  map.layers[layer] = {fmt::format("{}.png", sky::name(layer)), range,
                       sky::Picture::of(std::move(raster))};
}

void WorldDraft::set_painting(sky::Raster painted) {
  const sky::Rgb middle = painted.palette[painted.at(painted.width / 2, painted.height / 2) - 1];
  default_biome_id = std::ranges::find(zones, middle, &sky::ZoneRules::colour)->biome;
  set_picture(Layer::kZones, std::move(painted));
}

std::string to_toml(const WorldDraft& draft) {
  std::string toml = fmt::format(
      "# Made from {} by `almanacctl map import`, for you to edit.\n"
      "# docs/maps.md explains [map], and docs/keys.md lists every key.\n\n"
      "[world]\nname = {}\n\n"
      "[world_clock]\nday_length_minutes = 10\nstart = \"16d8h\"\n\n"
      "{}\n"
      "[weather]\ndefault_biome_id = {} # wherever there is no zone\n{}\n"
      "{}\n"
      "{}",
      draft.kind, in_quotes(draft.name.empty() ? "My Map" : draft.name), map_table(draft),
      in_quotes(draft.default_biome_id), draft.weather, fronts_table(draft), draft.about_biomes);
  for (const auto& [id, lines] : draft.biomes)
    toml += fmt::format("\n[biomes.{}]\n{}", as_key(id), lines);
  toml += "\n" + draft.about_zones;
  for (const sky::ZoneRules& zone : draft.zones) toml += zone_table(zone);
  return toml;
}

Result<config::Settings> read_draft(std::string_view toml, const sky::MapRules& map) {
  return config::WorldReader().read(
      toml, kWorldFileName,
      [&](const config::PictureRequest& request) { return map.layers[request.layer].picture; });
}

std::string as_name(std::string_view typed) {
  const std::string cut =
      text::encode(text::decode(text::trim(typed)).substr(0, text::kMaxNameLength));
  return text::clean_line("a name", cut, text::kMaxNameLength).value_or("");
}

std::string as_id(std::string_view typed) {
  std::string line(typed);
  std::ranges::replace_if(
      line, [](unsigned char byte) { return byte < 0x80 && std::isalnum(byte) == 0; }, ' ');
  std::string id;
  for (const char byte : text::ascii_lower(as_name(line))) {
    if (byte != ' ' || !id.ends_with('_')) id += byte == ' ' ? '_' : byte;
  }
  if (!id.empty() && std::isdigit(static_cast<unsigned char>(id.front())) != 0) id.insert(0, "n");
  id = text::encode(text::decode(id).substr(0, kLongestStem));
  if (id.ends_with('_')) id.pop_back();
  return id;
}

std::string ZoneIds::take(const std::string& wanted) {
  std::string id = wanted;
  int& number = last_numbers_.try_emplace(text::fold(wanted), 1).first->second;
  while (!taken_.insert(text::fold(id)).second) id = fmt::format("{}_{}", wanted, ++number);
  return id;
}

}  // namespace almanac::maps
