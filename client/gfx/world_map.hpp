// The whole map with each zone's weather, as a minimap or a page. A click walks there.
#pragma once

#include "client/gfx/ui.hpp"

namespace almanac::gfx {

class WorldMap {
 public:
  // Inside a panel, at most that large.
  void draw(const Ui& ui, Vec room, bool names_zones);

 private:
  void chart(terrain::MapSize map);
  void paint(const client::Picture& picture, terrain::MapSize map);

  scene::Texture texture_{scene::Texture::Use::kSprites};
  std::map<std::string, Vec>
      middles_;  // of the zones that are large enough to label, as shares of the map
  std::shared_ptr<const std::vector<client::ZoneShape>> shapes_;
  std::shared_ptr<const std::vector<client::ZoneWeather>> zones_;
  art::Image image_;
  std::vector<const std::string*> zone_of_;  // each pixel's id, which shapes_ holds
};

}  // namespace almanac::gfx
