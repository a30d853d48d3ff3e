// The admin calls that change nothing. They read a snapshot, on any thread.
#pragma once

#include "almanac/v1/admin_service.pb.h"
#include "server/engine/engine.hpp"

namespace almanac::api {

// Sets every field except `watchers`, which only the transport knows.
v1::GetStatusResponse status(const engine::Engine& engine);

Result<v1::InspectSkyResponse> answer(const engine::Engine& engine,
                                      const v1::InspectSkyRequest& request);
Result<v1::SurveyZonesResponse> answer(const engine::Engine& engine,
                                       const v1::SurveyZonesRequest& request);
Result<v1::ListBiomesResponse> answer(const engine::Engine& engine,
                                      const v1::ListBiomesRequest& request);
Result<v1::ListOverridesResponse> answer(const engine::Engine& engine,
                                         const v1::ListOverridesRequest& request);
Result<v1::ForecastWeatherResponse> answer(const engine::Engine& engine,
                                           const v1::ForecastWeatherRequest& request);
Result<v1::InspectStormsResponse> answer(const engine::Engine& engine,
                                         const v1::InspectStormsRequest& request);
Result<v1::InspectRadarResponse> answer(const engine::Engine& engine,
                                        const v1::InspectRadarRequest& request);
Result<v1::InspectSamplesResponse> answer(const engine::Engine& engine,
                                          const v1::InspectSamplesRequest& request);
Result<v1::InspectMapResponse> answer(const engine::Engine& engine,
                                      const v1::InspectMapRequest& request);
Result<v1::FindWeatherResponse> answer(const engine::Engine& engine,
                                       const v1::FindWeatherRequest& request);
Result<v1::ExplainWeatherResponse> answer(const engine::Engine& engine,
                                          const v1::ExplainWeatherRequest& request);

Result<v1::ListAnnouncementsResponse> answer(const engine::Engine& engine,
                                             const v1::ListAnnouncementsRequest& request);
Result<v1::ListAuditResponse> answer(const engine::Engine& engine,
                                     const v1::ListAuditRequest& request);
Result<v1::ListEventsResponse> answer(const engine::Engine& engine,
                                      const v1::ListEventsRequest& request);

}  // namespace almanac::api
