#include "server/net/gateway/world_routes.hpp"

#include <array>

#include "shared/base/text/integer.hpp"
#include "shared/base/usage/cpu_time.hpp"

namespace almanac::net::gateway {
namespace {

// A payload in each framing that some watcher has needed.
using Frames = std::array<http::SharedBytes, kFramingCount>;

Result<std::optional<std::int64_t>> cursor_in(std::string_view last_event_id) {
  if (last_event_id.empty()) return std::nullopt;
  if (const auto cursor = text::parse_integer<std::int64_t>(last_event_id)) return cursor;
  return refuse(Reason::kBadArgument, "the Last-Event-ID {} is not a cursor",
                text::quote(last_event_id));
}

}  // namespace

template <class Request, class Reply>
class WorldRoutes::Watch final : public RpcStream, public StreamSink {
  static constexpr bool kFollows = std::is_same_v<Request, v1::FollowSkyRequest>;
  static constexpr bool kResumes = std::is_same_v<Request, v1::WatchEventsRequest>;
  static constexpr int kWatchers = kFollows || std::is_same_v<Request, v1::WatchSkyRequest> ? 1 : 0;

 public:
  Watch(WorldRoutes& world, ClientAddress client) : world_(world), client_(std::move(client)) {
    world_.watchers_ += kWatchers;
  }

  bool is_busy() const override { return is_congested(); }
  void close(const Refusal& refusal) override { end(refusal); }

  usage::Flow flow() const override { return client_.flow(); }

  Result<void> charge(std::chrono::nanoseconds cpu_time) override {
    world_.admission_.charge_for_work(client_, cpu_time, Steady::now());
    return world_.admission_.check_work(client_, Steady::now());
  }

  void write(Payload& payload) override {
    if (!payload.wrapped) payload.wrapped = std::make_shared<Frames>();
    auto& frame =
        (*static_cast<Frames*>(payload.wrapped.get()))[static_cast<std::size_t>(framing())];
    if (!frame) {
      std::optional<std::int64_t> id;
      if constexpr (kResumes) {
        if (Reply batch; batch.ParseFromString(payload.bytes)) id = batch.cursor();
      }
      frame = http::share(frame_of(framing(), *Reply::descriptor(), payload.bytes, id));
    }
    send_frame(frame);
  }

 private:
  Result<void> admit(const StreamCall& call) override {
    const auto on_revoked = [&server = world_.server_, weak = weak_from_this()] {
      server.post([weak] {
        if (const auto stream = weak.lock())
          static_cast<Watch&>(*stream).close(invitation_revoked());
      });
    };
    auto permit = world_.admission_.admit_stream(client_, call.bearer, Steady::now(), on_revoked);
    if (!permit) return pass_on(permit);
    permit_ = std::move(*permit);
    if (kResumes && call.request && !*call.request) opened_at_ = world_.source_.latest_event();
    return world_.source_.readiness()
        .and_then([&] { return cursor_in(kResumes ? call.last_event_id : ""); })
        .map([&](std::optional<std::int64_t> cursor) { resumes_after_ = cursor; });
  }

  Result<void> admit_frame() override {
    return world_.admission_.admit_input(client_, Steady::now());
  }

  void on_request(const Input& input) override {
    const auto start = usage::cpu_time();
    Request request;
    if (const auto taken = decode(input, request).and_then([&] { return take(request); }); !taken)
      end(taken.error());
    if (const auto within = charge(usage::cpu_time() - start); !within) end(within.error());
    world_.schedule_pump();
  }

  Result<void> take(Request& request) {
    // A browser reconnects to the same address, so the header must win over the query.
    if constexpr (kResumes) {
      if (resumes_after_) request.set_after_sequence(*resumes_after_);
      if (opened_at_ && !request.has_after_sequence()) request.set_after_sequence(raw(*opened_at_));
    }
    if constexpr (kFollows) {
      return world_.subscriptions_.follow(*this, follower_, request, Steady::now());
    } else {
      world_.subscriptions_.leave(*this);
      world_.subscriptions_.join(*this, request, Steady::now());
      return {};
    }
  }

  void on_writable() override {
    world_.subscriptions_.on_writable(*this, Steady::now());
    world_.schedule_pump();
  }

  void on_ended() override {
    world_.subscriptions_.leave(*this);
    world_.watchers_ -= kWatchers;
    permit_.reset();
  }

  WorldRoutes& world_;
  const ClientAddress client_;
  Permit permit_;
  Follower follower_;
  std::optional<std::int64_t> resumes_after_;
  std::optional<EventSequence> opened_at_;  // if the request is yet to come
};

template <class Request>
Route WorldRoutes::unary() {
  return {.method = method_of<Request>(),
          .only_reads = true,
          .submit =
              [this](const UnaryCall& call, WorkerPool::Job&& job) {
                calls_.submit(CallScheduler::kLaneOf<Request>, call.client, call.bearer,
                              std::move(job));
              },
          .answer =
              [this](const UnaryCall& call) {
                return call.answer_with<Request>(
                    [&](const Request& request) { return source_.answer(request); });
              }};
}

template <class Request, class Reply>
Route WorldRoutes::stream() {
  return {
      .method = method_of<Request>(), .only_reads = true, .open = [this](const StreamCall& call) {
        return std::make_shared<Watch<Request, Reply>>(*this, call.connection.client());
      }};
}

Route WorldRoutes::long_poll() {
  Route route = unary<api::EventsRequest>();
  route.answer = {};
  route.answer_later = [this](const UnaryCall& call, const Route::Done& done) {
    api::EventsRequest request;
    if (const auto read = decode(call.request, request); !read) return done(pass_on(read));
    polls_.answer(
        std::move(request),
        [&] { return admission_.admit_wait(call.client, call.bearer, Steady::now()); },
        [done, codec = call.reply_codec](const Result<api::EventsReply>& reply) {
          done(reply.map([&](const Message& message) { return encode(message, codec); }));
        });
  };
  return route;
}

Routes WorldRoutes::routes() {
#define ALMANAC_ROUTE(Name) unary<v1::Name##Request>(),
  return {ALMANAC_WORLD_CALLS(ALMANAC_ROUTE)  //
          long_poll(),
          stream<v1::WatchSkyRequest, v1::WatchSkyResponse>(),
          stream<v1::FollowSkyRequest, v1::FollowSkyResponse>(),
          stream<v1::WatchZonesRequest, v1::WatchZonesResponse>(),
          stream<v1::WatchEventsRequest, v1::WatchEventsResponse>()};
#undef ALMANAC_ROUTE
}

void WorldRoutes::wake() {
  polls_.wake();
  if (is_waking_.exchange(true)) return;
  server_.post([this] {
    is_waking_ = false;
    subscriptions_.on_change();
    pump();
  });
}

void WorldRoutes::pump() {
  subscriptions_.pump(Steady::now());
  scheduled_ = Steady::time_point::max();
  schedule_pump();
}

void WorldRoutes::schedule_pump() {
  if (subscriptions_.next_pump() >= scheduled_) return;
  scheduled_ = subscriptions_.next_pump();
  server_.schedule(scheduled_, [this] { pump(); });
}

}  // namespace almanac::net::gateway
