// The weather as it is drawn on each tile, and the look of each zone, faded over time and blurred
// across borders. It is purely visual, and has no effect on play.
#pragma once

#include <map>

#include "client/core/watched_world.hpp"
#include "client/scene/camera.hpp"
#include "client/scene/fade.hpp"

namespace almanac::scene {

// Each from 0 to 1.
struct Air {
  double gloom = 0;
  double rain = 0;
  double snow = 0;
  double fog = 0;
  double drought = 0;
  double wet = 0;    // ground
  double white = 0;  // ground under snow
  double arid = 0;   // the biome's own look
  double bleak = 0;
  double tinted = 0;  // how much the air has the colour that a world file gives its weather
  double dust = 0;    // ground under a cover of that colour, such as ash
  art::Colour tint{0, 0, 0, 0};  // that colour, multiplied by its alpha so that borders can blur it
  double cloud = 0;              // how much of the land lies in the shadows of moving clouds

  Air operator+(const Air& other) const {
    return {gloom + other.gloom,     rain + other.rain,     snow + other.snow,   fog + other.fog,
            drought + other.drought, wet + other.wet,       white + other.white, arid + other.arid,
            bleak + other.bleak,     tinted + other.tinted, dust + other.dust,   tint + other.tint,
            cloud + other.cloud};
  }
  Air operator*(double share) const {
    return {gloom * share, rain * share,  snow * share, fog * share,   drought * share,
            wet * share,   white * share, arid * share, bleak * share, tinted * share,
            dust * share,  tint * share,  cloud * share};
  }

  art::Colour colour() const { return tint.alpha > 0 ? tint * (1 / tint.alpha) : art::kWhite; }

  // What fog or a flake looks like, given its usual colour.
  art::Colour tinting(art::Colour usual) const {
    return tinted > 0 ? mix(usual, colour(), tinted) : usual;
  }

  // How much of the sun and the moon is hidden.
  double overcast() const { return art::ease(0, 0.2, gloom); }
};

inline art::Colour to_colour(sky::Rgb colour) {
  return {colour.red / 255.0, colour.green / 255.0, colour.blue / 255.0};
}

// Only what a kind of weather looks like while it lasts.
Air air_of(const sky::Kind& kind, const sky::Effects& effects);

// Only the puddles and the lying snow.
Air ground_of(const sky::Sky& sky);

// Only what a biome looks like, whatever its weather.
Air scenery_of(const client::WatchedWorld& watched, const std::string& zone_id);

class AirField {
 public:
  // `sky` is the player's sky, and supplies the weather for the player's zone.
  void update(const client::WatchedWorld& watched, const sky::Sky& sky, const Area& area,
              double seconds);

  Grid<Air>& tiles() { return blurred_; }

 private:
  struct Zone {
    std::array<Fade, 12> fades;
    art::Colour tint{0, 0, 0, 0};  // of the latest weather that had one, which it keeps as it fades
    Air air;
    bool is_in_view = false;
  };

  void chart(const client::WatchedWorld& watched, const Area& area);
  void blur(const Area& area);

  std::map<std::string, Zone> zones_;  // those in view
  std::shared_ptr<const std::vector<client::ZoneShape>> charted_;
  std::shared_ptr<const client::KnownMap> charted_nearby_;
  Grid<const Air*> chart_;
  Grid<Air> rows_;
  Grid<Air> blurred_;
};

}  // namespace almanac::scene
