// Storms' tracks to and from their messages.
#pragma once

#include "almanac/v1/storm.pb.h"
#include "shared/sky/queries/storm_tracks.hpp"

namespace almanac::wire {

v1::Storm encode(const sky::StormTrack& track, GameTime now);

// Unset unless it has fixes, in order.
std::optional<sky::StormTrack> decode(const v1::Storm& storm);

// Answers either service's request.
template <class Reply>
Result<Reply> answer_storms(const sky::Timeline& timeline, Interval span, GameTime horizon) {
  return storm_tracks(timeline, span, horizon).map([&](const std::vector<sky::StormTrack>& tracks) {
    Reply reply;
    for (const sky::StormTrack& track : tracks) *reply.add_storms() = encode(track, span.start);
    return reply;
  });
}

}  // namespace almanac::wire
