// The admin calls about a world's rules: reloading and exporting them.
#pragma once

#include "almanac/v1/admin_service.pb.h"
#include "server/api/admin/options.hpp"
#include "server/engine/engine.hpp"
#include "shared/climate/survey/warnings.hpp"

namespace almanac::api {

struct PreparedReload {
  world::ReloadPlan plan;
  climate::Warnings warnings;
  world::WatchedZones watched;
  std::string digest;  // of the new rules
};

// Reads and checks the world file. This is the slow part, so keep it off the world's thread.
Result<PreparedReload> prepare_reload(const world::View& view, const AdminOptions& options);

v1::ReloadConfigResponse preview(const world::View& view, const PreparedReload& prepared);
Result<v1::ReloadConfigResponse> apply_reload(world::World& world, const world::Author& author,
                                              PreparedReload prepared,
                                              std::string_view precondition);

Result<v1::ExportConfigResponse> answer(const engine::Engine& engine,
                                        const v1::ExportConfigRequest& request);

}  // namespace almanac::api
