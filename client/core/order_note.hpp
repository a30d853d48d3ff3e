// The answer to the player's last order, for a settlement's screen to show while it still holds.
#pragma once

#include "client/core/client_game.hpp"

namespace almanac::client {

class OrderNote {
 public:
  void give(ClientGame& game, play::Input order) {
    game.act(std::move(order));
    is_waiting_ = true;
    answer_.reset();
  }

  void forget() { *this = {}; }

  // Nothing once it is old, or the queue has moved on from what it describes.
  const std::optional<play::Outcome>& current(const ClientGame& game, Steady::time_point now) {
    constexpr std::chrono::seconds kLifetime{8};
    const auto& home = game.around().settlement;
    const auto queue = home ? home->queue : std::vector<play::BuildOrder>();
    if (is_waiting_ && !game.is_busy()) {
      is_waiting_ = false;
      answer_ = game.last_outcome();
      answered_at_ = now;
      queue_ = queue;
    }
    if (now - answered_at_ > kLifetime || queue != queue_) answer_.reset();
    return answer_;
  }

 private:
  bool is_waiting_ = false;
  std::optional<play::Outcome> answer_;
  Steady::time_point answered_at_;
  std::vector<play::BuildOrder> queue_;
};

}  // namespace almanac::client
