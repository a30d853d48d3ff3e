// A relay's calls to the world's server. Any thread may call it, and waits for the reply.
#pragma once

#include <future>
#include <map>
#include <mutex>
#include <semaphore>

#include "almanac/v1/relay.pb.h"
#include "server/bus/bus.hpp"
#include "shared/refusal/refusal.hpp"

namespace almanac::relay {

template <class Response>
Result<Response> parse(const Result<std::string>& bytes) {
  if (!bytes) return pass_on(bytes);
  Response response;
  if (response.ParseFromString(*bytes)) return response;
  return refuse(Reason::kStale, "the world's server sent a reply that this relay cannot read");
}

class Upstream {
 public:
  explicit Upstream(bus::Bus& bus);

  // For the relay itself.
  Result<std::string> sync(const std::string& world_id, v1::RelayCall call);

  // For a client. Those who ask the same within one `era` share one call, so that the server's work
  // does not grow with them.
  Result<std::string> query(const std::string& world_id, const std::string& era,
                            v1::RelayCall call);

 private:
  static constexpr int kQueriesAtOnce = 8;

  Result<std::string> ask(const std::string& subject, v1::RelayCall call);
  void on_reply(const std::string& bytes);

  bus::Bus& bus_;
  const std::string inbox_;
  std::counting_semaphore<kQueriesAtOnce> turns_{kQueriesAtOnce};

  std::mutex mutex_;
  std::int64_t last_id_ = 0;
  std::map<std::int64_t, std::promise<v1::RelayReply>> waiting_;
  std::string era_;
  std::map<std::string, std::shared_future<Result<std::string>>> answers_;  // by the call's bytes
  std::size_t answer_bytes_ = 0;

  const bus::Subscription replies_;
};

}  // namespace almanac::relay
