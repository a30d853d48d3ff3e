// The metrics that the server has and a relay does not.
#pragma once

#include "server/app/backup_schedule.hpp"
#include "server/engine/engine.hpp"
#include "server/host/game_host.hpp"
#include "server/process/metrics_page.hpp"

namespace almanac::app {

// Any thread may call these.
void add_metrics(process::MetricsPage& page, const engine::Engine& engine,
                 const host::GameHost& host);
void add_metrics(process::MetricsPage& page, const BackupSchedule& backups);

}  // namespace almanac::app
