#include "server/app/metrics.hpp"

namespace almanac::app {

void add_metrics(process::MetricsPage& page, const engine::Engine& engine,
                 const host::GameHost& host) {
  const auto snapshot = engine.snapshot();
  const engine::EngineStats stats = engine.stats();
  page.add("almanac_loop_lag_seconds", stats.loop_lag.count(),
           "The most that the world's tick has lately been late.");
  page.add("almanac_clock_speed_ratio", snapshot->pace.game_ms_per_second / 1'000,
           "Game seconds that pass in a real second.");
  page.add("almanac_system_clock_behind_seconds",
           std::chrono::duration<double>(snapshot->view.system_clock_behind).count(),
           "How far the machine's clock is behind a time that the world has stored.");
  page.add("almanac_players", snapshot->view.players, "Players in the game.");
  page.add("almanac_settlements", host.settlement_count(), "Settlements.");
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
