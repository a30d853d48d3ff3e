// Every unary call of AdminService, with the AdminApi handler that answers it. A transport expands
// this list to route the calls, so a new call is registered only here.
#pragma once

#include <string_view>

#define ALMANAC_ADMIN_CALLS(CALL)         \
  CALL(GetStatus, status_query)           \
  CALL(InspectSky, snapshot_query)        \
  CALL(SurveyZones, snapshot_query)       \
  CALL(ListBiomes, snapshot_query)        \
  CALL(ForceWeather, world_command)       \
  CALL(SendWeather, world_command)        \
  CALL(ClearWeather, planned_command)     \
  CALL(ListOverrides, snapshot_query)     \
  CALL(ForecastWeather, snapshot_query)   \
  CALL(InspectRadar, snapshot_query)      \
  CALL(InspectSamples, snapshot_query)    \
  CALL(FindWeather, snapshot_query)       \
  CALL(ExplainWeather, snapshot_query)    \
  CALL(PauseClock, world_command)         \
  CALL(ResumeClock, world_command)        \
  CALL(SetScale, world_command)           \
  CALL(AdvanceTime, planned_command)      \
  CALL(SetTime, planned_command)          \
  CALL(CancelMove, world_command)         \
  CALL(FoundSettlement, game_command)     \
  CALL(GetSettlement, game_query)         \
  CALL(ListSettlements, game_query)       \
  CALL(ListPlayers, game_query)           \
  CALL(KickPlayer, player_command)        \
  CALL(BanPlayer, player_command)         \
  CALL(ResetPlayer, player_command)       \
  CALL(DeletePlayers, player_command)     \
  CALL(ReloadConfig, reload_command)      \
  CALL(ExportConfig, snapshot_query)      \
  CALL(Announce, world_command)           \
  CALL(ListAnnouncements, snapshot_query) \
  CALL(CancelAnnouncement, world_command) \
  CALL(ListAudit, snapshot_query)         \
  CALL(ListEvents, snapshot_query)        \
  CALL(Invite, token_command)             \
  CALL(ListInvitations, token_query)      \
  CALL(RevokeInvitation, token_command)   \
  CALL(CreateToken, token_command)        \
  CALL(RevokeToken, token_command)        \
  CALL(ListTokens, token_query)           \
  CALL(CreateConsoleLink, token_command)  \
  CALL(SignIn, token_command)             \
  CALL(SignOut, token_command)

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
