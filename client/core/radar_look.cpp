#include "client/core/radar_look.hpp"

#include <algorithm>
#include <cmath>

namespace almanac::client {
namespace {

struct LookOnRadar {
  int wetness;
  Rgb colour;
  double least_opacity;
  double most_opacity;
};

constexpr auto kOnRadar = sky::table_of<sky::Look, LookOnRadar>({
    {sky::Look::kDrought, {0, {240, 160, 60}, 0.25, 0.5}},
    {sky::Look::kClear, {1, {235, 238, 242}, 0, 0}},
    {sky::Look::kFog, {2, {190, 165, 215}, 0.5, 0.7}},
    {sky::Look::kCloudy, {3, {200, 205, 212}, 0.15, 0.75}},
    {sky::Look::kRain, {4, {80, 150, 235}, 0.7, 0.95}},
    {sky::Look::kHeavyRain, {5, {30, 90, 210}, 0.9, 0.9}},
    {sky::Look::kSnow, {6, {248, 252, 255}, 0.8, 0.95}},
    {sky::Look::kBlizzard, {7, {160, 240, 250}, 0.9, 0.9}},
    {sky::Look::kStorm, {8, {110, 50, 175}, 0.7, 0.95}},
});

}  // namespace

RadarMark radar_mark(const sky::Kind& kind, sky::Micro intensity) {
  const auto [wetness, colour, least, most] = kOnRadar[kind.look()];
  const bool is_own = kind.is_own();
  char glyph = swatch(kind).glyph;
  if (!is_own && kind.state() == sky::State::kClear) glyph = ' ';
  if (!is_own && kind.state() == sky::State::kCloudy) glyph = '.';
  return {glyph, kind.facts().colour.value_or(colour),
          std::lerp(is_own ? 0.7 : least, is_own ? 0.95 : most, intensity.value())};
}

std::vector<sky::Kind> radar_key(const sky::Radar& radar) {
  std::vector<sky::Kind> kinds = radar.legend;
  std::erase_if(kinds, [](const sky::Kind& kind) { return radar_mark(kind, {}).glyph == ' '; });
  std::ranges::sort(kinds, {}, [](const sky::Kind& kind) {
    return std::pair(kOnRadar[kind.look()].wetness, kind.id());
  });
  return kinds;
}

FramePair frames_around(const sky::Radar& radar, GameTime time) {
  const auto later = std::ranges::upper_bound(radar.frames, time, {}, &sky::RadarFrame::time);
  if (later == radar.frames.begin()) return {*later, *later, 0};
  const sky::RadarFrame& earlier = *std::prev(later);
  if (later == radar.frames.end()) return {earlier, earlier, 0};
  return {earlier, *later, Interval{earlier.time, later->time}.share_at(time)};
}

}  // namespace almanac::client
