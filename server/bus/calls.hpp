// What a server and its relays both do with calls.
#pragma once

#include "almanac/v1/relay.pb.h"
#include "server/watch/source.hpp"

namespace almanac::bus {

v1::RelayReply answer(const watch::Source& source, const v1::RelayCall& call);

// Every page of the zones as one. Refuses if the rules change on the way.
Result<v1::ListZonesResponse> all_zones(
    const std::function<Result<v1::ListZonesResponse>(const v1::ListZonesRequest&)>& ask);

}  // namespace almanac::bus
