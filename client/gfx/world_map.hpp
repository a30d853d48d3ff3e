// The whole map with each zone's weather, as a minimap or a page. A click walks there.
#pragma once

#include "client/gfx/ui.hpp"

namespace almanac::gfx {

class WorldMap {
 public:
  // Call inside a panel. The map is scaled to fit `room`.
  void draw(const Ui& ui, Vec room, bool names_zones);

 private:
  void chart(terrain::MapSize map);
  void paint(const client::WatchedWorld& watched, terrain::MapSize map);

  scene::Texture texture_{scene::Texture::Use::kSprites};
  std::map<std::string, Vec>
      middles_;  // label positions, as fractions of the map; small zones have none
  std::shared_ptr<const std::vector<client::ZoneShape>> shapes_;
  std::shared_ptr<const std::vector<client::ZoneWeather>> zones_;
  art::Image image_;
  std::vector<const std::string*> zone_of_;  // each pixel's zone id, pointing into shapes_
};

}  // namespace almanac::gfx
