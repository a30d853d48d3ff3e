// One layer of the radar as a picture: the layer over the shaded land, and its legend underneath.
#pragma once

#include "client/ctl/canvas.hpp"
#include "shared/cartography/downscale.hpp"

namespace almanac::ctl {

inline constexpr sky::Rgb kLandOnRadar{104, 140, 84};

// It belongs to one thread. Draw one layer, and then take the bytes.
class RadarPicture {
 public:
  static Result<RadarPicture> of(cartography::Land land, std::string caption);

  // Each has the land's area.
  void draw_weather(const sky::Radar& radar);
  void draw_temperature(const cartography::Samples& celsius);
  void draw_snow(const cartography::Samples& depths_cm);
  void draw_wind(const cartography::Samples& speeds_mps, std::span<const float> from_deg);

  std::string png() const;

 private:
  struct Paint {
    sky::Rgb colour;
    double opacity;
  };

  RadarPicture(cartography::Land land, std::string caption, Canvas canvas)
      : land_(std::move(land)), caption_(std::move(caption)), canvas_(std::move(canvas)) {}

  void draw_map(const std::function<Paint(std::size_t pixel)>& layer);
  void draw_title(std::string_view title);
  void draw_legend(const cartography::ColourScale& scale);

  cartography::Land land_;
  std::string caption_;
  Canvas canvas_;
};

}  // namespace almanac::ctl
