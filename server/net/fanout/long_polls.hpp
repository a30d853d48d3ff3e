// ListEvents calls that wait for an event. They wait on one thread of this class's, so none holds
// a worker. Any thread may call it.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "server/api/world/world_source.hpp"
#include "server/net/fanout/stream_sink.hpp"

namespace almanac::net {

class LongPolls {
 public:
  // Says whether a call may go on waiting. It owns whatever counts the call against a limit.
  using Guard = std::function<Result<void>()>;
  using Done = std::function<void(const Result<api::EventsReply>&)>;

  explicit LongPolls(const api::WorldSource& source) : source_(source) {}
  ~LongPolls() { close({}); }

  // Calls done() once, now or from another thread. admit() is called first if it has to wait.
  void answer(api::EventsRequest request, const std::function<Result<Guard>()>& admit, Done done);

  // Call when the source has changed.
  void wake();

  // Refuses the calls that are waiting, and all later ones that would.
  void close(const Refusal& why);

 private:
  struct Poll {
    api::EventsRequest request;  // its after_sequence is the cursor
    Steady::time_point deadline;
    Guard guard;
    Done done;
  };

  void run();
  bool settle(Poll& poll, EventSequence latest, Steady::time_point now) const;

  const api::WorldSource& source_;
  std::mutex mutex_;
  std::condition_variable has_news_;
  std::vector<Poll> arrived_;
  EventSequence seen_{};
  std::optional<Refusal> closed_;
  std::thread thread_{[this] { run(); }};
};

}  // namespace almanac::net
