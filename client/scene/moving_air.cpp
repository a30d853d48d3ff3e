#include "client/scene/moving_air.hpp"

#include "client/art/noise.hpp"
#include "client/core/radar_look.hpp"

namespace almanac::scene {
namespace {

// A change that the radar did not foresee, such as forced weather, is mostly shown in this time.
constexpr double kEasingSeconds = 1.2;

// How far an edge between two cells wanders, so that it does not look ruled.
constexpr double kRaggedTiles = 7;
constexpr double kCurtain = 0.16;

Air air_in_box(const client::WatchedWorld& watched, const sky::Kind& kind, sky::Micro intensity) {
  sky::Effects effects = watched.effects_of(kind);
  const double cover = cloud_cover_of(kind, intensity);
  effects.particles *= std::lerp(0.9, 1.3, intensity.value());
  if (kind.state() == sky::State::kCloudy)
    effects.light = std::lerp(1, effects.light, art::ease(0.55, 0.85, cover));
  Air air = air_of(kind, effects);
  air.cloud = cover;
  // A grey curtain marks the edge of even the lightest rain.
  if (effects.particles > 0) {
    air.fog = std::max(air.fog, kCurtain);
    air.gloom = std::min(1.0, air.gloom + kCurtain);
  }
  return air;
}

void read_frame(const client::WatchedWorld& watched, const sky::Radar& radar,
                const sky::RadarFrame& frame, Grid<Air>& boxes) {
  boxes.cover({{0, 0}, radar.grid.columns, radar.grid.rows});
  std::size_t index = 0;
  boxes.area().for_each([&](TilePos at) {
    const bool repeats = at.x > 0 && frame.kinds[index] == frame.kinds[index - 1] &&
                         frame.intensities[index] == frame.intensities[index - 1];
    boxes[at] = repeats ? boxes[{at.x - 1, at.y}]
                        : air_in_box(watched, radar.kind(frame, index),
                                     sky::Radar::intensity(frame, index));
    ++index;
  });
}

}  // namespace

void MovingAir::update(const client::WatchedWorld& watched, const sky::Radar& radar,
                       const sky::Sky& sky, double seconds, Grid<Air>& tiles) {
  // A frame holds for a whole quarter of an hour, so it is truest in the middle of it.
  const GameTime time = sky.date.time - sky::kQuarter / 2;
  const client::FramePair frames = client::frames_around(radar, time);
  read_frame(watched, radar, frames.earlier, boxes_[0]);
  read_frame(watched, radar, frames.later, boxes_[1]);
  const Vec drift =
      Vec{watched.drift.x, watched.drift.y} *
      (std::chrono::duration<double>(frames.later.time - frames.earlier.time) / kHour);
  const sky::Rect& area = radar.grid.area;
  const auto in_boxes = [&](Vec at) {
    return (at - Vec{area.x, area.y}) * (radar.grid.columns / area.width);
  };
  const Air ground = ground_of(sky);
  const double share = 1 - std::exp(-seconds / kEasingSeconds);

  std::swap(shown_, shown_before_);
  shown_.cover(tiles.area());
  tiles.area().for_each([&](TilePos at) {
    const Vec rag{art::value_noise(centre_of(at) * 0.16, 5),
                  art::value_noise(centre_of(at) * 0.16, 6)};
    const Vec place = centre_of(at) + (rag - Vec{0.5, 0.5}) * kRaggedTiles;
    Air air =
        art::mix(boxes_[0].between(in_boxes(place - drift * frames.share)),
                 boxes_[1].between(in_boxes(place + drift * (1 - frames.share))), frames.share);
    air.wet = std::max(0.3 * air.wet, ground.wet);
    air.white = std::max(air.white, ground.white);
    shown_[at] = shown_before_.area().width > 0 ? art::mix(shown_before_[at], air, share) : air;
    const Air land = tiles[at];
    tiles[at] = shown_[at];
    tiles[at].arid = land.arid;
    tiles[at].bleak = land.bleak;
  });
}

}  // namespace almanac::scene
