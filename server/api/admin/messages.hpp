// Encodes the world's records as the admin service's messages.
#pragma once

#include <vector>

#include "almanac/v1/admin_service.pb.h"
#include "server/sim/sky/moves.hpp"
#include "shared/sky/queries/explain.hpp"

namespace almanac::api {

template <class Message>
using Repeated = google::protobuf::RepeatedPtrField<Message>;

v1::Time encode(const world::View& view, GameTime time);

// Why a clock that is not paused stands still; empty if it runs.
std::string waiting_for(const world::View& view);
v1::Elapsed encode(const world::View& view, Interval span);

// Every built-in kind, and those of the world's own that the source gives a weight.
void encode(const sky::Kinds& kinds, const sky::WeightSource& source, const sky::Odds& odds,
            Repeated<v1::StateWeight>& list);

v1::Move encode(const world::View& view, const world::MovePlan& plan);

v1::Announcement encode(const world::View& view, const world::Announcement& announcement);

// The override's status is as of `at`.
v1::Override encode(const world::View& view, const sky::Override& record, GameTime at);

// Appends overrides to `list` until it holds one page; the rest are dropped.
void encode(const world::View& view, const std::vector<sky::Override>& records, GameTime at,
            Repeated<v1::Override>& list);

// Sets every field of `reply` except the sky.
void encode(const world::View& view, const sky::Zone& zone, GameTime at,
            const sky::Explanation& explanation, v1::ExplainWeatherResponse& reply);

}  // namespace almanac::api
