// A relay's calls to the world's server. Any thread may call it; each call blocks for the reply.
#pragma once

#include <future>
#include <map>
#include <mutex>
#include <semaphore>

#include <functional>
#include "almanac/v1/relay.pb.h"
#include "server/net/nats/nats_bus.hpp"
#include "shared/base/refusal/refusal.hpp"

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
  // A slow call is waited for as long as is_live() says that the server is still there.
  Upstream(net::NatsBus& bus, std::function<bool()> is_live);

  // Does not wait.
  void tell(const std::string& world_id, v1::RelayInterest interest);

  // A call that the relay makes for itself, to fetch zones or events.
  Result<std::string> sync(const std::string& world_id, v1::RelayCall call);

  // A call on a client's behalf. Identical calls with the same `cache_version` share one request,
  // so the server's work does not grow with the number of clients.
  Result<std::string> query(const std::string& world_id, const std::string& cache_version,
                            v1::RelayCall call);

 private:
  static constexpr int kSlowCallsAtOnce = 32;

  Result<std::string> ask(const std::string& subject, v1::RelayCall call);
  void on_reply(const std::string& bytes);

  net::NatsBus& bus_;
  const std::string inbox_;
  const std::function<bool()> is_live_;
  std::counting_semaphore<kSlowCallsAtOnce> slow_slots_{kSlowCallsAtOnce};

  std::mutex mutex_;
  std::int64_t last_id_ = 0;
  std::map<std::int64_t, std::promise<v1::RelayReply>> waiting_;
  std::string cache_version_;
  std::map<std::string, std::shared_future<Result<std::string>>> answers_;  // by the call's bytes
  std::size_t answer_bytes_ = 0;

  const net::Subscription replies_;
};

}  // namespace almanac::relay
