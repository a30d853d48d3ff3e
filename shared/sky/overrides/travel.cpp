#include "shared/sky/overrides/travel.hpp"

#include <algorithm>
#include <boost/iterator/counting_iterator.hpp>
#include <functional>

#include "shared/sky/math/trigonometry.hpp"

namespace almanac::sky {
namespace {

// In millionths of a tile.
struct Offset {
  Wide east;
  Wide south;

  Wide dot(Offset other) const { return east * other.east + south * other.south; }
};

Offset step_of(const Path& path) {
  const Heading heading = heading_toward(path.toward_deg);
  const auto in_a_minute = [&](Micro part) {
    return (path.speed_tiles_per_hour * part).scaled(1, kHour / kMinute).millionths();
  };
  return {in_a_minute(heading.east), in_a_minute(heading.south)};
}

Offset from_start(const Path& path, Position point) {
  const auto exactly = [](double tiles) { return static_cast<std::int64_t>(tiles * 2) * 500'000; };
  return {exactly(point.x) - path.x.millionths(), exactly(point.y) - path.y.millionths()};
}

bool is_within(const Path& path, Offset point, Offset step, std::int64_t steps) {
  const Offset apart{point.east - step.east * steps, point.south - step.south * steps};
  const auto is_near = [&](Wide part) {
    return part <= path.radius.millionths() && -part <= path.radius.millionths();
  };
  return is_near(apart.east) && is_near(apart.south) &&
         apart.dot(apart) <= Wide{path.radius.millionths()} * path.radius.millionths();
}

std::int64_t steps_by(GameTime start, GameTime time) {
  return whole(time, kMinute) - whole(start, kMinute);
}

}  // namespace

Interval time_covered(const Path& path, Interval life, Position point) {
  if (life.empty()) return {};
  const Offset step = step_of(path);
  const Offset target = from_start(path, point);
  const std::int64_t last = steps_by(life.start, life.end - kInstant);
  const auto covers = [&](std::int64_t steps) { return is_within(path, target, step, steps); };
  // A circle is convex, so it covers the point for one run of minutes, around its closest approach.
  auto closest = static_cast<std::int64_t>(
      std::clamp<Wide>(target.dot(step) / std::max<Wide>(step.dot(step), 1), 0, last));
  if (!covers(closest) && (closest == last || !covers(++closest))) return {};
  const auto count_while = [](std::int64_t from, std::int64_t to, auto holds) {
    return *std::partition_point(boost::counting_iterator(from), boost::counting_iterator(to),
                                 holds);
  };
  const GameTime origin = life.start - into(life.start, kMinute);
  return {std::max(life.start, origin + count_while(0, closest, std::not_fn(covers)) * kMinute),
          std::min(life.end, origin + count_while(closest, last + 1, covers) * kMinute)};
}

bool covers_at(const Path& path, GameTime start, GameTime time, Position point) {
  return is_within(path, from_start(path, point), step_of(path), steps_by(start, time));
}

Position centre_at(const Path& path, GameTime start, GameTime time) {
  const Offset step = step_of(path);
  const auto after = [&](Micro from, Wide each) {
    return from.value() + static_cast<double>(each * steps_by(start, time)) / Micro::kPerUnit;
  };
  return {after(path.x, step.east), after(path.y, step.south)};
}

}  // namespace almanac::sky
