#include "client/core/radar_feed.hpp"

#include "almanac/v1/world_service.pb.h"
#include "shared/wire/sky/radar.hpp"
#include "shared/wire/sky/storms.hpp"

namespace almanac::client {
namespace {

constexpr sky::Rect kLargestRegion{0, 0, 2'560, 1'920};
constexpr double kRegionStep =
    320;  // so that the region does not move with each of a player's steps
constexpr double kNearTiles = 60;
constexpr int kMostNearBoxes = 40;
constexpr int kBoxesNow = 96;
constexpr int kBoxesAhead = 64;
constexpr int kMostFramesAhead = 73;

// An operator may change the weather elsewhere with no sign of it in this place's sky.
constexpr std::array<std::chrono::seconds, Radars::kCount> kGoodFor{
    std::chrono::seconds(2), std::chrono::seconds(10), std::chrono::seconds(30)};

// A multiple of the cell's size, so that each box has one cell's weather.
sky::Rect near_area(const RadarFeed::Scene& scene, v1::GetRadarRequest& request) {
  const double cell = scene.sky.cell ? scene.sky.cell->width : sky::FrontRules().cell_tiles;
  const double box = cell * std::ceil(2 * kNearTiles / cell / kMostNearBoxes);
  const int reach = static_cast<int>(std::ceil(kNearTiles / box));
  request.set_columns(2 * reach + 1);
  request.set_rows(2 * reach + 1);
  const auto edge = [&](double at) { return (std::floor(at / box) - reach) * box; };
  return {edge(scene.position.x), edge(scene.position.y), request.columns() * box,
          request.rows() * box};
}

// Each frame stands for its whole quarter of an hour. Weather that was nowhere near a quarter ago
// did not arrive, but was forced on the whole zone, so the past is no guide to where its edge is.
void prepare_near(sky::Radar& radar, sky::Position position) {
  auto& frames = radar.frames;
  for (sky::RadarFrame& frame : frames) frame.time -= into(frame.time, sky::kQuarter);
  if (frames.size() > 1 &&
      std::ranges::count(frames[0].kinds, frames[1].kinds[radar.grid.index_at(position)]) == 0)
    frames.erase(frames.begin());
}

// The part of a map that a radar of the region shows: all of it, unless it is very large.
sky::Rect region_around(sky::Position position, const sky::Rect& map) {
  const double width = std::min(map.width, kLargestRegion.width);
  const double height = std::min(map.height, kLargestRegion.height);
  const auto edge = [](double at, double length, double start, double whole) {
    return std::clamp(std::round((at - length / 2) / kRegionStep) * kRegionStep, start,
                      start + (whole - length));
  };
  return {edge(position.x, width, map.x, map.width), edge(position.y, height, map.y, map.height),
          width, height};
}

v1::GetRadarRequest request_for(RadarUse use, const RadarFeed::Scene& scene) {
  v1::GetRadarRequest request;
  const GameTime now = scene.sky.date.time;
  if (use == RadarUse::kNear) {
    *request.mutable_area() = wire::encode(near_area(scene, request));
    request.mutable_at()->set_game_ms(ms(std::max(kFirstMoment, now - sky::kQuarter)));
    request.set_frame_count(4);
    request.mutable_step()->set_game_ms(sky::kQuarter.count());
    return request;
  }
  const sky::Rect region = region_around(scene.position, scene.map);
  *request.mutable_area() = wire::encode(region);
  const int boxes = use == RadarUse::kNow ? kBoxesNow : kBoxesAhead;
  region.width >= region.height ? request.set_columns(boxes) : request.set_rows(boxes);
  if (use == RadarUse::kNow) return request;
  const GameDuration reach = std::min(scene.horizon, sky::kLongestOutlook);
  const auto step =
      std::chrono::ceil<std::chrono::hours>(std::max(kHour, reach / (kMostFramesAhead - 1)));
  request.mutable_at()->set_game_ms(ms(now - into(now, kHour)));
  request.mutable_step()->set_game_ms(GameDuration(step).count());
  request.set_frame_count(static_cast<int>(reach / step) + 1);
  // A square region has more boxes than a wide one.
  const double shape =
      std::min(region.width, region.height) / std::max(region.width, region.height);
  const int fewer =
      static_cast<int>(std::sqrt(sky::kMaxRadarPoints / shape / request.frame_count())) - 1;
  if (fewer < boxes)
    region.width >= region.height ? request.set_columns(fewer) : request.set_rows(fewer);
  return request;
}

std::vector<sky::StormTrack> decode_storms(const v1::ListStormsResponse& reply) {
  std::vector<sky::StormTrack> tracks;
  for (const v1::Storm& storm : reply.storms()) {
    if (auto track = wire::decode(storm)) tracks.push_back(std::move(*track));
  }
  return tracks;
}

}  // namespace

void RadarFeed::update(const Scene& scene, std::function<void()> then) {
  const auto now = calls_.now();
  const auto awaited = std::make_shared<int>(1);
  const auto count_down = [awaited, then = std::move(then)] {
    if (--*awaited == 0) then();
  };
  bool wants_storms = false;
  for (const RadarUse use : {RadarUse::kNear, RadarUse::kNow, RadarUse::kAhead}) {
    Fetched& fetched = fetched_.at(raw(use));
    if (!wanted_.at(raw(use)) || !scene.sky.cell) {
      fetched = {};
      radars_[use].reset();
      continue;
    }
    const v1::GetRadarRequest request = request_for(use, scene);
    const auto period = whole(scene.sky.date.time, use == RadarUse::kAhead ? kHour : sky::kQuarter);
    Fetched wanted{fmt::format("{} {}", period, request.area().SerializeAsString()),
                   scene.sky.weather.forced_by, now};
    if (fetched.key == wanted.key && fetched.forced_by == wanted.forced_by &&
        now - fetched.at < kGoodFor.at(raw(use)))
      continue;
    // However fast the clock runs, the largest radar is not asked for again at once.
    if (use == RadarUse::kAhead && radars_[use] && now - fetched.at < kGoodFor.front()) continue;
    fetched = std::move(wanted);
    ++*awaited;
    calls_.ask<v1::GetRadarResponse>(
        request, [this, use, at = scene.position, count_down](const auto& reply) {
          if (auto radar = reply ? wire::decode(reply->radar()) : std::nullopt) {
            if (use == RadarUse::kNear) prepare_near(*radar, at);
            radars_[use] = std::make_shared<const sky::Radar>(std::move(*radar));
          }
          count_down();
        });
    wants_storms |= use == RadarUse::kNow;
  }
  if (wants_storms) {
    ++*awaited;
    calls_.ask<v1::ListStormsResponse>(v1::ListStormsRequest(),
                                       [this, count_down](const auto& reply) {
                                         if (reply) radars_.storms = decode_storms(*reply);
                                         count_down();
                                       });
  }
  count_down();
}

}  // namespace almanac::client
