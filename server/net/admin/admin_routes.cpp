#include "server/net/admin/admin_routes.hpp"

#include <semaphore>

namespace almanac::net::gateway {
namespace {

// A worker thread reads the copy, and waits for each part to be sent before it reads the next.
class BackupStream final : public RpcStream {
 public:
  BackupStream(api::AdminApi& admin, http::Server& server, WorkerPool& workers)
      : admin_(admin), server_(server), workers_(workers) {}

 private:
  Result<void> admit(const StreamCall& call) override {
    token_ = call.bearer;
    return admin_.check({token_}, api::kUnscoped);
  }

  void on_request(const Input& input) override {
    v1::BackupRequest request;
    if (const auto decoded = decode(input, request); !decoded) return end(decoded.error());
    if (std::exchange(has_begun_copy_, true)) return;
    const auto conclude = [this, held = shared_from_this()](const std::optional<Refusal>& why) {
      server_.post([this, held, why] { end(why); });
    };
    const auto copy = [this, conclude, request] {
      if (is_gone_) return;
      const auto sent =
          admin_.backup({token_}, request, std::bind_front(&BackupStream::send, this));
      conclude(sent ? std::nullopt : std::optional(sent.error()));
    };
    workers_.submit({}, {copy, conclude});
  }

  bool send(const v1::BackupResponse& part) {
    server_.post([this, held = shared_from_this(), frame = http::share(frame_of(framing(), part))] {
      send_frame(frame);
      is_sending_ = is_congested();
      if (!is_sending_) may_go_on_.release();
    });
    may_go_on_.acquire();
    return !is_gone_;
  }

  void on_writable() override {
    if (std::exchange(is_sending_, false)) may_go_on_.release();
  }

  void on_ended() override {
    is_gone_ = true;
    may_go_on_.release();
  }

  api::AdminApi& admin_;
  http::Server& server_;
  WorkerPool& workers_;
  std::string token_;
  std::counting_semaphore<> may_go_on_{0};
  bool has_begun_copy_ = false;
  bool is_sending_ = false;
  std::atomic<bool> is_gone_ = false;
};

// A caller with no right to call is told that, and takes no thread.
template <class Request, class Answer>
Route admin_route(const api::AdminApi& admin, WorkerPool& workers, bool only_reads,
                  std::optional<api::Scope> scope, Answer answer) {
  const auto submit = [&admin, &workers, scope](const UnaryCall& call, WorkerPool::Job job) {
    const auto known = std::is_same_v<Request, v1::SignInRequest>
                           ? Result<void>()
                           : admin.check({call.bearer}, scope);
    known ? workers.submit(call.client.flow(), std::move(job)) : job.refuse(known.error());
  };
  return {method_of<Request>(), only_reads, submit, [answer](const UnaryCall& call) {
            return call.answer_with<Request>([&](const Request& request) {
              return answer(api::Caller{call.bearer, call.is_cancelled}, request);
            });
          }};
}

template <class Reply>
WorkerPool& workers_for(std::string_view handler, AdminWorkers& workers) {
  if (api::only_reads(handler)) return workers.queries;
  return api::may_wait<Reply>(handler) ? workers.changes : workers.urgent;
}

}  // namespace

Routes admin_routes(api::AdminApi& admin, const api::WorldSource& source, http::Server& server,
                    AdminWorkers& workers) {
  Routes routes;
  const auto call = [&admin](const api::Caller& caller, const auto& request) {
    return admin.call(caller, request);
  };
#define ALMANAC_ROUTE(Name, handler, scope)                                                     \
  routes.push_back(                                                                             \
      admin_route<v1::Name##Request>(admin, workers_for<v1::Name##Response>(#handler, workers), \
                                     api::only_reads(#handler), api::scope, call));
  ALMANAC_ADMIN_CALLS(ALMANAC_ROUTE)
#undef ALMANAC_ROUTE
  routes.push_back({.method = method_of<v1::BackupRequest>(), .open = [&](const StreamCall&) {
                      return std::make_shared<BackupStream>(admin, server, workers.backups);
                    }});
  const auto ask = [&source](const api::Caller& /*caller*/, const auto& request) {
    return source.answer(request);
  };
#define ALMANAC_ROUTE(Name) \
  routes.push_back(         \
      admin_route<v1::Name##Request>(admin, workers.queries, true, api::Scope::kRead, ask));
  ALMANAC_WORLD_CALLS(ALMANAC_ROUTE)
#undef ALMANAC_ROUTE
  return routes;
}

}  // namespace almanac::net::gateway
