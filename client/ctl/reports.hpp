// The server's replies as text for an operator. Each ends with a line break.
#pragma once

#include <string>

#include "almanac/v1/admin_service.pb.h"
#include "client/ctl/terminal.hpp"
#include "shared/sky/time/calendar.hpp"

namespace almanac::ctl {

using Overrides = google::protobuf::RepeatedPtrField<v1::Override>;

// Phrases, with no line break.
std::string date_of(const v1::Time& time);
std::string date_of(std::int64_t game_ms, const sky::Calendar& calendar);
std::string describe(const v1::Elapsed& elapsed);
std::string describe_move(const v1::GetStatusResponse& status);

// A game date, followed by the real instant if there is one.
std::string both_times(const v1::Time& time, const std::string& real_instant);

// A line about a change that has taken effect and is not on disk; empty if `why` is.
std::string report_not_saved(const std::string& why);

std::string report(const Overrides& overrides, std::string_view indent);

std::string report(const v1::GetStatusResponse& reply);
std::string report(const v1::InspectSkyResponse& reply);
std::string report(const v1::SurveyZonesResponse& reply);
std::string report(const v1::ReloadConfigResponse& reply);
std::string report(const v1::AnnounceResponse& reply);
std::string report(const v1::ListAnnouncementsResponse& reply);
std::string report(const v1::CancelAnnouncementResponse& reply);
std::string report(const v1::ListAuditResponse& reply);
std::string report(const v1::ListEventsResponse& reply);

std::string report(const v1::ForceWeatherResponse& reply);
std::string report(const v1::SendWeatherResponse& reply);
std::string report(const v1::InspectStormsResponse& reply);
std::string report(const v1::ClearWeatherResponse& reply);
std::string report(const v1::ListOverridesResponse& reply);
std::string report(const v1::ForecastWeatherResponse& reply);
std::string report(const v1::FindWeatherResponse& reply);
std::string report(const v1::ExplainWeatherResponse& reply);

std::string report(const v1::PauseClockResponse& reply);
std::string report(const v1::ResumeClockResponse& reply);
std::string report(const v1::SetScaleResponse& reply);
std::string report(const v1::AdvanceTimeResponse& reply);
std::string report(const v1::SetTimeResponse& reply);
std::string report(const v1::CancelMoveResponse& reply);

std::string report(const v1::FoundSettlementResponse& reply);
std::string report(const v1::HandOverSettlementResponse& reply);
std::string report(const v1::RemoveSettlementResponse& reply, bool is_dry_run);
std::string report(const v1::GetSettlementResponse& reply);
std::string report(const v1::ListSettlementsResponse& reply);
std::string report_chronicle(const v1::GetSettlementResponse& reply);

std::string report(const v1::ListPlayersResponse& reply);
std::string report(const v1::KickPlayerResponse& reply);
std::string report(const v1::BanPlayerResponse& reply);
std::string report(const v1::ResetPlayerResponse& reply);
std::string report(const v1::DeletePlayersResponse& reply, bool is_dry_run);

// The weather, a temperature sparkline and a legend: a column for each of the reply's samples.
std::string draw_strip(const v1::ForecastWeatherResponse& reply, StripStyle style);

}  // namespace almanac::ctl
