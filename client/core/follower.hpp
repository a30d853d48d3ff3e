// Keeps one stream open on a thread of its own. A channel reconnects by itself, but a stream does
// not; and a stream whose server has vanished just goes quiet.
#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "shared/wire/channel.hpp"

namespace almanac::client {

class Follower {
 public:
  // Opens the stream and reads it to its end, calling heard() at each message.
  using Read =
      std::function<grpc::Status(grpc::ClientContext&, const std::function<void()>& heard)>;

  // Both functions run on the follower's thread. Silence for longer than `patience` counts as a
  // loss.
  Follower(Read read, std::function<void(const wire::Failure&)> on_lost,
           std::chrono::milliseconds patience);
  ~Follower();

  // Opens the stream again at once, with no loss reported: for when its request has changed.
  void reopen();

  // The owner calls this about once a second.
  void check_silence();

 private:
  enum class Interruption { kNone, kSilence, kReopen, kStop };

  void run();
  void interrupt(Interruption why);

  const Read read_;
  const std::function<void(const wire::Failure&)> on_lost_;
  const std::chrono::milliseconds patience_;

  std::mutex mutex_;
  std::condition_variable wake_;
  grpc::ClientContext* open_ = nullptr;
  std::chrono::steady_clock::time_point last_heard_;
  Interruption interruption_ = Interruption::kNone;
  std::thread thread_;
};

// A failure in a few words for a player: "connection refused".
std::string describe(const wire::Failure& failure);

}  // namespace almanac::client
