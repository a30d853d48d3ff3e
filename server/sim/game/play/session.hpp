// The state of one connected player. Owned by the world's thread.
#pragma once

#include <chrono>
#include <deque>
#include <map>
#include <memory>

#include "server/sim/game/play/allowance.hpp"
#include "server/sim/game/play/neighbours.hpp"
#include "server/sim/game/play/rest.hpp"
#include "server/sim/game/play/settlement_feed.hpp"
#include "server/sim/game/play/visibility_tracker.hpp"

namespace almanac::play {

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

inline constexpr int kMaxFlood = 100;

struct Session {
  std::shared_ptr<PlayerConnection> connection;
  game::Player* player = nullptr;

  std::deque<Input> queue;
  InputNumber last_received{};
  InputNumber applied{};
  Steady::time_point free_at;                   // when the next input may be applied
  Steady::time_point active_at;                 // when the last input was applied
  Allowance lines{5, std::chrono::seconds(2)};  // of chat
  Allowance rejections{kMaxFlood,
                       std::chrono::milliseconds(100)};  // past it, the client is cut off
  GameTime stopped_at;  // when a warning last kept the player from resting
  std::optional<Resting> rest;
  bool is_leaving = false;  // close once the queued inputs are answered

  // Earshot depends on the weather, and every line of chat asks for it.
  int earshot = 0;
  std::tuple<TilePos, world::SkyVersion> earshot_for{{-1, -1}, {}};

  // While there are any, no update is sent, so the client learns of a change only after its commit.
  int awaited_commits = 0;
  std::optional<Outcome> unsaved;

  // Queued for the next update.
  std::vector<Outcome> outcomes;
  bool wants_sky = false;
  std::optional<TilePos> wants_sowings;
  std::deque<Remark> remarks;
  std::optional<Online> online;

  // What the client has already been sent.
  VisibilityTracker visibility;
  NeighbourTracker neighbours;
  int neighbour_reach = 0;
  SettlementFeed settlement_feed;
  Prospects prospects;

  Steady::time_point prospects_at;
  Steady::time_point looked_at;  // when an update was last considered
  Update last;
  std::optional<sky::Sky> last_sky;
  std::tuple<sky::Pace, Epoch, RevisionId> last_clock;
  Steady::time_point sky_sent_at;

  Rest rest_kind() const { return rest ? rest->kind : Rest::kAwake; }
  bool can_be_sent_to() const { return awaited_commits == 0 && connection->is_ready(); }

  void tell(Remark remark) {
    constexpr std::size_t kMaxUnsent = 100;
    remarks.push_back(std::move(remark));
    if (remarks.size() > kMaxUnsent) remarks.pop_front();
  }
};

using Sessions = std::map<const PlayerConnection*, Session>;

}  // namespace almanac::play
