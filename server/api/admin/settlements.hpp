// The admin calls on settlements. They run on the world's thread.
#pragma once

#include "almanac/v1/admin_service.pb.h"
#include "server/sim/game/state/game.hpp"

namespace almanac::api {

Result<v1::FoundSettlementResponse> apply(game::Game& game, const world::Author& author,
                                          const v1::FoundSettlementRequest& request);
Result<v1::HandOverSettlementResponse> apply(game::Game& game, const world::Author& author,
                                             const v1::HandOverSettlementRequest& request);
Result<v1::RemoveSettlementResponse> apply(game::Game& game, const world::Author& author,
                                           const v1::RemoveSettlementRequest& request);
Result<v1::GetSettlementResponse> inspect(game::Game& game,
                                          const v1::GetSettlementRequest& request);
Result<v1::ListSettlementsResponse> inspect(game::Game& game,
                                            const v1::ListSettlementsRequest& request);

}  // namespace almanac::api
