// The admin calls that read settlements. They run on the world's thread.
#pragma once

#include "almanac/v1/admin_service.pb.h"
#include "server/world/world.hpp"

namespace almanac::rpc {

Result<v1::GetSettlementResponse> inspect(world::World& world,
                                          const v1::GetSettlementRequest& request);
Result<v1::ListSettlementsResponse> inspect(world::World& world,
                                            const v1::ListSettlementsRequest& request);

}  // namespace almanac::rpc
