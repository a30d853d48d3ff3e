// The world's records as the admin service's messages.
#pragma once

#include <vector>

#include "almanac/v1/admin_service.pb.h"
#include "server/world/moves.hpp"
#include "shared/sky/explain.hpp"

namespace almanac::rpc {

template <class Message>
using Repeated = google::protobuf::RepeatedPtrField<Message>;

v1::Time encode(const world::View& view, GameTime time);
v1::Elapsed encode(const world::View& view, GameDuration length);

v1::Move encode(const world::View& view, const world::MovePlan& plan);

// Its status is as of `at`.
v1::Override encode(const world::View& view, const sky::Override& record, GameTime at);

// No more than a page of them.
void encode(const world::View& view, const std::vector<sky::Override>& records, GameTime at,
            Repeated<v1::Override>& list);

// Sets all but the sky.
void encode(const world::View& view, const sky::Zone& zone, GameTime at,
            const sky::Explanation& explanation, v1::ExplainWeatherResponse& reply);

}  // namespace almanac::rpc
