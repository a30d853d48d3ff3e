// Handling of relay calls, for both the server and the relay.
#pragma once

#include "almanac/v1/relay.pb.h"
#include "server/api/source/source.hpp"

namespace almanac::net {

v1::RelayReply answer(const api::Source& source, const v1::RelayCall& call);

// Fetches and merges every page of ListZones. Refuses if the rules change between pages.
Result<v1::ListZonesResponse> all_zones(
    const std::function<Result<v1::ListZonesResponse>(const v1::ListZonesRequest&)>& ask);

}  // namespace almanac::net
