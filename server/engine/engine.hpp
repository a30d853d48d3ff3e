// The world's thread: commands in, commits and snapshots out. It never waits for the disk.
// Every member here may be called from any thread.
#pragma once

#include <functional>
#include <future>
#include <memory>
#include <string>

#include "server/engine/delegate.hpp"
#include "server/sim/sky/world.hpp"
#include "server/storage/database/database.hpp"
#include "shared/sky/queries/event_log.hpp"

namespace almanac::engine {

inline constexpr std::size_t kDefaultKeptEvents = 100'000;

struct Command {
  std::string request_id;  // may be empty
  std::string fingerprint;

  // Runs on the world's thread and returns the serialised reply. A refusal must change nothing. If
  // the command starts a clock move, its receipt is delayed until the move has finished.
  std::function<Result<std::string>(world::World&)> apply;

  // An urgent command, such as a ban, runs at once: during a move of the clock, and while nothing
  // can be saved. It must not start a move.
  bool is_urgent = false;
};

// Confirms that a change is on disk, and identifies the first frame that shows it.
struct Receipt {
  std::string reply;
  Epoch epoch{};
  Sequence sequence{};
  std::string not_saved;  // only for an urgent command: why it is not on disk after all
};

struct EngineStats {
  std::chrono::duration<double> loop_lag{};  // the worst of the last 30 to 60 seconds
  std::int64_t commits = 0;
  std::chrono::duration<double> commit_time{};
};

// Reads the machine's clock.
UtcTime utc_now();
using SystemClock = std::function<UtcTime()>;

class Engine final : public world::SnapshotSource {
 public:
  // Commits the changes made at startup, then starts the world's thread. Throws if the commit
  // fails. The delegate must outlive the engine.
  Engine(Delegate& delegate, storage::Database& database, std::size_t kept_events,
         SystemClock system_clock = utc_now);
  ~Engine() override;

  std::future<Result<Receipt>> submit(Command command);

  // Runs `read` on the world's thread, to look at what no snapshot has. `read` must not change
  // the world. It does not queue behind a move or wait for a commit.
  std::future<void> inspect(std::function<void()> read);

  std::shared_ptr<const world::Snapshot> snapshot() const override;
  const sky::EventLog& events() const override;
  storage::Database& database() const;
  std::optional<std::string> store_error() const;
  EngineStats stats() const;

  // The listener is called after a snapshot with a new sky version or pace, and after new events.
  // It may run on any thread, and must be quick.
  void set_listener(std::function<void()> listener);

  // Closes the delegate, refuses further commands, and answers the commands that are
  // waiting on a move.
  void close_to_commands();

  // Stops the clock and saves. Returns the error if the save failed.
  std::optional<std::string> stop();

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace almanac::engine
