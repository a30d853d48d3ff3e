// Runs the unary calls of the players' ports, so that no client can keep others or
// the world's thread waiting. Calls that are always cheap have threads of their own, and so do
// samples, which can take seconds. The rest share a few threads of low priority, and those of
// costly clients wait longest. Any thread may call it.
#pragma once

#include "almanac/v1/world_service.pb.h"
#include "server/net/listener/admission_control.hpp"
#include "server/net/listener/reply_budget.hpp"
#include "server/net/listener/worker_pool.hpp"

namespace almanac::net {

class CallScheduler {
 public:
  enum class Lane : std::uint8_t { kQuick, kBulk, kSamples };

  template <class Request>
  static constexpr Lane kLaneOf =
      std::is_same_v<Request, v1::GetSkyRequest> || std::is_same_v<Request, v1::GetWorldRequest>
          ? Lane::kQuick
      : std::is_same_v<Request, v1::SampleSkyRequest> ? Lane::kSamples
                                                      : Lane::kBulk;

  explicit CallScheduler(AdmissionControl& admission);

  // Checks the secret and the client's limits first, and charges it for the call's processor time.
  void submit(Lane lane, const ClientAddress& client, std::string_view secret, WorkerPool::Job job);

  // As WorkerPool::close().
  void close();

 private:
  AdmissionControl& admission_;
  WorkerPool quick_;
  WorkerPool bulk_;
  WorkerPool samples_;
};

// What the players' gRPC and HTTP ports share.
struct Limiters {
  AdmissionControl& admission;
  CallScheduler& calls;
  ReplyBudget& replies;
};

}  // namespace almanac::net
