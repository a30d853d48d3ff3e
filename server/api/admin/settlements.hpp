// The admin calls that read settlements. They run on the world's thread.
#pragma once

#include "almanac/v1/admin_service.pb.h"
#include "server/sim/world/world.hpp"

namespace almanac::api {

Result<v1::GetSettlementResponse> inspect(world::World& world,
                                          const v1::GetSettlementRequest& request);
Result<v1::ListSettlementsResponse> inspect(world::World& world,
                                            const v1::ListSettlementsRequest& request);

}  // namespace almanac::api
