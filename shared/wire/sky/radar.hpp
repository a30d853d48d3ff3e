// Radars to and from their messages.
#pragma once

#include "almanac/v1/radar.pb.h"
#include "shared/sky/queries/radar.hpp"
#include "shared/wire/sky/request.hpp"

namespace almanac::wire {

v1::Radar encode(const sky::Radar& radar);

// Unset unless the grid, the frames and the legend fit each other.
std::optional<sky::Radar> decode(const v1::Radar& radar);

// Answers either service's request. Frames after `latest` are left out.
template <class Request>
Result<v1::Radar> answer_radar(const sky::Timeline& timeline, const Request& request,
                               const sky::Rect& map, const sky::TimeContext& context,
                               GameTime first, GameTime latest) {
  const int count = request.frame_count() == 0 ? 1 : request.frame_count();
  const auto grid = plan_radar(sky::RadarGrid{request.has_area() ? decode(request.area()) : map,
                                              request.columns(), request.rows()},
                               timeline.rules_at(first).cell_tiles(), count);
  if (!grid) return pass_on(grid);
  const auto given = decode(request.step(), context);
  if (!given) return pass_on(given);
  const GameDuration step = given->value_or(kHour);
  if (step <= GameDuration(0)) return refuse(Reason::kBadTime, "the step must be longer than 0");
  std::vector times{first};
  while (std::ssize(times) < count && step <= latest - times.back())
    times.push_back(times.back() + step);
  return radar(timeline, *grid, times).map([](const sky::Radar& found) { return encode(found); });
}

}  // namespace almanac::wire
