// Runs the game on the world's thread: players' joins and inputs in, their updates out.
#pragma once

#include <atomic>
#include <memory>
#include <optional>

#include "server/engine/delegate.hpp"
#include "server/host/join_queue.hpp"
#include "server/sim/game/play/session_manager.hpp"
#include "server/sim/game/state/simulation.hpp"

namespace almanac::host {

using Connection = std::shared_ptr<play::PlayerConnection>;

class GameHost final : public engine::Delegate {
 public:
  explicit GameHost(std::unique_ptr<game::Simulation> simulation)
      : simulation_(std::move(simulation)) {}

  // Any thread may call these, once an engine has this as its delegate. `taken` runs on the world's
  // thread when the message has been handled.
  void join(const Connection& connection, play::Credentials credentials,
            std::function<void()> taken);
  void receive(const Connection& connection, play::InputNumber number, Result<play::Input> input,
               std::function<void()> taken);
  void end_of_inputs(const Connection& connection);
  void leave(const Connection& connection);
  void prepare_game() const { simulation_->prepare_game(); }
  std::size_t settlement_count() const { return settlement_count_; }

  // These are for the world's thread. The last two build the game if there is none.
  game::Game* game_if_built() { return simulation_->game_if_built(); }
  game::Game& game() { return simulation_->game(); }
  play::SessionManager& sessions();

  world::World& world() override { return simulation_->world(); }
  void save(bool is_last) override;

 private:
  void attach(engine::EventLoop& loop) override { loop_ = &loop; }
  game::Changes take_changes() override;
  void tick(engine::Steady::time_point now) override;
  void report(engine::Steady::time_point now) override;
  void close(const Refusal& why) override;

  template <class Task>
  void after_join(const Connection& connection, Task task);
  void run_joins();
  void admit(const Connection& connection, const play::Credentials& credentials);
  void answer_soon();
  void commit_play();
  void keep_house(game::Game& game, engine::Steady::time_point now);

  const std::unique_ptr<game::Simulation> simulation_;
  engine::EventLoop* loop_ = nullptr;
  std::optional<play::SessionManager> sessions_;
  JoinQueue joins_;
  std::optional<Refusal> closed_;
  bool is_answering_ = false;
  engine::Steady::time_point last_checkpoint_ = engine::Steady::now();
  engine::Steady::time_point last_eviction_ = engine::Steady::now();
  std::atomic<std::size_t> settlement_count_ = 0;
};

}  // namespace almanac::host
