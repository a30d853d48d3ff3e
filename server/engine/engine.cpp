#include "server/engine/engine.hpp"

#include <pthread.h>
#include <spdlog/spdlog.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <deque>

#include "server/engine/pace_meter.hpp"
#include "server/engine/replies.hpp"
#include "server/sim/sky/real_clock.hpp"
#include "server/storage/database/committer.hpp"

namespace almanac::engine {
namespace {

using namespace std::chrono_literals;
using Error = storage::Committer::Error;
using Promise = std::shared_ptr<std::promise<Result<Receipt>>>;

constexpr auto kTickInterval = 50ms;
constexpr auto kWorkBudget = 40ms;   // for one tick
constexpr auto kSliceBudget = 20ms;  // for one slice of a move, between two commits
constexpr auto kSaveInterval = 4s;
constexpr auto kSweepInterval = 30s;

tl::unexpected<Refusal> outcome_unknown(std::string_view cause) {
  return refuse(Reason::kOutcomeUnknown,
                "outcome unknown: the change was accepted, but {}; retry with the same request id",
                cause);
}

Refusal stopping() { return {Reason::kShuttingDown, "the server is stopping"}; }

tl::unexpected<Refusal> not_on_disk(const std::string& error) {
  return outcome_unknown(fmt::format("is not on disk yet ({})", error));
}

void log_audit(const world::Changes& changes) {
  for (const auto& record : changes.records) {
    const auto* entry = std::get_if<world::AuditEntry>(&record);
    if (entry != nullptr)
      spdlog::info("[{}] {}{}{}", entry->author, entry->action, entry->detail.empty() ? "" : ": ",
                   entry->detail);
  }
}

}  // namespace

UtcTime utc_now() {
  return std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
}

class Engine::Loop final : public EventLoop {
 public:
  Loop(Delegate& delegate, storage::Database& database, std::size_t kept_events,
       SystemClock system_clock)
      : delegate_(delegate),
        system_clock_(std::move(system_clock)),
        database_(database),
        events_(kept_events),
        committer_(database, kept_events,
                   [this](const game::Changes& changes) { on_commit(changes.sky); }) {
    delegate.attach(*this);
    const game::Changes at_startup = delegate.take_changes();
    database.commit(at_startup, kept_events);
    log_audit(at_startup.sky);
    events_.append(database.load_events(kept_events));
    for (const auto& reply : database.load_replies()) replies_.add(reply);
    publish();
    drive_move();
    schedule_tick();
    thread_ = std::thread([this] {
      pthread_setname_np(pthread_self(), "world");
      context_.run();
    });
  }

  // NOLINTNEXTLINE(bugprone-exception-escape): it can only be out of memory, with a thread running
  ~Loop() override { stop(); }

  void post(std::function<void()> task) override { boost::asio::post(context_, std::move(task)); }

  std::future<Result<Receipt>> submit(Command command) {
    const auto promise = std::make_shared<Promise::element_type>();
    boost::asio::post(context_, [this, promise, command = std::move(command)]() mutable {
      if (command.is_urgent) return run_or_refuse({std::move(command), promise});
      waiting_.push_back({std::move(command), promise});
      run_waiting();
    });
    return promise->get_future();
  }

  std::shared_ptr<const world::Snapshot> snapshot() const {
    const std::scoped_lock lock(snapshot_mutex_);
    return snapshot_;
  }

  const sky::EventLog& events() const { return events_; }
  storage::Database& database() const { return database_; }
  Error store_error() const override { return committer_.error(); }

  EngineStats stats() const {
    const auto [commits, commit_time] = committer_.commit_stats();
    return {std::max(lag_.load(), earlier_lag_.load()), commits, commit_time};
  }

  void set_listener(std::function<void()> listener) {
    const std::scoped_lock lock(listener_mutex_);
    listener_ = std::move(listener);
  }

  void close_to_commands() {
    boost::asio::post(context_, [this] {
      closed_ = true;
      catch_up();
      delegate_.close(stopping());
      answer_move(outcome_unknown("the server is stopping, and will finish it at its next start"));
      run_waiting();
    });
  }

  Error stop() {
    if (thread_.joinable()) {
      boost::asio::post(context_, [this] {
        catch_up();
        delegate_.save(true);
        commit({});
        context_.stop();
      });
      thread_.join();
    }
    return committer_.stop();
  }

 private:
  struct Waiting {
    Command command;
    Promise promise;
  };

  void set_timer(Steady::time_point due, std::function<void()> task) override {
    delegate_timer_.expires_at(due);
    delegate_timer_.async_wait(
        [task = std::move(task)](const boost::system::error_code& cancelled) {
          if (!cancelled) task();
        });
  }

  void commit(storage::Committer::Waiter waiter) override {
    committer_.submit(delegate_.take_changes(), std::move(waiter));
  }

  sky::Pace pace() const override { return snapshot()->pace; }

  void schedule_tick() {
    timer_.expires_after(kTickInterval);
    timer_.async_wait([this](const boost::system::error_code&) {
      lag_ = std::max(lag_.load(), Steady::now() - timer_.expiry());
      schedule_tick();
      tick();
    });
  }

  void tick() {
    catch_up();
    const auto now = Steady::now();
    delegate_.tick(now);
    drive_move();
    if (now - last_save_ >= kSaveInterval) save();
    publish();
    delegate_.report(now);
    if (now - last_sweep_ >= kSweepInterval) {
      last_sweep_ = now;
      earlier_lag_ = lag_.exchange({});
    }
  }

  // Simulates the real time that has passed since the last call. Time that does not fit in the work
  // budget is dropped, so an overloaded world's clock runs slower.
  void catch_up() override {
    const auto now = Steady::now();
    const auto elapsed = now - std::exchange(last_tick_, now);
    const GameTime from = world_.view().now();
    const GameTime target = begin_tick(world_, {system_clock_(), elapsed});
    bool arrived = world_.view().clock.move || world_.simulate_toward(target);
    while (!arrived && Steady::now() - now < kWorkBudget) arrived = world_.simulate_toward(target);
    if (const world::View& view = world_.view(); !view.clock.move)
      pace_meter_.add(
          {view.pace().game_ms_per_second, elapsed, view.now() - from, arrived || target == from});
    end_tick(world_);
    drive_move();
    replies_.expire(world_.view().utc());
    watch_system_clock();
  }

  void watch_system_clock() {
    const RealDuration behind = world_.view().system_clock_behind;
    const bool is_wrong = behind > world::WallClock::kLongestWait;
    if (std::exchange(is_clock_wrong_, is_wrong) == is_wrong) return;
    if (!is_wrong) return spdlog::info("The machine's clock is believed again");
    spdlog::warn(
        "The machine's clock is {} behind a time that the world has stored, so it is not believed. "
        "If it is right, and was wrong before, start once with --trust-clock",
        sky::format_rough_duration(behind));
  }

  // Starts on a move that no command has begun: a rest skip, a catch-up, or one from before a
  // restart.
  void drive_move() {
    if (world_.view().clock.move && !std::exchange(is_moving_, true)) save(then_move(""));
  }

  void run_waiting() {
    while (!waiting_.empty()) {
      if (!is_moving_) catch_up();
      if (is_moving_ && !closed_) return;
      const Waiting next = std::move(waiting_.front());
      waiting_.pop_front();
      run_or_refuse(next);
    }
  }

  void run_or_refuse(const Waiting& next) {
    if (const auto done = run(next.command, next.promise); !done)
      next.promise->set_value(pass_on(done));
  }

  Result<void> run(const Command& command, const Promise& promise) {
    if (closed_) return tl::unexpected(stopping());
    if (const world::Reply* earlier = replies_.find(command.request_id)) {
      if (earlier->fingerprint != command.fingerprint) {
        return refuse(Reason::kRequestIdReused, "the request id {} was used for another request",
                      text::quote(command.request_id));
      }
      if (!earlier->cancelled.empty()) return refuse(Reason::kCancelled, "{}", earlier->cancelled);
      save(answer(promise, earlier->bytes, command.is_urgent));
      return {};
    }
    if (const Error error = committer_.error(); error && !command.is_urgent) {
      return refuse(Reason::kStoreFailing,
                    "the world cannot be saved ({}), so changes are refused until it can", *error);
    }
    auto reply = command.apply(world_);
    if (!reply) return pass_on(reply);
    const bool starts_move = world_.view().clock.move && !std::exchange(is_moving_, true);
    if (starts_move) world_.set_move_request(command.request_id);
    game::Changes changes = delegate_.take_changes();
    answer_cancelled(changes.sky);
    if (!command.request_id.empty()) {
      const world::Reply record{command.request_id, command.fingerprint, *reply,
                                changes.sky.clock.saved_at};
      replies_.add(record);
      changes.sky.records.emplace_back(record);
    }
    if (starts_move) {
      move_promise_ = promise;
      committer_.submit(std::move(changes), then_move(std::move(*reply)));
    } else {
      publish();
      committer_.submit(std::move(changes), answer(promise, std::move(*reply), command.is_urgent));
    }
    return {};
  }

  storage::Committer::Waiter answer(Promise promise, std::string reply,
                                    bool is_urgent = false) const {
    return [promise = std::move(promise), is_urgent,
            receipt = Receipt{std::move(reply), world_.view().clock.epoch, sequence_}](
               const Error& error) mutable {
      if (error && !is_urgent) return promise->set_value(not_on_disk(*error));
      receipt.not_saved = error.value_or("");
      promise->set_value(std::move(receipt));
    };
  }

  // Each slice waits for the commit before it, so a move never outruns the disk.
  storage::Committer::Waiter then_move(std::string reply) {
    return [this, reply = std::move(reply)](const Error& error) {
      boost::asio::post(context_, [this, reply, error] {
        if (error) answer_move(not_on_disk(*error));
        run_move_slice(reply);
      });
    };
  }

  void run_move_slice(const std::string& reply) {
    const auto start = Steady::now();
    bool finished = world_.continue_move();
    while (!finished && Steady::now() - start < kSliceBudget) finished = world_.continue_move();
    last_jump_ = successor(sequence_);
    last_tick_ = Steady::now();
    publish();
    if (!finished) return save(then_move(reply));
    is_moving_ = false;
    save(move_promise_ ? answer(std::exchange(move_promise_, {}), reply) : nullptr);
    run_waiting();
  }

  void answer_cancelled(const world::Changes& changes) {
    for (const auto& record : changes.records) {
      const auto* request = std::get_if<world::CancelledRequest>(&record);
      if (request == nullptr) continue;
      replies_.cancel(*request);
      answer_move(refuse(Reason::kCancelled, "{}", request->message));
    }
  }

  void answer_move(const Result<Receipt>& outcome) {
    if (move_promise_) std::exchange(move_promise_, {})->set_value(outcome);
  }

  void save(storage::Committer::Waiter waiter = {}) {
    last_save_ = Steady::now();
    delegate_.save(false);
    commit(std::move(waiter));
  }

  void publish() override {
    sequence_ = successor(sequence_);
    auto next = std::make_shared<world::Snapshot>(world::Snapshot{
        world_.view(), world_.view().pace(), sequence_, world_.sky_version(), last_jump_});
    next->pace.game_ms_per_second = pace_meter_.real_rate(next->pace.game_ms_per_second);
    const auto previous = snapshot();
    {
      const std::scoped_lock lock(snapshot_mutex_);
      snapshot_ = next;
    }
    if (!previous || previous->sky_version != next->sky_version || previous->pace != next->pace)
      notify();
  }

  void on_commit(const world::Changes& changes) {
    log_audit(changes);
    if (changes.events.empty()) return;
    events_.append(changes.events);
    notify();
  }

  void notify() {
    const std::scoped_lock lock(listener_mutex_);
    if (listener_) listener_();
  }

  // The world's thread only.
  boost::asio::io_context context_{1};
  boost::asio::steady_timer timer_{context_};
  boost::asio::steady_timer delegate_timer_{context_};
  Delegate& delegate_;
  world::World& world_ = delegate_.world();
  const SystemClock system_clock_;
  Replies replies_;
  std::deque<Waiting> waiting_;  // commands queued until the current move ends
  Promise move_promise_;
  Sequence sequence_{};
  Sequence last_jump_{};
  Steady::time_point last_tick_ = Steady::now();
  Steady::time_point last_save_ = Steady::now();
  Steady::time_point last_sweep_ = Steady::now();
  PaceMeter pace_meter_;
  bool is_moving_ = false;  // slices of the accepted move are being scheduled
  bool is_clock_wrong_ = false;
  bool closed_ = false;

  // Any thread.
  storage::Database& database_;
  sky::EventLog events_;
  std::atomic<Steady::duration> lag_{};  // since the last sweep
  std::atomic<Steady::duration> earlier_lag_{};
  mutable std::mutex snapshot_mutex_;
  std::shared_ptr<const world::Snapshot> snapshot_;
  std::mutex listener_mutex_;
  std::function<void()> listener_;
  storage::Committer committer_;
  std::thread thread_;
};

Engine::Engine(Delegate& delegate, storage::Database& database, std::size_t kept_events,
               SystemClock system_clock)
    : loop_(std::make_unique<Loop>(delegate, database, kept_events, std::move(system_clock))) {}

Engine::~Engine() = default;

std::future<Result<Receipt>> Engine::submit(Command command) {
  return loop_->submit(std::move(command));
}

std::future<void> Engine::inspect(std::function<void()> read) {
  const auto task = std::make_shared<std::packaged_task<void()>>(std::move(read));
  auto done = task->get_future();
  loop_->post([task] { (*task)(); });
  return done;
}

std::shared_ptr<const world::Snapshot> Engine::snapshot() const { return loop_->snapshot(); }
const sky::EventLog& Engine::events() const { return loop_->events(); }
storage::Database& Engine::database() const { return loop_->database(); }
std::optional<std::string> Engine::store_error() const { return loop_->store_error(); }
EngineStats Engine::stats() const { return loop_->stats(); }
void Engine::set_listener(std::function<void()> listener) {
  loop_->set_listener(std::move(listener));
}
void Engine::close_to_commands() { loop_->close_to_commands(); }
std::optional<std::string> Engine::stop() { return loop_->stop(); }

}  // namespace almanac::engine
