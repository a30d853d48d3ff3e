// The figures that only the server has.
#pragma once

#include "server/app/backup_schedule.hpp"
#include "server/engine/engine.hpp"
#include "server/host/metrics_page.hpp"

namespace almanac::app {

// Any thread may call these.
void add_metrics(host::MetricsPage& page, const engine::Engine& engine);
void add_metrics(host::MetricsPage& page, const BackupSchedule& backups);

}  // namespace almanac::app
