#include "server/app/backup_schedule.hpp"

#include <spdlog/spdlog.h>

#include <condition_variable>

#include "server/storage/database/backups.hpp"

namespace almanac::app {
namespace {

namespace fs = std::filesystem;
using std::chrono::milliseconds;

constexpr std::string_view kKind = "scheduled";
constexpr milliseconds kRetryDelay = std::chrono::minutes(5);

}  // namespace

BackupSchedule::BackupSchedule(const engine::Engine& engine, fs::path world, milliseconds every,
                               std::size_t kept)
    : engine_(engine),
      world_(std::move(world)),
      every_(every),
      kept_(kept),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

std::vector<fs::path> BackupSchedule::oldest_first() const {
  std::vector<fs::path> files;
  std::error_code none_yet;
  for (const auto& entry : fs::directory_iterator(storage::backups_folder(world_), none_yet)) {
    const auto name = entry.path().filename().string();
    if (name.starts_with(kKind) && name.ends_with("Z.db")) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

void BackupSchedule::run(const std::stop_token& stop) {
  if (const auto files = oldest_first(); !files.empty()) {
    std::error_code gone;
    latest_ms_ = ms(std::chrono::floor<milliseconds>(
        std::chrono::file_clock::to_sys(fs::last_write_time(files.back(), gone))));
  }
  // A world with no backup yet gets one soon. Otherwise a server that is restarted daily would
  // never make any.
  milliseconds wait = std::clamp(utc_time(latest_ms_) + every_ - engine::utc_now(),
                                 std::min(every_, kRetryDelay), every_);
  std::mutex mutex;
  std::condition_variable_any never;
  for (std::unique_lock lock(mutex);
       !never.wait_for(lock, stop, wait, [&] { return stop.stop_requested(); });)
    wait = back_up() ? every_ : std::min(every_, kRetryDelay);
}

bool BackupSchedule::back_up() {
  try {
    // Backups are thinned out in order of name, so a name must not come from a clock that is
    // behind.
    const UtcTime now = std::max(engine::utc_now(), engine_.snapshot()->view.utc());
    const fs::path file = storage::backup_path(world_, kKind, now);
    engine_.database().back_up(file);
    latest_ms_ = ms(now);
    spdlog::info("Backed up to {}", text::printable(file.string()));
    auto others = oldest_first();
    std::erase(others, file);
    for (std::size_t i = 0; i + kept_ <= others.size(); ++i) fs::remove(others[i]);
    return true;
  } catch (const std::exception& error) {
    ++failures_;
    spdlog::error("The scheduled backup failed, and will be tried again: {}",
                  text::printable(error.what()));
    return false;
  }
}

}  // namespace almanac::app
