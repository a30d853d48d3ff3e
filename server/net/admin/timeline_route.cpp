#include "server/net/admin/timeline_route.hpp"

namespace almanac::net::gateway {

using Time = api::TimelineStream::Time;

class TimelineRoute::Stream final : public RpcStream {
 public:
  explicit Stream(TimelineRoute& route) : route_(route) {}

  // Returns when to call it again.
  Time send_due(Time now) {
    while (timeline_ && !is_congested()) {
      const auto next = timeline_->next(now);
      if (!next) {
        end(next.error());
      } else if (const auto& message = *next) {
        send_frame(http::share(frame_of(framing(), *message)));
      } else {
        return timeline_->next_heartbeat();
      }
    }
    return Time::max();
  }

 private:
  Result<void> admit(const StreamCall& call) override {
    token_ = call.bearer;
    return route_.admin_.check({token_}, api::Scope::kTimeline);
  }

  void on_request(const Input& input) override {
    v1::WatchTimelineRequest request;
    timeline_.reset();
    auto opened = decode(input, request).and_then([&] {
      return route_.admin_.watch_timeline({token_}, request);
    });
    if (!opened) return end(opened.error());
    timeline_ = std::move(*opened);
    route_.streams_.insert(this);
    route_.wake();
  }

  void on_writable() override { route_.wake(); }

  void on_ended() override {
    route_.streams_.erase(this);
    timeline_.reset();
  }

  TimelineRoute& route_;
  std::string token_;
  std::shared_ptr<api::TimelineStream> timeline_;
};

// A game in a browser is served from elsewhere. It sends a token, so no cookie acts for it.
Route TimelineRoute::route() {
  return {.method = method_of<v1::WatchTimelineRequest>(),
          .only_reads = true,
          .open = [this](const StreamCall& /*call*/) { return std::make_shared<Stream>(*this); },
          .answers_any_origin = true};
}

void TimelineRoute::wake() {
  if (is_waking_.exchange(true)) return;
  server_.post([this] {
    is_waking_ = false;
    pump();
  });
}

void TimelineRoute::pump() {
  std::vector<std::shared_ptr<RpcStream>> held;  // a write may end a stream
  held.reserve(streams_.size());
  for (Stream* stream : streams_) held.push_back(stream->shared_from_this());
  Time next = Time::max();
  for (const auto& stream : held)
    next = std::min(next, static_cast<Stream&>(*stream).send_due(Time::clock::now()));
  if (next != Time::max()) server_.schedule(next, [this] { pump(); });
}

}  // namespace almanac::net::gateway
