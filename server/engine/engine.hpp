// The world's thread: commands in, commits and snapshots out. It never waits for the disk.
// Every member here may be called from any thread.
#pragma once

#include <functional>
#include <future>
#include <memory>
#include <string>

#include "server/play/game.hpp"
#include "server/store/database.hpp"
#include "server/world/world.hpp"
#include "shared/sky/event_log.hpp"

namespace almanac::engine {

inline constexpr std::size_t kUsualKeptEvents = 100'000;

// Immutable.
struct Snapshot {
  world::View view;
  sky::Pace pace;  // as the clock really runs, which is slower when the world cannot keep up
  Sequence sequence{};
  world::Turn turn{};
  Sequence last_leap{};  // of the latest snapshot in which a move took the clock somewhere
};

struct Command {
  std::string request_id;  // may be empty
  std::string fingerprint;

  // Runs on the world's thread and gives the reply's bytes. If it refuses, it has changed nothing.
  // If it has the world accept a move, the receipt waits until that is finished.
  std::function<Result<std::string>(world::World&, play::Game&)> apply;
};

// Says that a change is on disk, and which frame first shows it.
struct Receipt {
  std::string reply;
  Epoch epoch{};
  Sequence sequence{};
};

struct Vitals {
  std::chrono::duration<double> loop_lag{};  // the worst of the last 30 to 60 seconds
  std::int64_t commits = 0;
  std::chrono::duration<double> commit_time{};
};

UtcTime utc_now();

class Engine {
 public:
  // Commits what starting the world changed, or throws, and sets it running.
  Engine(std::unique_ptr<world::World> world, store::Database& database, std::size_t kept_events);
  ~Engine();

  std::future<Result<Receipt>> submit(Command command);

  // Reads the players or the land on the world's thread. It changes nothing, and waits for nothing.
  std::future<void> inspect(std::function<void(world::World&)> read);

  // A player's stream. `taken` is called on the world's thread once it has the message.
  using Line = std::shared_ptr<play::Line>;
  void join(Line line, std::string name, std::string token_hash, std::function<void()> taken);
  void receive(Line line, play::InputNumber number, Result<play::Input> input,
               std::function<void()> taken);
  void end_of_inputs(Line line);
  void leave(Line line);

  std::shared_ptr<const Snapshot> snapshot() const;
  const sky::EventLog& events() const;
  store::Database& database() const;
  std::optional<std::string> store_error() const;
  Vitals vitals() const;

  // Called, on any thread, after a snapshot with a new turn and after new events. It must be quick.
  void set_listener(std::function<void()> listener);

  // Refuses commands and players from now on, and answers those that wait for a move.
  void close_to_commands();

  // Stops the clock and saves. Says why that failed, if it did.
  std::optional<std::string> stop();

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace almanac::engine
