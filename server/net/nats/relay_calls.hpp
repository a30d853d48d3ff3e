// Handling of relay calls, for both the server and the relay.
#pragma once

#include <chrono>
#include "almanac/v1/relay.pb.h"
#include "server/api/source/source.hpp"

namespace almanac::net {

// See relay.proto.
inline constexpr int kRelayLevel = 1;
inline constexpr std::chrono::seconds kInterestLifetime{15};

// Whether the call's work depends on what it asks for, and so may take a while.
inline bool may_be_slow(const v1::RelayCall& call) {
  return call.has_forecast() || call.has_lightning();
}

v1::RelayReply answer(const api::Source& source, const v1::RelayCall& call);

// Fetches and merges every page of ListZones. Refuses if the rules change between pages.
Result<v1::ListZonesResponse> all_zones(
    const std::function<Result<v1::ListZonesResponse>(const v1::ListZonesRequest&)>& ask);

}  // namespace almanac::net
