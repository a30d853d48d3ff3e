// Every unary call of AdminService, with the AdminApi handler that answers it and the scope that a
// token needs for it. A transport expands this list to route the calls, so a new call is registered
// only here.
#pragma once

#include <string_view>

#include "server/api/admin/scopes.hpp"

#define ALMANAC_ADMIN_CALLS(CALL)                          \
  CALL(GetStatus, status_query, Scope::kRead)              \
  CALL(InspectSky, snapshot_query, Scope::kRead)           \
  CALL(SurveyZones, snapshot_query, Scope::kRead)          \
  CALL(ListBiomes, snapshot_query, Scope::kRead)           \
  CALL(ForceWeather, world_command, Scope::kWeather)       \
  CALL(SendWeather, world_command, Scope::kWeather)        \
  CALL(ClearWeather, planned_command, Scope::kWeather)     \
  CALL(ListOverrides, snapshot_query, Scope::kRead)        \
  CALL(ForecastWeather, snapshot_query, Scope::kRead)      \
  CALL(InspectRadar, snapshot_query, Scope::kRead)         \
  CALL(InspectStorms, snapshot_query, Scope::kRead)        \
  CALL(InspectSamples, snapshot_query, Scope::kRead)       \
  CALL(InspectMap, snapshot_query, Scope::kRead)           \
  CALL(FindWeather, snapshot_query, Scope::kRead)          \
  CALL(ExplainWeather, snapshot_query, Scope::kRead)       \
  CALL(PauseClock, world_command, Scope::kTime)            \
  CALL(ResumeClock, world_command, Scope::kTime)           \
  CALL(SetScale, world_command, Scope::kTime)              \
  CALL(AdvanceTime, planned_command, Scope::kTime)         \
  CALL(SetTime, planned_command, Scope::kTime)             \
  CALL(CancelMove, world_command, Scope::kTime)            \
  CALL(FoundSettlement, game_command, Scope::kPlayers)     \
  CALL(HandOverSettlement, game_command, Scope::kPlayers)  \
  CALL(RemoveSettlement, game_command, Scope::kPlayers)    \
  CALL(GetSettlement, game_query, Scope::kRead)            \
  CALL(ListSettlements, game_query, Scope::kRead)          \
  CALL(ListPlayers, game_query, Scope::kRead)              \
  CALL(KickPlayer, player_command, Scope::kPlayers)        \
  CALL(BanPlayer, player_command, Scope::kPlayers)         \
  CALL(ResetPlayer, player_command, Scope::kPlayers)       \
  CALL(DeletePlayers, player_command, Scope::kPlayers)     \
  CALL(ReloadConfig, reload_command, kUnscoped)            \
  CALL(ExportConfig, snapshot_query, Scope::kRead)         \
  CALL(Announce, world_command, Scope::kPlayers)           \
  CALL(ListAnnouncements, snapshot_query, Scope::kRead)    \
  CALL(CancelAnnouncement, world_command, Scope::kPlayers) \
  CALL(ListAudit, snapshot_query, Scope::kRead)            \
  CALL(ListEvents, snapshot_query, Scope::kRead)           \
  CALL(Invite, token_command, Scope::kPlayers)             \
  CALL(ListInvitations, token_query, Scope::kPlayers)      \
  CALL(RevokeInvitation, token_command, Scope::kPlayers)   \
  CALL(CreateToken, token_command, kUnscoped)              \
  CALL(RevokeToken, token_command, kUnscoped)              \
  CALL(ListTokens, token_query, kUnscoped)                 \
  CALL(AddWebhook, token_command, kUnscoped)               \
  CALL(ListWebhooks, token_query, kUnscoped)               \
  CALL(TestWebhook, outbound_command, kUnscoped)           \
  CALL(RemoveWebhook, token_command, kUnscoped)            \
  CALL(CreateConsoleLink, token_command, kUnscoped)        \
  CALL(SignIn, token_command, kUnscoped)                   \
  CALL(SignOut, token_command, kUnscoped)

namespace almanac::api {

// Whether the calls of this handler change nothing.
constexpr bool only_reads(std::string_view handler) { return !handler.ends_with("_command"); }

// Whether a reply's call runs at once, during a move of the clock and while nothing can be saved.
template <class Reply>
constexpr bool kIsUrgent = requires(Reply reply) { reply.not_saved(); };

// Whether the calls of this handler may have to wait until a move of the clock is over.
template <class Reply>
constexpr bool may_wait(std::string_view handler) {
  return !only_reads(handler) && handler != "token_command" && !kIsUrgent<Reply>;
}

}  // namespace almanac::api
