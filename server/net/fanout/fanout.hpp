// Decides which watcher is sent which frame, and when. A frame is encoded once per frame key. Each
// watcher has at most one unsent frame, so a slow watcher skips to the newest and builds no
// backlog. The caller passes in the time. Used only on the streams' thread.
#pragma once

#include <atomic>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "server/api/world/world_source.hpp"
#include "server/net/fanout/stream_sink.hpp"
#include "server/net/fanout/watched_zones.hpp"
#include "shared/base/usage/duty_cycle.hpp"

namespace almanac::net {

class Fanout {
 public:
  Fanout(const api::WorldSource& source, WatchedZones& watched)
      : source_(source), watched_(watched) {}

  // With no place, the sink watches all zones. It is sent its first frame, or is closed with a
  // refusal. The first frame of a place may be costly, and so may have to wait its turn.
  void join(StreamSink& sink, std::optional<sky::Place> place, std::chrono::milliseconds heartbeat,
            Steady::time_point now);

  // Changes the place of a sink that has joined with one. Returns when pump() must next be called.
  Steady::time_point move(StreamSink& sink, sky::Place place, Steady::time_point now);
  void leave(StreamSink& sink);
  void on_writable(StreamSink& sink);

  // Sends what is due. Returns when to call again if the source does not change before then.
  Steady::time_point pump(Steady::time_point now);

  // Builds some of the frames that are waiting their turn. Call it at next_first_frames().
  void send_first_frames(Steady::time_point now);
  Steady::time_point next_first_frames() const {
    return first_frames_.empty() ? Steady::time_point::max() : duty_.rested_at();
  }

  // The total number of frames that slow readers have missed. Safe on any thread.
  std::int64_t skipped() const { return skipped_; }

 private:
  struct Encoded {
    api::Stamp stamp;
    std::string mark;
    Payload payload;
  };

  struct Watcher;

  // The watchers of one frame key that want the same heartbeat.
  struct Channel {
    std::vector<Watcher*> watchers;
    std::string mark;             // of the frame that they all have; empty if they differ
    std::string checked_version;  // of the frame set that `mark` was last compared with
    Steady::time_point last_sent;
    bool is_new = false;  // its first frame is waiting its turn
  };
  using ChannelKey = std::pair<api::FrameKey, std::chrono::milliseconds>;
  using Channels = std::map<ChannelKey, Channel>;

  struct Watcher {
    StreamSink* sink = nullptr;
    std::optional<sky::Place> place;
    Channels::iterator channel;
    std::size_t index = 0;   // in its channel
    api::Stamp latest;       // of the frame that it was last offered
    bool is_queued = false;  // in first_frames_
  };

  // A sink that has moved lately, and the place that it has asked for since.
  struct Move {
    Steady::time_point next_allowed;
    std::optional<sky::Place> waiting;
  };

  Result<api::FrameKey> settle(std::optional<sky::Place>& place);
  void change_place(Watcher& watcher, std::optional<sky::Place> place, Steady::time_point now);
  Steady::time_point pump_moves(Steady::time_point now);
  static Steady::time_point due_at(const Channels::value_type& channel, const std::string& version);
  void send(Channels::value_type& keyed, const std::string& version, Steady::time_point now);
  void refresh_frame_set(Steady::time_point now);
  void relocate(Steady::time_point now);
  void subscribe(Watcher& watcher, const api::FrameKey& frame_key,
                 std::chrono::milliseconds heartbeat, Steady::time_point now);
  void enlist(Watcher& watcher, const ChannelKey& key, const std::shared_ptr<Encoded>& frame,
              Steady::time_point now);
  void send_first_frame(Channels::value_type& keyed, Steady::time_point now);
  void unsubscribe(Watcher& watcher);
  std::shared_ptr<Encoded> frame_of(const api::FrameKey& frame_key);
  void offer(Watcher& watcher, const std::shared_ptr<Encoded>& frame);

  const api::WorldSource& source_;
  WatchedZones& watched_;
  std::shared_ptr<const api::FrameSet> frame_set_;
  // From frame_set_.
  std::unordered_map<api::FrameKey, std::shared_ptr<Encoded>, api::FrameKey::Hash> frames_;
  Channels channels_;
  usage::FairQueue<StreamSink*> first_frames_;  // may have sinks that have left
  usage::DutyCycle duty_;

  std::unordered_map<StreamSink*, Move> moves_;
  std::unordered_map<StreamSink*, Watcher> watchers_;
  std::unordered_map<StreamSink*, std::shared_ptr<Encoded>> unsent_;  // few watchers have one
  std::atomic<std::int64_t> skipped_ = 0;
};

}  // namespace almanac::net
