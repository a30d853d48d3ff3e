// Backs the world up now and then on a thread of its own, and keeps only the latest few. The
// schedule follows the files' own dates, so restarts neither skip nor repeat one.
#pragma once

#include <condition_variable>
#include <thread>

#include "server/store/database.hpp"

namespace almanac::app {

class BackupSchedule {
 public:
  BackupSchedule(store::Database& database, std::filesystem::path world,
                 std::chrono::milliseconds every, std::size_t kept);

  // Since 1970; 0 if there is none.
  std::int64_t latest_ms() const { return latest_ms_; }
  std::int64_t failures() const { return failures_; }

 private:
  std::vector<std::filesystem::path> oldest_first() const;
  void run(const std::stop_token& stop);
  bool back_up();

  store::Database& database_;
  const std::filesystem::path world_;
  const std::chrono::milliseconds every_;
  const std::size_t kept_;
  std::atomic<std::int64_t> latest_ms_ = 0;
  std::atomic<std::int64_t> failures_ = 0;
  std::jthread thread_;
};

}  // namespace almanac::app
