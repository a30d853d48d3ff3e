#include "shared/maps/import/tiled_xml.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>
#include <sstream>

namespace almanac::maps {
namespace {

using nlohmann::json;

json attributes_of(pugi::xml_node element) {
  json all = json::object();
  for (const pugi::xml_attribute attribute : element.attributes())
    all[attribute.name()] = attribute.value();
  json& properties = all["properties"] = json::array();
  for (const pugi::xml_node property : element.child("properties").children("property")) {
    properties.push_back(
        {{"name", property.attribute("name").value()},
         {"value", property.attribute("value").as_string(property.child_value())}});
  }
  return all;
}

json points_of(pugi::xml_node shape) {
  json points = json::array();
  std::istringstream list(shape.attribute("points").value());
  for (std::string pair; list >> pair;) {
    const std::size_t comma = std::min(pair.find(','), pair.size() - 1);
    points.push_back({{"x", pair.substr(0, comma)}, {"y", pair.substr(comma + 1)}});
  }
  return points;
}

json object_of(pugi::xml_node element) {
  json object = attributes_of(element);
  for (const pugi::xml_node child : element.children()) {
    const std::string name = child.name();
    if (name == "polygon" || name == "polyline") object[name] = points_of(child);
    if (name == "ellipse" || name == "capsule" || name == "point" || name == "text")
      object[name] = true;
  }
  return object;
}

// What is too deep is cut off below the depth at which the reader refuses it.
json layer_of(pugi::xml_node element, int depth) {
  json layer = attributes_of(element);
  json& layers = layer["layers"] = json::array();
  json& objects = layer["objects"] = json::array();
  for (const pugi::xml_node child : element.children()) {
    const std::string_view name = child.name();
    if (name == "object") objects.push_back(object_of(child));
    if ((name == "group" || name == "objectgroup") && depth <= kDeepestGroup)
      layers.push_back(layer_of(child, depth + 1));
  }
  return layer;
}

}  // namespace

Result<json> parse_tiled_xml(std::string_view text) {
  pugi::xml_document document;
  const pugi::xml_parse_result parsed =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!parsed)
    return refuse(
        Reason::kBadArgument, "is not whole XML (line {}: {}); save the map again",
        1 + std::ranges::count(text.substr(0, static_cast<std::size_t>(parsed.offset)), '\n'),
        parsed.description());
  if (const pugi::xml_node map = document.child("map")) return layer_of(map, 0);
  return json{{"object", object_of(document.child("template").child("object"))}};
}

}  // namespace almanac::maps
