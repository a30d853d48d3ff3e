#include "server/net/gateway/admin_routes.hpp"

#include <semaphore>

namespace almanac::net::gateway {
namespace {

// A worker thread reads the copy, and waits for each part to be sent before it reads the next.
class BackupStream final : public RpcStream {
 public:
  BackupStream(api::AdminApi& admin, Gateway& gateway) : admin_(admin), gateway_(gateway) {}

 private:
  Result<void> admit(const StreamCall& call) override {
    token_ = call.bearer;
    return admin_.check({token_});
  }

  void on_request(const Input& input) override {
    v1::BackupRequest request;
    if (const auto decoded = decode(input, request); !decoded) return end(decoded.error());
    gateway_.workers().run([this, held = shared_from_this(), request] {
      const auto sent =
          admin_.backup({token_}, request, std::bind_front(&BackupStream::send, this));
      gateway_.server().post(
          [this, held, sent] { end(sent ? std::nullopt : std::optional(sent.error())); });
    });
  }

  bool send(const v1::BackupResponse& part) {
    gateway_.server().post(
        [this, held = shared_from_this(), frame = http::share(frame_of(framing(), part))] {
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
  Gateway& gateway_;
  std::string token_;
  std::counting_semaphore<> may_go_on_{0};
  bool is_sending_ = false;
  std::atomic<bool> is_gone_ = false;
};

template <class Request>
Route admin_route(api::AdminApi& admin, bool only_reads) {
  const auto answer = [&admin](const UnaryCall& call) -> Result<std::string> {
    const api::Caller caller{call.bearer, call.is_cancelled};
    // A caller with no right to call is told that, and not what is wrong with the request.
    if constexpr (!std::is_same_v<Request, v1::SignInRequest>) {
      if (const auto known = admin.check(caller); !known) return pass_on(known);
    }
    return call.answer_with<Request>(
        [&](const Request& request) { return admin.call(caller, request); });
  };
  return {method_of<Request>(), only_reads, answer};
}

template <class Request>
Route world_route(const api::AdminApi& admin, const api::Source& source) {
  return {method_of<Request>(), true, [&](const UnaryCall& call) {
            return admin.check({call.bearer}).and_then([&] {
              return call.answer_with<Request>(
                  [&](const Request& request) { return source.answer(request); });
            });
          }};
}

}  // namespace

Routes admin_routes(api::AdminApi& admin, const api::Source& source, Gateway& gateway) {
  Routes routes;
#define ALMANAC_ROUTE(Name, handler) \
  routes.push_back(admin_route<v1::Name##Request>(admin, api::only_reads(#handler)));
  ALMANAC_ADMIN_CALLS(ALMANAC_ROUTE)
#undef ALMANAC_ROUTE
  routes.push_back({.method = method_of<v1::BackupRequest>(), .open = [&](const StreamCall&) {
                      return std::make_shared<BackupStream>(admin, gateway);
                    }});
#define ALMANAC_ROUTE(Name) routes.push_back(world_route<v1::Name##Request>(admin, source));
  ALMANAC_WORLD_CALLS(ALMANAC_ROUTE)
#undef ALMANAC_ROUTE
  return routes;
}

}  // namespace almanac::net::gateway
