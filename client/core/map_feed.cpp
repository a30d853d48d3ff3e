#include "client/core/map_feed.hpp"

#include <algorithm>
#include <cmath>

#include "almanac/v1/world_service.pb.h"
#include "shared/wire/sky/map.hpp"
#include "shared/wire/sky/sample.hpp"

namespace almanac::client {
namespace {

constexpr int kWholeMapBoxes = 512;  // along its longer side
constexpr int kNearbyTiles = 192;
constexpr double kNearbyStep = 32;  // so that the area does not move with each of a player's steps
constexpr std::chrono::seconds kRestAfterFailure{3};

sky::RadarGrid whole_grid(const sky::Rect& map) {
  const double box = std::max(1.0, std::max(map.width, map.height) / kWholeMapBoxes);
  const auto count = [&](double tiles) { return std::max(1, static_cast<int>(tiles / box)); };
  return {map, count(map.width), count(map.height)};
}

// A tile is in the zone of its north-west corner, so the boxes have their middles on whole numbers.
sky::RadarGrid nearby_grid(sky::Position position) {
  const auto edge = [](double at) {
    return std::round(at / kNearbyStep) * kNearbyStep - (kNearbyTiles + 1) / 2.0;
  };
  return {
      {edge(position.x), edge(position.y), kNearbyTiles, kNearbyTiles}, kNearbyTiles, kNearbyTiles};
}

}  // namespace

void MapFeed::poll(sky::Position position) {
  const bool is_painted = watched_.has_painted_zones;
  keep(watched_.map,
       is_painted || watched_.has_heights ? std::optional(whole_grid(facts_.map)) : std::nullopt,
       whole_);
  keep(watched_.map_nearby, is_painted ? std::optional(nearby_grid(position)) : std::nullopt,
       nearby_);
}

void MapFeed::keep(std::shared_ptr<const KnownMap>& held, const std::optional<sky::RadarGrid>& grid,
                   Request& request) {
  if (!grid) return held.reset();
  const auto ids = facts_.zone_ids;
  const bool is_fresh = held && held->grid == *grid && held->zone_ids == ids;
  if (!ids || is_fresh || request.is_open || calls_.now() < request.not_before) return;
  request.is_open = true;
  v1::GetMapRequest asked;
  *asked.mutable_grid() = wire::encode(*grid);
  calls_.ask<v1::GetMapResponse>(asked, [this, &held, &request, ids, wanted = *grid,
                                         revision = facts_.zones_revision](const auto& reply) {
    request.is_open = false;
    // Another revision would number its zones differently.
    auto scan =
        reply && reply->revision() == revision ? wire::decode_map(*reply, wanted) : std::nullopt;
    if (scan && raw(std::ranges::max(scan->zones)) < ids->size()) {
      held = std::make_shared<const KnownMap>(KnownMap{wanted, std::move(*scan), ids});
    } else {
      request.not_before = calls_.now() + kRestAfterFailure;
    }
  });
}

}  // namespace almanac::client
