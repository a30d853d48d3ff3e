// The whole map with each zone's weather or the radar, as a minimap or a page. A click walks there.
#pragma once

#include "client/gfx/radar_layer.hpp"

namespace almanac::gfx {

class WorldMap {
 public:
  // A click on a link opens the page.
  enum class Use { kLink, kMinimap, kPage };

  // Call inside a panel. The map is scaled to fit `room`.
  void draw(const Ui& ui, Vec room, Use use);

 private:
  void draw_zones(const Ui& ui, Vec corner, Vec size, bool names_zones) const;
  void chart(const client::WatchedWorld& watched, terrain::MapSize map);
  void paint(const client::WatchedWorld& watched, terrain::MapSize map);

  scene::Texture texture_{scene::Texture::Use::kSprites};
  std::map<std::string, Vec>
      middles_;  // label positions, as fractions of the map; small zones have none
  std::shared_ptr<const std::vector<client::ZoneShape>> shapes_;
  std::shared_ptr<const client::KnownMap> map_;
  std::shared_ptr<const std::vector<client::ZoneWeather>> zones_;
  RadarLayer present_;  // for the minimap
  RadarLayer ahead_;    // for the page
  bool is_painted_for_radar_ = false;
  art::Image image_;
  std::vector<const std::string*> zone_of_;  // each pixel's zone id, in shapes_ or map_
  std::vector<float> light_;                 // on the slope in each of map_'s boxes
};

}  // namespace almanac::gfx
