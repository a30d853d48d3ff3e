#include "client/ctl/radar_picture.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "client/core/radar_look.hpp"
#include "shared/maps/png/png_writer.hpp"

namespace almanac::ctl {
namespace {

using cartography::mix;
using cartography::Samples;

constexpr sky::Rgb kPaper{255, 255, 255};
constexpr sky::Rgb kInk{22, 32, 46};
constexpr sky::Rgb kFaintInk{86, 100, 120};
constexpr int kNarrowestLegend = 640;
constexpr int kLegendMargin = 24;
constexpr int kSwatchSide = 18;
constexpr int kArrowSpacing = 44;
constexpr double kCalmMps = 0.5;

void draw_arrow(Canvas& canvas, sky::Position middle, double toward_deg, double reach) {
  const auto from = [&](sky::Position start, double turn_deg, double length) {
    const double angle = (toward_deg + turn_deg) * std::numbers::pi / 180;
    return sky::Position{start.x + length * std::sin(angle), start.y - length * std::cos(angle)};
  };
  const sky::Position tip = from(middle, 0, reach);
  for (const auto end : {from(middle, 180, reach), from(tip, 145, 6), from(tip, -145, 6)})
    canvas.line(tip, end, kInk);
}

}  // namespace

Result<RadarPicture> RadarPicture::of(cartography::Land land, std::string caption) {
  auto canvas = Canvas::blank(std::max(land.grid.columns, kNarrowestLegend), kPaper);
  if (!canvas) return pass_on(canvas);
  return RadarPicture(std::move(land), std::move(caption), std::move(*canvas));
}

void RadarPicture::draw_weather(const sky::Radar& radar) {
  draw_map([&](std::size_t pixel) {
    const auto [row, column] = std::div(static_cast<int>(pixel), land_.grid.columns);
    const auto mark = client::radar_mark(radar, radar.frames.front(),
                                         radar.grid.index_at(land_.grid.point(column, row)));
    return Paint{mark.colour, mark.opacity};
  });
  const std::vector<sky::Kind> kinds = client::radar_key(radar);
  draw_title(kinds.empty() ? "Weather: clear all over" : "Weather");
  int left = canvas_.width();
  int top = 0;
  for (const sky::Kind& kind : kinds) {
    const std::string label = kind.in_sentence();
    const int width = kSwatchSide + 8 + canvas_.width_of(label) + kLegendMargin;
    if (left + width > canvas_.width()) {
      left = kLegendMargin;
      top = canvas_.extend(Canvas::kLineHeight + 8);
    }
    const auto mark = client::radar_mark(kind, sky::Micro(0.5));
    canvas_.fill({left - 1.0, top + 2.0, kSwatchSide + 2, kSwatchSide + 2}, kFaintInk);
    canvas_.fill({left + 0.0, top + 3.0, kSwatchSide, kSwatchSide},
                 mix(kLandOnRadar, mark.colour, mark.opacity));
    canvas_.write(left + kSwatchSide + 8, top, label, kInk);
    left += width;
  }
}

void RadarPicture::draw_temperature(const Samples& celsius) {
  const auto values = downscale_by_lapse(celsius, land_);
  draw_map([&](std::size_t pixel) {
    return Paint{cartography::kTemperatureC.colour_at(values[pixel]), 1};
  });
  draw_legend(cartography::kTemperatureC);
}

// The snow line runs where half of the samples of a like height have snow.
void RadarPicture::draw_snow(const Samples& depths_cm) {
  const cartography::ColourScale& scale = cartography::kSnowDepthCm;
  Samples lying = depths_cm;
  for (float& value : lying.values) value = value >= scale.stops.front().value ? 1 : 0;
  const auto cover = downscale_by_height(lying, land_);
  const auto depths = downscale_by_height(depths_cm, land_);
  draw_map([&](std::size_t pixel) {
    if (land_.is_sea(pixel) || cover[pixel] == 0) return Paint{};
    return Paint{scale.colour_at(depths[pixel] / cover[pixel]), (cover[pixel] - 0.35) / 0.25};
  });
  draw_legend(scale);
}

void RadarPicture::draw_wind(const Samples& speeds_mps, std::span<const float> from_deg) {
  const auto values = interpolate(speeds_mps, land_);
  draw_map([&](std::size_t pixel) {
    return Paint{cartography::kWindMps.colour_at(values[pixel]), 0.85};
  });
  for (int y = kArrowSpacing / 2; y < land_.grid.rows; y += kArrowSpacing) {
    for (int x = kArrowSpacing / 2; x < land_.grid.columns; x += kArrowSpacing) {
      const std::size_t sample = speeds_mps.grid.index_at(land_.grid.point(x, y));
      const double speed = speeds_mps.values[sample];
      if (speed >= kCalmMps)
        draw_arrow(canvas_, {1.0 * x, 1.0 * y}, from_deg[sample] + 180,
                   std::min(18.0, 6 + 0.8 * speed));
    }
  }
  draw_legend(cartography::kWindMps);
}

std::string RadarPicture::png() const {
  return maps::encode_png(canvas_.width(), canvas_.height(), canvas_.pixels());
}

void RadarPicture::draw_map(const std::function<Paint(std::size_t)>& layer) {
  const auto pixels = land_.paint([&](std::size_t pixel) {
    const auto [colour, opacity] = layer(pixel);
    return mix(cartography::at_height(kLandOnRadar, land_.height_m(pixel)), colour, opacity);
  });
  canvas_.extend(land_.grid.rows);
  for (int i = 0; const sky::Rgb pixel : pixels) {
    canvas_.put(i % land_.grid.columns, i / land_.grid.columns, pixel);
    ++i;
  }
}

void RadarPicture::draw_title(std::string_view title) {
  const int top = canvas_.extend(Canvas::kLineHeight + 18) + 10;
  canvas_.write(kLegendMargin, top, title, kInk);
  const int left = std::max(canvas_.width() - kLegendMargin - canvas_.width_of(caption_),
                            2 * kLegendMargin + canvas_.width_of(title));
  canvas_.write(left, top, caption_, kFaintInk);
}

void RadarPicture::draw_legend(const cartography::ColourScale& scale) {
  draw_title(scale.title);
  const int top = canvas_.extend(kSwatchSide + Canvas::kLineHeight + 12);
  const int width = canvas_.width() - 2 * kLegendMargin;
  const auto steps = static_cast<double>(scale.stops.size() - 1);
  canvas_.fill({kLegendMargin - 1, top - 1.0, width + 2.0, kSwatchSide + 2}, kFaintInk);
  for (int x = 0; x < width; ++x) {
    const double at = steps * x / width;
    const auto stop = static_cast<std::size_t>(at);
    canvas_.fill({1.0 * (kLegendMargin + x), 1.0 * top, 1, kSwatchSide},
                 mix(scale.stops[stop].colour, scale.stops[stop + 1].colour, at - std::floor(at)));
  }
  for (int i = 0; const auto& stop : scale.stops) {
    const int x = kLegendMargin + static_cast<int>(width * i++ / steps);
    const auto figure = fmt::format("{}{}", stop.value < 0 ? "−" : "", std::abs(stop.value));
    canvas_.fill({1.0 * x, 1.0 * (top + kSwatchSide), 1, 5}, kFaintInk);
    canvas_.write(x - canvas_.width_of(figure) / 2, top + kSwatchSide + 4, figure, kInk);
  }
}

}  // namespace almanac::ctl
