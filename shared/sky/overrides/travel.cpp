#include "shared/sky/overrides/travel.hpp"

#include <algorithm>
#include <boost/iterator/counting_iterator.hpp>
#include <cstdlib>
#include <functional>

#include "shared/sky/math/trigonometry.hpp"

namespace almanac::sky {
namespace {

// In millionths of a tile.
struct Offset {
  std::int64_t east;
  std::int64_t south;

  Wide dot(Offset other) const { return Wide{east} * other.east + Wide{south} * other.south; }
};

Offset step_of(const Route& route) {
  return {route.step_east.millionths(), route.step_south.millionths()};
}

Offset from_start(const Path& path, Position point) {
  const auto exactly = [](double tiles) { return static_cast<std::int64_t>(tiles * 2) * 500'000; };
  return {exactly(point.x) - path.x.millionths(), exactly(point.y) - path.y.millionths()};
}

bool is_within(const Path& path, Offset point, Offset step, std::int64_t steps) {
  const Wide east = point.east - Wide{step.east} * steps;
  const Wide south = point.south - Wide{step.south} * steps;
  const Wide radius = path.radius.millionths();
  // The first test keeps the squares from overflowing, however long the journey.
  return std::max({east, -east, south, -south}) <= radius &&
         east * east + south * south <= radius * radius;
}

// Whether the point is surely too far to one side of the line. The sum of a step's two parts is at
// least its length, which spares a square root.
bool is_aside(const Path& path, Offset point, Offset step) {
  const Wide across = point.dot({step.south, -step.east});
  const Wide reach = Wide{path.radius.millionths()} * (std::abs(step.east) + std::abs(step.south));
  return across > reach || -across > reach;
}

std::int64_t steps_by(GameTime start, GameTime time) {
  return whole(time, kMinute) - whole(start, kMinute);
}

}  // namespace

Route::Route(const Path& path) : Path(path) {
  const Heading heading = heading_toward(toward_deg);
  step_east = (speed_tiles_per_hour * heading.east).scaled(1, kHour / kMinute);
  step_south = (speed_tiles_per_hour * heading.south).scaled(1, kHour / kMinute);
}

Interval time_covered(const Route& route, Interval life, Position point) {
  const Offset step = step_of(route);
  const Offset target = from_start(route, point);
  if (life.empty() || is_aside(route, target, step)) return {};
  const std::int64_t last = steps_by(life.start, life.end - kInstant);
  const auto covers = [&](std::int64_t steps) { return is_within(route, target, step, steps); };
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

bool covers_at(const Route& route, GameTime start, GameTime time, Position point) {
  return is_within(route, from_start(route, point), step_of(route), steps_by(start, time));
}

Position centre_at(const Route& route, GameTime start, GameTime time) {
  const Offset step = step_of(route);
  const auto after = [&](Micro from, std::int64_t each) {
    return from.value() + static_cast<double>(Wide{each} * steps_by(start, time)) / Micro::kPerUnit;
  };
  return {after(route.x, step.east), after(route.y, step.south)};
}

}  // namespace almanac::sky
