// The thread that writes. It commits whatever has gathered as one transaction. A failed commit is
// never undone: its waiters are told, and it is tried again with all that has come since.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "server/store/database.hpp"

namespace almanac::store {

class Committer {
 public:
  using Error = std::optional<std::string>;
  using Waiter = std::function<void(const Error&)>;

  // Both kinds of callback run on the committer's thread: on_commit first, then the waiters.
  Committer(Database& database, std::size_t kept_events,
            std::function<void(const world::Changes&)> on_commit);
  ~Committer();

  // Never waits for the disk.
  void submit(world::Changes changes, Waiter waiter = {});

  // Why the last commit failed, until one succeeds.
  Error error() const;

  // How many commits have been tried, and how long they took.
  std::pair<std::int64_t, std::chrono::nanoseconds> effort() const;

  // Makes a last attempt at what is left, and says why that failed if it did.
  Error stop();

 private:
  void run();
  void merge(std::optional<world::Changes>& earlier, world::Changes later) const;
  Error attempt(const world::Changes& batch);

  Database& database_;
  const std::size_t kept_events_;
  const std::function<void(const world::Changes&)> on_commit_;

  mutable std::mutex mutex_;
  std::condition_variable wake_;
  std::optional<world::Changes> gathered_;
  std::vector<Waiter> waiters_;
  Error error_;
  std::int64_t attempts_ = 0;
  std::chrono::nanoseconds attempt_time_{};
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace almanac::store
