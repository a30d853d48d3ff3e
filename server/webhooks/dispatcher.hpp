// Delivers the event log to webhooks, in order and at least once. One thread has all their
// transfers, and waits for none. Any thread may call it.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <thread>

#include "server/webhooks/webhook.hpp"
#include "shared/sky/queries/event_log.hpp"

namespace almanac::webhooks {

struct Status {
  std::string name;
  Format format = Format::kJson;
  std::set<sky::EventKind> kinds;
  std::int64_t lag = 0;    // events of the log that it has yet to pass, wanted or not
  std::string last_error;  // empty once a message has arrived
  std::chrono::milliseconds retry_in{0};
  std::int64_t failures = 0;  // since the server started
};

class Dispatcher {
 public:
  // Throws if the folder's file of webhooks is damaged.
  Dispatcher(const std::filesystem::path& folder, const sky::EventLog& log, std::string world_id);
  ~Dispatcher();

  // It starts with the next event. Returns its secret, if it has one.
  Result<std::string> add(Webhook webhook);

  // These return the name as it was spelt.
  Result<std::string> remove(std::string_view name);

  // Sends a message at once, and waits for the answer. If that is good, any backoff ends.
  struct Tested {
    std::string name;
    std::string error;
  };
  Result<Tested> test(std::string_view name);

  std::vector<Status> list() const;

  // Call when the log may have grown.
  void wake();

 private:
  struct Receiver;
  class Transfers;
  using Receivers = std::vector<std::shared_ptr<Receiver>>;

  // The mutex is held for these.
  Result<std::shared_ptr<Receiver>> find(std::string_view name) const;
  Result<void> save(const Receivers& receivers);
  std::chrono::milliseconds start_due();
  void save_cursors(std::int64_t least_drift);

  void run(const std::stop_token& stop);

  const std::filesystem::path file_;
  const sky::EventLog& log_;
  const std::string world_id_;
  const std::unique_ptr<Transfers> transfers_;
  mutable std::mutex mutex_;
  std::mutex testing_;
  Receivers receivers_;
  bool can_save_ = true;
  std::atomic<EventSequence> woken_for_{};
  std::jthread thread_;
};

}  // namespace almanac::webhooks
