// One player's time in the game. Owned by the world's thread.
#pragma once

#include <chrono>
#include <deque>
#include <memory>

#include "server/play/outlook.hpp"
#include "server/play/rest.hpp"
#include "server/play/steward.hpp"

namespace almanac::play {

using Steady = std::chrono::steady_clock;

// The way to one client. No member waits.
class Line {
 public:
  virtual ~Line() = default;

  // False while an update is on its way. What changes meanwhile goes into the next one.
  virtual bool is_ready() const = 0;
  virtual void send(Update update) = 0;

  // With no refusal, the stream ends well.
  virtual void close(const std::optional<Refusal>& refusal) = 0;
};

struct Session {
  std::shared_ptr<Line> line;
  world::Player* player = nullptr;

  std::deque<Input> queue;
  InputNumber last_received{};
  InputNumber applied{};
  Steady::time_point free_at;      // when the last action has taken its time
  Steady::time_point active_at;    // of the last input
  Steady::time_point quiet_until;  // moves on with each line spoken
  Steady::time_point calm_at;      // moves on with each input that came too fast
  std::optional<Resting> rest;
  bool is_leaving = false;  // once its inputs are answered

  // The client hears nothing until the change is on disk.
  bool awaits_commit = false;
  std::optional<Outcome> unsaved;

  // For the next update.
  std::vector<Outcome> outcomes;
  bool wants_sky = false;
  std::deque<Remark> remarks;

  // What the client has.
  Outlook outlook;
  Steward steward;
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
