// The admin calls that change the world. They run on the world's thread. The caller fills in the
// reply's epoch and sequence.
#pragma once

#include "almanac/v1/admin_service.pb.h"
#include "server/sim/sky/world.hpp"

namespace almanac::api {

Result<v1::ForceWeatherResponse> apply(world::World& world, const world::Author& author,
                                       const v1::ForceWeatherRequest& request);
Result<v1::SendWeatherResponse> apply(world::World& world, const world::Author& author,
                                      const v1::SendWeatherRequest& request);
Result<v1::ClearWeatherResponse> apply(world::World& world, const world::Author& author,
                                       const v1::ClearWeatherRequest& request);
Result<v1::PauseClockResponse> apply(world::World& world, const world::Author& author,
                                     const v1::PauseClockRequest& request);
Result<v1::ResumeClockResponse> apply(world::World& world, const world::Author& author,
                                      const v1::ResumeClockRequest& request);
Result<v1::SetScaleResponse> apply(world::World& world, const world::Author& author,
                                   const v1::SetScaleRequest& request);
Result<v1::AdvanceTimeResponse> apply(world::World& world, const world::Author& author,
                                      const v1::AdvanceTimeRequest& request);
Result<v1::SetTimeResponse> apply(world::World& world, const world::Author& author,
                                  const v1::SetTimeRequest& request);
Result<v1::CancelMoveResponse> apply(world::World& world, const world::Author& author,
                                     const v1::CancelMoveRequest& request);
Result<v1::AnnounceResponse> apply(world::World& world, const world::Author& author,
                                   const v1::AnnounceRequest& request);
Result<v1::CancelAnnouncementResponse> apply(world::World& world, const world::Author& author,
                                             const v1::CancelAnnouncementRequest& request);

// Dry runs, on any thread.
Result<v1::ClearWeatherResponse> dry_run(const world::View& view,
                                         const v1::ClearWeatherRequest& request);
Result<v1::AdvanceTimeResponse> dry_run(const world::View& view,
                                        const v1::AdvanceTimeRequest& request);
Result<v1::SetTimeResponse> dry_run(const world::View& view, const v1::SetTimeRequest& request);

}  // namespace almanac::api
