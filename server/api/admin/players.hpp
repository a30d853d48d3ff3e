// The admin calls that need the players, which only the world's thread may touch.
#pragma once

#include "almanac/v1/admin_service.pb.h"
#include "server/sim/game/play/session_manager.hpp"

namespace almanac::api {

Result<v1::ListPlayersResponse> inspect(game::Game& game, const v1::ListPlayersRequest& request);

Result<v1::KickPlayerResponse> moderate(game::Game& game, play::SessionManager& sessions,
                                        const world::Author& author,
                                        const v1::KickPlayerRequest& request);
Result<v1::BanPlayerResponse> moderate(game::Game& game, play::SessionManager& sessions,
                                       const world::Author& author,
                                       const v1::BanPlayerRequest& request);
Result<v1::ResetPlayerResponse> moderate(game::Game& game, play::SessionManager& sessions,
                                         const world::Author& author,
                                         const v1::ResetPlayerRequest& request);

Result<v1::DeletePlayersResponse> moderate(game::Game& game, play::SessionManager& sessions,
                                           const world::Author& author,
                                           const v1::DeletePlayersRequest& request);

}  // namespace almanac::api
