// One client's stream, as the fan-out sees it. Used only on the streams' thread.
#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "shared/base/refusal/refusal.hpp"
#include "shared/base/usage/fair_queue.hpp"

namespace almanac::net {

using Steady = std::chrono::steady_clock;

inline constexpr std::chrono::milliseconds kMinFrameGap{100};
inline constexpr std::chrono::milliseconds kDefaultHeartbeat{10'000};

// A message that is encoded once and written to many.
struct Payload {
  std::string bytes;
  std::shared_ptr<void> wrapped;  // the transport's own form, made at the first write
};

class StreamSink {
 public:
  virtual ~StreamSink() = default;

  // A stream has one write in flight at a time.
  virtual bool is_busy() const = 0;
  virtual void write(Payload& payload) = 0;

  // Nothing more is written after this.
  virtual void close(const Refusal& refusal) = 0;

  // For work that has had to wait its turn. A refusal means that the client has had its share.
  virtual usage::Flow flow() const { return {}; }
  virtual Result<void> charge(std::chrono::nanoseconds /*cpu_time*/) { return {}; }
};

}  // namespace almanac::net
