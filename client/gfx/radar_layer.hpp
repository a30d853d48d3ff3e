// The radar that lies over the map where weather moves, and on the map's page, the controls that
// run it ahead to the horizon.
#pragma once

#include "client/gfx/ui.hpp"

namespace almanac::gfx {

class RadarLayer {
 public:
  // `corner` is where the map's own corner is on the screen.
  void draw(const Ui& ui, Vec corner, double points_per_tile);

  // Only a layer whose controls are drawn shows anything but the present.
  void draw_controls(const Ui& ui);
  void rewind() {
    hours_ahead_ = 0;
    is_playing_ = true;
  }

  // What it shows at a position, if that is on the radar.
  std::optional<sky::Kind> kind_at(const Ui& ui, sky::Position position) const;

 private:
  const std::shared_ptr<const sky::Radar>& shown(const Ui& ui) const;
  GameTime time_shown(const Ui& ui) const;

  float hours_ahead_ = 0;
  bool is_playing_ = true;
  double held_seconds_ = 0;  // at the present, before each run ahead

  scene::Texture texture_;
  art::Image image_;
  std::pair<std::shared_ptr<const sky::Radar>, GameTime> painted_;
};

}  // namespace almanac::gfx
