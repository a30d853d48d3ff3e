#include "shared/maps/import/tiled_world.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "shared/base/files/text_file.hpp"
#include "shared/base/text/integer.hpp"
#include "shared/base/text/suggest.hpp"
#include "shared/base/text/unicode.hpp"
#include "shared/maps/import/tiled_shapes.hpp"
#include "shared/maps/import/tiled_xml.hpp"
#include "shared/sky/config/world_reader.hpp"

namespace almanac::maps {
namespace {

constexpr std::size_t kMaxTemplateBytes = std::size_t{1} << 20U;
constexpr std::size_t kMostNotes = 20;
constexpr std::size_t kMostCorners = 1'000;  // of a polygon in a world file

// Empty if it has none. Before Tiled 1.2, the properties in JSON were an object and not a list.
std::string biome_property(const Node& owner) {
  const auto is_biome = [](std::string_view name) {
    return text::equal_in_any_case(text::trim(name), "biome");
  };
  const Node properties = owner["properties"];
  std::string value;
  if (properties.is_list()) {
    for (const Node& property : properties.items()) {
      if (is_biome(property["name"].text())) value = property["value"].text();
    }
  }
  for (const std::string& key : properties.keys()) {
    if (is_biome(key)) value = properties[key].text();
  }
  return std::string(text::trim(value));
}

std::string weights_line(const sky::Weights& weights) {
  std::vector<std::string> entries;
  for (const sky::State state : sky::kAll<sky::State>) {
    if (weights[state] > sky::Micro())
      entries.push_back(fmt::format("{} = {}", name(state), weights[state].value()));
  }
  return fmt::format("weather_weights = {{ {} }}\n", fmt::join(entries, ", "));
}

std::string lines_of(const sky::Biome& biome) {
  std::string lines = weights_line(biome.weather_weights);
  if (biome.heat_bias != sky::Micro())
    lines += fmt::format("heat_bias = {}\n", biome.heat_bias.value());
  return biome.snow_capable ? lines : lines + "snow_capable = false\n";
}

class TiledReader {
 public:
  TiledReader(const Node& map, std::filesystem::path folder)
      : map_(map), grid_(map), folder_(std::move(folder)) {}

  Result<WorldDraft> run() && {
    const std::string own_biome = biome_property(map_);
    draft_.default_biome_id =
        add_biome(own_biome.empty() ? built_in_.weather.default_biome_id : own_biome);
    if (const auto added = add_layers(map_, {}); !added) return pass_on(added);
    if (draft_.zones.empty() && own_biome.empty())
      return refuse(Reason::kBadArgument,
                    "has {}, and no rectangle, ellipse or polygon with the property `biome`. In "
                    "Tiled, draw each zone on an object layer, and give it or its layer a custom "
                    "property `biome` with a value such as forest. A class's default is not saved "
                    "in the map, so set the value itself",
                    text::count_of(objects_, "object"));
    if (draft_.notes.size() > kMostNotes) {
      const std::size_t more = draft_.notes.size() - kMostNotes;
      draft_.notes.resize(kMostNotes);
      draft_.notes.push_back(fmt::format("And {} more like these.", more));
    }
    draft_.area = area();
    return std::move(draft_);
  }

 private:
  // What a layer hands down to all that is in it.
  struct Inherited {
    sky::Position offset;
    std::string biome;
    int depth = 0;
  };

  Result<void> add_layers(const Node& parent, const Inherited& above) {
    for (const Node& layer : parent["layers"].items_or_none()) {
      if (above.depth == kDeepestGroup)
        return refuse(Reason::kOverLimit, "has groups more than {} deep; flatten them",
                      kDeepestGroup);
      const std::string biome = biome_property(layer);
      const Inherited here{{above.offset.x + layer["offsetx"].number_or(0),
                            above.offset.y + layer["offsety"].number_or(0)},
                           biome.empty() ? above.biome : biome,
                           above.depth + 1};
      for (const Node& object : layer["objects"].items_or_none()) {
        if (auto added = add_object({object, template_of(object)}, here); !added) return added;
      }
      if (auto added = add_layers(layer, here); !added) return added;
    }
    return {};
  }

  Result<void> add_object(const TiledObject& object, const Inherited& layer) {
    ++objects_;
    std::string biome = biome_property(object.own);
    if (biome.empty()) biome = biome_property(object.from_template);
    if (biome.empty() && layer.biome.empty()) return {};
    const std::string name = object["name"].text();
    const std::string number = object.own["id"].text();
    const std::string label = fmt::format("object {}{}", text::shorten(number, 10),
                                          name.empty() ? "" : " " + text::quote(name));
    const auto shape = grid_.shape_of(object, layer.offset);
    if (!shape) {
      if (!biome.empty())
        draft_.notes.push_back(
            fmt::format("The {} is left out, since it is not a rectangle, an ellipse or a polygon "
                        "with an area.",
                        label));
      return {};
    }
    if (sky::outline(*shape).size() > kMostCorners)
      return refuse(Reason::kOverLimit, "has the {} with over {} corners; simplify it or split it",
                    label, kMostCorners);
    if (draft_.zones.size() == sky::kMaxZones)
      return refuse(
          Reason::kOverLimit,
          "has more than {} areas with a biome; join some, or paint the zones in a picture",
          sky::kMaxZones);
    sky::ZoneRules zone{.biome = add_biome(biome.empty() ? layer.biome : biome), .shape = *shape};
    // An id seeds a zone's weather, and Tiled's number for an object outlasts other edits.
    zone.id = ids_.take(as_id(as_id(name).empty() ? zone.biome + "_" + number : name));
    if (const std::string shown = as_name(name); !shown.empty() && shown != zone.id)
      zone.name = shown;
    draft_.zones.push_back(std::move(zone));
    return {};
  }

  std::string add_biome(const std::string& typed) {
    const std::string wanted = as_id(typed).empty() ? "unnamed" : as_id(typed);
    const auto [known, is_new] = biome_ids_.emplace(text::fold(wanted), wanted);
    const std::string& id = known->second;
    if (!is_new) return id;
    if (const auto usual = built_in_.biomes.find(id); usual != built_in_.biomes.end()) {
      draft_.biomes[id] = lines_of(usual->second);
      return id;
    }
    std::vector<std::string> choices;
    choices.reserve(built_in_.biomes.size());
    for (const auto& [each, rules] : built_in_.biomes) choices.push_back(each);
    draft_.biomes[id] = "# Not a built-in biome, so this is temperate weather to start from.\n" +
                        lines_of(sky::Biome());
    draft_.notes.push_back(fmt::format(
        "The biome {} is not built in, so it has temperate weather until you edit [biomes.{}]; {}",
        text::quote(typed), id, text::suggest(id, choices)));
    return id;
  }

  // Most templates are of things that are no zone, so one that cannot be read is only noted.
  Node template_of(const Node& object) {
    const std::string file = object["template"].text();
    const auto [known, is_new] = templates_.try_emplace(file);
    if (is_new && !file.empty()) {
      if (auto document = read_template(folder_ / file)) {
        known->second = std::move(*document);
      } else {
        draft_.notes.push_back(
            fmt::format("The template {} {}. Its objects have only what the map itself gives them.",
                        text::quote(file), document.error().message));
      }
    }
    return Node(known->second)["object"];
  }

  static Result<nlohmann::json> read_template(const std::filesystem::path& path) {
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored))
      return refuse(Reason::kBadArgument, "is missing");
    const auto text = text::read_file(path, kMaxTemplateBytes);
    if (!text) return refuse(Reason::kBadArgument, "is unusable: {}", text.error().message);
    return text::trim(*text).starts_with('<') ? parse_tiled_xml(*text) : parse_json(*text);
  }

  // An infinite map's own size means little, so it grows to hold its zones.
  sky::Rect area() const {
    const sky::Rect own{0, 0, std::max(1., map_["width"].number()),
                        std::max(1., map_["height"].number())};
    if (!map_["infinite"].flag()) return own;
    sky::Polygon corners = sky::outline(own);
    for (const sky::ZoneRules& zone : draft_.zones) {
      for (const auto [x, y] : sky::outline(zone.shape))
        corners.insert(corners.end(),
                       {{std::floor(x), std::floor(y)}, {std::ceil(x), std::ceil(y)}});
    }
    return sky::bounds(corners);
  }

  const Node& map_;
  const TiledGrid grid_;
  const std::filesystem::path folder_;
  const sky::SkyConfig built_in_ =
      or_throw(config::WorldReader().read_preset(config::kBuiltIn)).sky;
  WorldDraft draft_{
      .kind = "a map of Tiled",
      .weather = "wind_from_deg = 270\n",
      .about_biomes = "# A biome is a climate, which many zones can share.\n",
      .about_zones =
          "# One of Tiled's tiles is one tile here. Where zones overlap, the later is above.\n"};
  ZoneIds ids_;
  std::map<std::string, std::string> biome_ids_;  // by their folded form
  std::map<std::string, nlohmann::json> templates_;
  int objects_ = 0;
};

}  // namespace

Result<WorldDraft> tiled_world(const Node& map, const std::filesystem::path& folder) {
  return TiledReader(map, folder).run();
}

}  // namespace almanac::maps
