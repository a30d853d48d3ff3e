#include "server/app/metrics.hpp"

namespace almanac::app {

void add_metrics(process::MetricsPage& page, const engine::Engine& engine) {
  const auto snapshot = engine.snapshot();
  const engine::EngineStats stats = engine.stats();
  page.add("almanac_loop_lag_seconds", stats.loop_lag.count(),
           "The most that the world's tick has lately been late.");
  page.add("almanac_game_ms_per_second", snapshot->pace.game_ms_per_second,
           "The clock's real rate.");
  page.add("almanac_players", snapshot->view.players, "Players in the game.");
  page.add("almanac_settlements", snapshot->view.settlements->size(), "Settlements.");
  page.add("almanac_store_failing", engine.store_error() ? 1 : 0,
           "1 while the world cannot be saved.");
  page.head("almanac_commit_seconds", "summary", "Time spent on commits, failed ones too.");
  page.sample("almanac_commit_seconds_sum", stats.commit_time.count());
  page.sample("almanac_commit_seconds_count", stats.commits);
}

void add_metrics(process::MetricsPage& page, const BackupSchedule& backups) {
  page.add("almanac_last_backup_timestamp_seconds", backups.latest_ms() / 1'000,
           "When the latest scheduled backup was made.");
  page.add("almanac_backup_failures_total", backups.failures(), "Scheduled backups that failed.");
}

}  // namespace almanac::app
