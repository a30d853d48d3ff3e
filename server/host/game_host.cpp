#include "server/host/game_host.hpp"

#include "shared/base/usage/cpu_time.hpp"

namespace almanac::host {
namespace {

using engine::Steady;

// Each settlement is saved about once a minute, a few of them at a time.
constexpr std::chrono::seconds kCheckpointInterval{4};
constexpr std::size_t kCheckpointShares = 15;
constexpr std::size_t kMinCheckpoint = 16;
constexpr std::size_t kMaxSavedAtStop = 2'000;

constexpr std::chrono::seconds kEvictionInterval{30};

}  // namespace

play::SessionManager& GameHost::sessions() {
  return sessions_ ? *sessions_ : sessions_.emplace(game(), usage::cpu_time);
}

void GameHost::join(const Connection& connection, play::Credentials credentials,
                    std::function<void()> taken) {
  const auto task = [this, connection, credentials = std::move(credentials),
                     taken = std::move(taken)] {
    admit(connection, credentials);
    taken();
  };
  loop_->post([this, connection, task] {
    joins_.push(*connection, task);
    closed_ ? joins_.run_all() : run_joins();
  });
}

// Whatever a connection sends after its join must wait for that join.
template <class Task>
void GameHost::after_join(const Connection& connection, Task task) {
  loop_->post([this, connection, task = std::move(task)] { joins_.after_join(*connection, task); });
}

void GameHost::receive(const Connection& connection, play::InputNumber number,
                       Result<play::Input> input, std::function<void()> taken) {
  after_join(connection, [=, this, input = std::move(input), taken = std::move(taken)] {
    if (sessions_) sessions_->receive(*connection, number, input, Steady::now());
    answer_soon();
    taken();
  });
}

void GameHost::end_of_inputs(const Connection& connection) {
  after_join(connection, [this, connection] {
    if (sessions_) sessions_->end_of_inputs(*connection);
  });
}

void GameHost::leave(const Connection& connection) {
  after_join(connection, [this, connection] {
    if (sessions_) sessions_->leave(*connection);
  });
}

void GameHost::run_joins() {
  if (const auto again = joins_.run(Steady::now()))
    loop_->set_timer(*again, [this] { run_joins(); });
}

void GameHost::admit(const Connection& connection, const play::Credentials& credentials) {
  if (closed_) return connection->close(closed_);
  if (!game_of(world().view().settings()).play.enabled)
    return connection->close(play::play_is_off());
  loop_->catch_up();
  const auto start = usage::cpu_time();
  sessions().join(connection, credentials, loop_->store_error(), Steady::now());
  connection->charge(usage::cpu_time() - start);
  loop_->publish();  // the clock's pace may depend on who is there
  commit_play();
  answer_soon();
}

// It answers after the inputs that are already waiting, all at once.
void GameHost::answer_soon() {
  if (!sessions_ || !sessions_->has_prompt_work() || std::exchange(is_answering_, true)) return;
  loop_->post([this] {
    is_answering_ = false;
    sessions_->serve_promptly(loop_->store_error(), loop_->pace(), Steady::now());
    commit_play();
    answer_soon();
  });
}

// Players who have only walked are left for save().
void GameHost::commit_play() {
  const auto waiter = sessions_ ? sessions_->take_waiter() : nullptr;
  if (!waiter && !simulation_->has_changes()) return;
  loop_->commit([this, waiter](const storage::Committer::Error& error) {
    if (!waiter) return;
    loop_->post([this, waiter, error] {
      waiter(error);
      answer_soon();
    });
  });
}

void GameHost::tick(Steady::time_point now) {
  if (sessions_) sessions_->play(loop_->store_error(), now);
  commit_play();
  if (game::Game* built = game_if_built()) keep_house(*built, now);
}

void GameHost::keep_house(game::Game& game, Steady::time_point now) {
  if (now - last_checkpoint_ >= kCheckpointInterval && !loop_->store_error()) {
    last_checkpoint_ = now;
    game.checkpoint(std::max(kMinCheckpoint, game.settlements().size() / kCheckpointShares));
  }
  if (now - last_eviction_ >= kEvictionInterval) {
    last_eviction_ = now;
    game.land().forget_unused();
  }
}

void GameHost::report(Steady::time_point now) {
  if (sessions_) sessions_->report(loop_->pace(), now);
  answer_soon();
}

void GameHost::save(bool is_last) {
  game::Game* built = game_if_built();
  if (built == nullptr) return;
  if (is_last) built->checkpoint(kMaxSavedAtStop);
  built->save_present();
}

// Every founding is followed by this, before anyone is told of it.
game::Changes GameHost::take_changes() {
  if (const game::Game* built = game_if_built()) settlement_count_ = built->settlements().size();
  return simulation_->take_changes();
}

void GameHost::close(const Refusal& why) {
  closed_ = why;
  joins_.run_all();
  if (sessions_) sessions_->dismiss_all(why);
}

}  // namespace almanac::host
