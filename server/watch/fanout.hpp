// Decides who is sent which frame, and when. A frame is encoded once for a zone, and a watcher
// holds at most one that it has not been sent, so a slow one skips to the newest and costs nothing.
// It is handed its time, and belongs to the streams' thread.
#pragma once

#include <atomic>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "server/watch/outlet.hpp"
#include "server/watch/source.hpp"

namespace almanac::watch {

class Fanout {
 public:
  explicit Fanout(const Source& source) : source_(source) {}

  // With no place, the outlet watches all zones. It is sent its first frame at once, or closed.
  void join(Outlet& outlet, std::optional<sky::Place> place, std::chrono::milliseconds heartbeat,
            Steady::time_point now);
  void leave(Outlet& outlet);
  void on_writable(Outlet& outlet);

  // Sends what is due, and says when to call again if the source stays quiet.
  Steady::time_point pump(Steady::time_point now);

  // Frames that a slow reader has missed. Any thread may ask.
  std::int64_t skipped() const { return skipped_; }

 private:
  struct Encoded {
    Stamp stamp;
    std::string mark;
    Payload payload;
  };

  struct Watcher;

  // The watchers of one zone that want the same heartbeat.
  struct Channel {
    std::vector<Watcher*> watchers;
    std::string mark;             // of the frame that they all have; empty if they differ
    std::string checked_version;  // of the scene in which that was last compared
    Steady::time_point last_sent;
  };
  using Channels = std::map<std::pair<sky::ZoneId, std::chrono::milliseconds>, Channel>;

  struct Watcher {
    Outlet* outlet = nullptr;
    std::optional<sky::Place> place;
    Channels::iterator channel;
    std::size_t index = 0;  // in its channel
    Stamp latest;           // of the frame that it was last offered
  };

  void refresh_scene(Steady::time_point now);
  void relocate(Steady::time_point now);
  void seat(Watcher& watcher, const sky::ZoneId& zone, std::chrono::milliseconds heartbeat,
            Steady::time_point now);
  void unseat(Watcher& watcher);
  std::shared_ptr<Encoded> frame_of(const sky::ZoneId& zone);
  void offer(Watcher& watcher, const std::shared_ptr<Encoded>& frame);

  const Source& source_;
  std::shared_ptr<const Scene> scene_;
  std::unordered_map<sky::ZoneId, std::shared_ptr<Encoded>> frames_;  // of scene_
  Channels channels_;
  std::unordered_map<Outlet*, Watcher> watchers_;
  std::unordered_map<Outlet*, std::shared_ptr<Encoded>> unsent_;  // apart, since few have one
  std::atomic<std::int64_t> skipped_ = 0;
};

}  // namespace almanac::watch
