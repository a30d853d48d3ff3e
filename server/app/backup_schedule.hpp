// Backs the world up periodically on its own thread, and keeps only the latest few backups. The
// schedule follows the files' modification times, so a restart neither skips nor repeats a backup.
#pragma once

#include <atomic>
#include <thread>

#include "server/engine/engine.hpp"

namespace almanac::app {

class BackupSchedule {
 public:
  BackupSchedule(const engine::Engine& engine, std::filesystem::path world,
                 std::chrono::milliseconds every, std::size_t kept);

  // The latest backup's time in milliseconds since 1970; 0 if there is none.
  std::int64_t latest_ms() const { return latest_ms_; }
  std::int64_t failures() const { return failures_; }

 private:
  std::vector<std::filesystem::path> oldest_first() const;
  void run(const std::stop_token& stop);
  bool back_up();

  const engine::Engine& engine_;
  const std::filesystem::path world_;
  const std::chrono::milliseconds every_;
  const std::size_t kept_;
  std::atomic<std::int64_t> latest_ms_ = 0;
  std::atomic<std::int64_t> failures_ = 0;
  std::jthread thread_;
};

}  // namespace almanac::app
