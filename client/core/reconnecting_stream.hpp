// Keeps one gRPC stream open, on a thread of its own. A gRPC channel reconnects by itself but a
// stream does not, and a stream whose server has vanished goes silent without an error.
#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "shared/wire/channel.hpp"

namespace almanac::client {

class ReconnectingStream {
 public:
  // Opens the stream and reads it to its end, calling heard() at each message.
  using Read =
      std::function<grpc::Status(grpc::ClientContext&, const std::function<void()>& heard)>;

  // `read` and `on_lost` run on this object's thread. Silence for longer than `timeout` counts as a
  // lost connection.
  ReconnectingStream(Read read, std::function<void(const wire::Failure&)> on_lost,
                     std::chrono::milliseconds timeout);
  ~ReconnectingStream();

  // Reopens the stream at once, without calling on_lost. Use it when the request has changed.
  void reopen();

  // Cancels a stream that has been silent past the timeout. The owner calls this about once a
  // second.
  void check_silence();

 private:
  enum class Interruption { kNone, kSilence, kReopen, kStop };

  void run();
  void interrupt(Interruption why);

  const Read read_;
  const std::function<void(const wire::Failure&)> on_lost_;
  const std::chrono::milliseconds timeout_;

  std::mutex mutex_;
  std::condition_variable wake_;
  grpc::ClientContext* open_ = nullptr;
  std::chrono::steady_clock::time_point last_heard_;
  Interruption interruption_ = Interruption::kNone;
  std::thread thread_;
};

// A failure in a few words for a player: "nothing is listening there".
std::string describe(const wire::Failure& failure);

}  // namespace almanac::client
