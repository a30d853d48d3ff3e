#include "shared/sky/storms/cyclone.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "shared/sky/math/trigonometry.hpp"
#include "shared/sky/zones/cell.hpp"

namespace almanac::sky {
namespace {

// Two bands wind outward from the wall, and the whole pattern turns with the wind.
constexpr double kBandWindingDeg = 720;
constexpr double kBandTurnDegPerHour = 45;

// The wind crosses the circle inward, at 20 degrees.
constexpr double kAlong = 0.939693;
constexpr double kInward = 0.342020;

// One whose legs are this many times shorter than its radius is slow enough for whole quarters.
constexpr double kQuartersAcross = 8;

StormPart raining(double share) {
  return static_cast<StormPart>(raw(StormPart::kLightest) +
                                std::min(3, static_cast<int>(4 * share)));
}

}  // namespace

Result<void> check_eye(Micro eye, Micro radius) {
  if (eye + eye <= radius) return {};
  return refuse(Reason::kBadArgument,
                "an eye of {} tiles is too wide for its storm; it may be at most {}, which is half "
                "of the radius",
                eye.value(), radius.value() / 2);
}

// Holland's relation, for air of 1.15 kg a cubic metre and a shape of 1.75.
double central_drop_hpa(double wind_mps) { return std::min(wind_mps * wind_mps / 56, 150.0); }

Storm::Storm(SharedValue<Cyclone> cyclone, Interval span, Origin origin)
    : cyclone_(std::move(cyclone)),
      span_(span),
      origin_(std::move(origin)),
      reach_(std::max<double>(cyclone_->radius.value(), cyclone_->cell_tiles)) {
  const auto& track = cyclone_->track;
  double longest = 0;
  for (std::size_t i = 1; i < track.size(); ++i) {
    const double east = (track[i].x - track[i - 1].x).value();
    const double south = (track[i].y - track[i - 1].y).value();
    longest = std::max(longest, std::sqrt(east * east + south * south));
  }
  tiles_per_ms_ =
      longest * static_cast<double>(track.size() - 1) / static_cast<double>(cyclone_->life.count());
  const bool is_slow = kQuartersAcross * tiles_per_ms_ * static_cast<double>(kQuarter.count()) <=
                       cyclone_->radius.value();
  step_ = is_slow && cyclone_->life >= kDay / 4 ? kQuarter : kMinute;
}

Vortex Storm::at(GameTime time) const {
  const auto& track = cyclone_->track;
  const std::int64_t life = cyclone_->life.count();
  const std::int64_t legs = std::ssize(track) - 1;
  const std::int64_t along = std::clamp<std::int64_t>((time - span_.start).count(), 0, life) * legs;
  const std::int64_t leg = std::min(along / life, legs - 1);
  const double share = static_cast<double>(along - leg * life) / static_cast<double>(life);
  const auto figure = [&](Micro TrackPoint::*which) {
    const double from = (track[static_cast<std::size_t>(leg)].*which).value();
    return from + ((track[static_cast<std::size_t>(leg + 1)].*which).value() - from) * share;
  };
  const double wind = figure(&TrackPoint::wind_mps);
  return {
      {figure(&TrackPoint::x), figure(&TrackPoint::y)}, wind, wind / cyclone_->peak_mps.value()};
}

Rect Storm::reach_during(Interval span) const {
  const GameTime from = std::max(span.start - step_, span_.start);
  const GameTime to = std::clamp(span.end, from, std::max(from, span_.end));
  const Position middle = at(from + (to - from) / 2).centre;
  const double reach = reach_ + 1 + tiles_per_ms_ * static_cast<double>((to - from).count()) / 2;
  return {middle.x - reach, middle.y - reach, 2 * reach, 2 * reach};
}

Storm::Cloud::Cloud(const Storm& storm, GameTime time) {
  const Cyclone& cyclone = storm.cyclone();
  const GameTime start = std::max(time - into(time, storm.step_), storm.span_.start);
  const double cell = cyclone.cell_tiles;
  vortex_ = storm.at(start);
  mirror_ = cyclone.is_southern ? -1 : 1;
  radius_ = cyclone.radius.value();
  edge_ = std::max(cell, radius_ * (0.4 + 0.6 * vortex_.strength));
  wall_ = std::max(cell, 2 * cyclone.eye.value());
  // An eye opens once the storm is strong, if it is wide enough to hold a cell.
  eye_ = cyclone.eye.value() >= 2 * cell && vortex_.strength >= 0.5 ? cyclone.eye.value() / 2 : 0;
  turned_deg_ = kBandTurnDegPerHour * in_hours((start - storm.span_.start) % kDay);
}

StormPart Storm::Cloud::over(Position point) const {
  const double east = (point.x - vortex_.centre.x) * mirror_;
  const double north = vortex_.centre.y - point.y;
  const double square = east * east + north * north;
  if (square > edge_ * edge_) return StormPart::kOutside;
  const double distance = std::sqrt(square);
  if (distance < eye_) return StormPart::kEye;
  if (distance <= wall_) return raining(vortex_.strength);
  const Heading phase =
      heading_toward(Micro(kBandWindingDeg * distance / radius_ + 1080 - turned_deg_));
  // This is the cosine of twice the point's bearing less the phase, times `square`.
  const double band =
      2 * east * north * phase.east.value() - (north * north - east * east) * phase.south.value();
  // A branch here would go either way at random.
  const std::array parts{raining(vortex_.strength * (1 - 0.75 * distance / edge_)),
                         StormPart::kBetweenBands};
  return parts[band < -0.25 * square ? 1 : 0];
}

GameTime Storm::next_near(Position point, GameTime time) const {
  while (time < span_.end) {
    const GameTime start = time - into(time, step_);
    const Position centre = at(start).centre;
    const double east = point.x - centre.x;
    const double south = point.y - centre.y;
    const double gap = std::sqrt(east * east + south * south) - reach_ - 1;
    if (gap <= 0) return time;
    if (gap > tiles_per_ms_ * static_cast<double>((span_.end - start).count())) break;
    time = next_whole(start + GameDuration(static_cast<std::int64_t>(gap / tiles_per_ms_)), step_);
  }
  return kNever;
}

Storm::Reading Storm::cover_at(Position point, GameTime time) const {
  const auto cover_in = [&](GameTime moment) {
    return span_.contains(moment) ? Cloud(*this, moment).over(point) : StormPart::kOutside;
  };
  const StormPart cover = cover_in(time);
  const GameTime midnight = next_whole(time, kDay);
  for (;;) {
    time = time < span_.start ? span_.start : std::min(next_whole(time, step_), span_.end);
    if (cover == StormPart::kOutside && time < midnight) time = next_near(point, time);
    if (time >= midnight) return {cover, midnight};
    if (cover_in(time) != cover) return {cover, time};
  }
}

Swirl Storm::swirl_at(const Vortex& vortex, Position point) const {
  const double east = point.x - vortex.centre.x;
  const double north = vortex.centre.y - point.y;
  const double distance = std::sqrt(east * east + north * north);
  const double taper = std::min(2 * (1 - distance / cyclone_->radius.value()), 1.0);
  if (taper <= 0) return {};
  const double walls = distance / cyclone_->eye.value();
  const double steep = walls < 1 ? walls * walls * walls : walls;
  const double speed = vortex.wind_mps * taper * 2 * steep / (1 + steep * steep);
  const double per_tile = distance > 0 ? speed / distance : 0;
  const double along = cyclone_->is_southern ? -kAlong : kAlong;
  return {.east_mps = per_tile * (-along * north - kInward * east),
          .north_mps = per_tile * (along * east - kInward * north),
          .presence = taper * std::min(2 * vortex.strength, 1.0),
          .drop_hpa = central_drop_hpa(vortex.wind_mps) * taper / (1 + 0.6 * walls * walls)};
}

}  // namespace almanac::sky
