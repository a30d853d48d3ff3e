// The database's writer thread. It commits all pending changes as one transaction. When a commit
// fails, its changes are kept: its waiters get the error, and it is retried with any newer changes.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "server/storage/database/database.hpp"

namespace almanac::storage {

class Committer {
 public:
  using Error = std::optional<std::string>;
  using Waiter = std::function<void(const Error&)>;

  // Both kinds of callback run on the committer's thread: on_commit first, then the waiters.
  Committer(Database& database, std::size_t kept_events,
            std::function<void(const game::Changes&)> on_commit);
  ~Committer();

  // Never waits for the disk.
  void submit(game::Changes changes, Waiter waiter = {});

  // Why the last commit failed, until one succeeds.
  Error error() const;

  // How many commits have been tried, and how long they took.
  std::pair<std::int64_t, std::chrono::nanoseconds> commit_stats() const;

  // Tries once more to commit what is pending, and stops the thread. Returns the error, if any.
  Error stop();

 private:
  void run();
  void merge(std::optional<game::Changes>& earlier, game::Changes later) const;
  Error attempt(const game::Changes& batch);

  Database& database_;
  const std::size_t kept_events_;
  const std::function<void(const game::Changes&)> on_commit_;

  mutable std::mutex mutex_;
  std::condition_variable wake_;
  std::optional<game::Changes> gathered_;
  std::vector<Waiter> waiters_;
  Error error_;
  std::int64_t attempts_ = 0;
  std::chrono::nanoseconds attempt_time_{};
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace almanac::storage
