// The state of one connected player. Owned by the world's thread.
#pragma once

#include <chrono>
#include <deque>
#include <memory>

#include "server/sim/play/rest.hpp"
#include "server/sim/play/settlement_feed.hpp"
#include "server/sim/play/visibility_tracker.hpp"

namespace almanac::play {

using Steady = std::chrono::steady_clock;

// The connection to one player's client. No method blocks.
class PlayerConnection {
 public:
  virtual ~PlayerConnection() = default;

  // False while an update is being sent. Changes made meanwhile go into the next update.
  virtual bool is_ready() const = 0;
  virtual void send(Update update) = 0;

  // Without a refusal, the stream ends with an OK status.
  virtual void close(const std::optional<Refusal>& refusal) = 0;

  // Counts work on the world's thread against the client's rate limit.
  virtual void charge(std::chrono::nanoseconds /*cpu_time*/) {}
};

struct Session {
  std::shared_ptr<PlayerConnection> connection;
  world::Player* player = nullptr;

  std::deque<Input> queue;
  InputNumber last_received{};
  InputNumber applied{};
  Steady::time_point free_at;                  // when the next input may be applied
  Steady::time_point active_at;                // when the last input was applied
  Steady::time_point quiet_until;              // chat rate limit; each message adds to it
  Steady::time_point flood_allowance_full_at;  // flood limit; each rejected input adds to it
  std::optional<Resting> rest;
  bool is_leaving = false;  // close once the queued inputs are answered

  // Earshot depends on the weather, and every line of chat asks for it.
  int earshot = 0;
  std::tuple<TilePos, world::SkyVersion> earshot_for{{-1, -1}, {}};

  // While set, no update is sent, so the client learns of a change only after its commit.
  bool awaits_commit = false;
  std::optional<Outcome> unsaved;

  // Queued for the next update.
  std::vector<Outcome> outcomes;
  bool wants_sky = false;
  std::deque<Remark> remarks;

  // What the client has already been sent.
  VisibilityTracker visibility;
  SettlementFeed settlement_feed;
  Update last;
  std::optional<sky::Sky> last_sky;
  std::tuple<sky::Pace, Epoch, RevisionId> last_clock;
  Steady::time_point sky_sent_at;

  void tell(Remark remark) {
    constexpr std::size_t kMaxUnsent = 100;
    remarks.push_back(std::move(remark));
    if (remarks.size() > kMaxUnsent) remarks.pop_front();
  }
};

}  // namespace almanac::play
