// Handling of relay calls, for both the server and the relay.
#pragma once

#include <chrono>
#include "almanac/v1/relay.pb.h"
#include "server/api/source/source.hpp"

namespace almanac::net {

// See relay.proto.
inline constexpr std::chrono::seconds kInterestLifetime{15};

// Whether the call's work depends on what it asks for, and so may take a while.
inline bool may_be_slow(const v1::RelayCall& call) {
  return call.has_forecast() || call.has_lightning() || call.has_radar();
}

inline api::FrameKey decode(const v1::RelayCell& cell) {
  return {sky::ZoneId(cell.zone_id()), sky::Cell{cell.column(), cell.row(), cell.tiles()}};
}

inline v1::RelayCell encode(const sky::ZoneId& zone, sky::Cell cell) {
  v1::RelayCell out;
  out.set_zone_id(zone.key());
  out.set_column(cell.column);
  out.set_row(cell.row);
  out.set_tiles(cell.tiles);
  return out;
}

v1::RelayReply answer(const api::Source& source, const v1::RelayCall& call);
v1::RelayReply refusal_of(std::int64_t call_id, const Refusal& why);

// Fetches and merges every page of ListZones. Refuses if the rules change between pages.
Result<v1::ListZonesResponse> all_zones(
    const std::function<Result<v1::ListZonesResponse>(const v1::ListZonesRequest&)>& ask);

}  // namespace almanac::net
