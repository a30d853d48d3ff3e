// A relay's calls to the world's server, for what it has missed. Each blocks for its reply, and one
// thread may call at a time.
#pragma once

#include <condition_variable>
#include <mutex>
#include <optional>

#include "almanac/v1/relay.pb.h"
#include "server/net/nats/nats_bus.hpp"
#include "shared/base/refusal/refusal.hpp"
#include "shared/base/types/ids.hpp"
#include "shared/sky/zones/picture.hpp"

namespace almanac::relay {

class Upstream {
 public:
  explicit Upstream(net::NatsBus& bus);

  Result<v1::RelayUpdate> whole_update(const std::string& world_id);
  Result<std::string> picture(const std::string& world_id, sky::PictureHash hash);
  Result<v1::WatchEventsResponse> events_after(const std::string& world_id, EventSequence cursor);

 private:
  template <class Response>
  Result<Response> ask(const std::string& world_id, v1::RelayCall call,
                       std::chrono::seconds timeout);
  void on_reply(const std::string& bytes);

  net::NatsBus& bus_;
  const std::string inbox_;
  std::mutex mutex_;
  std::condition_variable replied_;
  std::int64_t last_id_ = 0;
  std::optional<v1::RelayReply> reply_;  // to the call with that id
  const net::Subscription replies_;
};

}  // namespace almanac::relay
