#include "server/net/grpc/world_service.hpp"

#include <grpcpp/alarm.h>
#include <grpcpp/server_builder.h>

#include <atomic>
#include <mutex>
#include <thread>

#include "almanac/v1/world_service.grpc.pb.h"
#include "server/net/fanout/event_feed.hpp"
#include "server/net/fanout/fanout.hpp"
#include "server/net/grpc/caller.hpp"
#include "server/net/grpc/watch_stream.hpp"
#include "shared/wire/channel.hpp"
#include "shared/wire/request.hpp"

namespace almanac::net {
namespace {

using Generated = v1::WorldService;
using RawStreams = Generated::WithRawMethod_WatchSky<Generated::WithRawMethod_WatchZones<
    Generated::WithRawMethod_WatchEvents<Generated::WithRawMethod_FollowSky<Generated::Service>>>>;

constexpr int kWritesAtATime = 64;
constexpr int kMostMovesInASecond = 250;
constexpr std::chrono::milliseconds kSweepGap{50};

template <class Request, class Join>
void with_request(Stream& stream, Join join) {
  Request request;
  if (grpc::SerializationTraits<Request>::Deserialize(&stream.request, &request).ok()) {
    join(request);
  } else {
    stream.close({Reason::kBadArgument, "the request is not a valid " + request.GetTypeName()});
  }
}

gpr_timespec at_once() { return gpr_inf_past(GPR_CLOCK_MONOTONIC); }

gpr_timespec in(Steady::duration wait) {
  const auto micros = std::chrono::ceil<std::chrono::microseconds>(wait).count();
  return gpr_time_add(gpr_now(GPR_CLOCK_MONOTONIC), gpr_time_from_micros(micros, GPR_TIMESPAN));
}

}  // namespace

class WorldService::Calls final : public RawStreams {
 public:
  Calls(const api::Source& source, AdmissionControl& admission)
      : source_(source), admission_(admission) {}

  AdmissionControl& admission() const { return admission_; }

  grpc::Status GetWorld(grpc::ServerContext* context, const v1::GetWorldRequest* request,
                        v1::GetWorldResponse* reply) override {
    return answer(*context, *request, *reply);
  }
  grpc::Status GetSky(grpc::ServerContext* context, const v1::GetSkyRequest* request,
                      v1::GetSkyResponse* reply) override {
    return answer(*context, *request, *reply);
  }
  grpc::Status ListZones(grpc::ServerContext* context, const v1::ListZonesRequest* request,
                         v1::ListZonesResponse* reply) override {
    return answer(*context, *request, *reply);
  }
  grpc::Status GetForecast(grpc::ServerContext* context, const v1::GetForecastRequest* request,
                           v1::GetForecastResponse* reply) override {
    return answer(*context, *request, *reply);
  }
  grpc::Status GetRadar(grpc::ServerContext* context, const v1::GetRadarRequest* request,
                        v1::GetRadarResponse* reply) override {
    return answer(*context, *request, *reply);
  }
  grpc::Status ListLightning(grpc::ServerContext* context, const v1::ListLightningRequest* request,
                             v1::ListLightningResponse* reply) override {
    return answer(*context, *request, *reply);
  }

 private:
  template <class Request, class Reply>
  grpc::Status answer(grpc::ServerContext& context, const Request& request, Reply& reply) const {
    return wire::respond(answer_call(admission_, context, [&] { return source_.answer(request); }),
                         context, reply);
  }

  const api::Source& source_;
  AdmissionControl& admission_;
};

class WorldService::Streams {
 public:
  enum class Phase { kServing, kClosing, kStopping };

  Streams(const api::Source& source, Calls& calls,
          std::unique_ptr<grpc::ServerCompletionQueue> queue)
      : source_(source),
        calls_(calls),
        queue_(queue.get()),
        fanout_(source, watched_zones_),
        events_(source, watched_zones_) {
    shards_.push_back({std::move(queue)});
  }

  void start() {
    for (const Method method : {Method::kSky, Method::kZones, Method::kEvents, Method::kFollow})
      await(method);
    thread_ = std::thread([this] { run(); });
  }

  void wake() {
    const std::scoped_lock lock(alarm_mutex_);
    if (!alarm_unavailable_) alarm_.Set(queue_, at_once(), &alarm_);
    alarm_unavailable_ = true;
  }

  void enter(Phase phase) {
    phase_ = phase;
    wake();
  }

  void stop() {
    enter(Phase::kStopping);
    if (thread_.joinable()) {
      thread_.join();
    } else {
      drain();
    }
  }

  int watchers() const { return watchers_; }
  std::map<std::string, int> watched_zones() const { return watched_zones_.counts(); }
  std::int64_t skipped_frames() const { return fanout_.skipped(); }

 private:
  // Blocks only on the first queue. Writes nearly always complete at once and are collected in
  // write_some(). The few other completions on the other queues are polled for in sweep().
  void run() {
    while (phase_ != Phase::kStopping || !streams_.empty()) {
      write_some();
      const bool has_others = shards_.front().streams < std::ssize(streams_);
      const auto until = has_others ? std::min(next_pump_, next_sweep_) : next_pump_;
      take_one(*queue_, due_.empty() ? in(until - Steady::now()) : at_once());
      const auto now = Steady::now();
      if (has_others && now >= next_sweep_) sweep(now);
      if (now >= next_pump_ || events_.has_backlog()) pump(now);
    }
    drain();
  }

  void pump(Steady::time_point now) {
    const auto earlier = std::ssize(due_);
    next_pump_ = std::min(fanout_.pump(now), events_.pump(now));
    // New writes are queued zone by zone. Sort the streams by address, since writing them in memory
    // order is faster.
    std::sort(due_.begin() + earlier, due_.end(), std::less());
  }

  // Each write's completion is collected at once, while its stream is still in the CPU cache.
  void write_some() {
    for (int count = 0; count < kWritesAtATime && !due_.empty(); ++count) {
      Stream& stream = *due_.front();
      due_.pop_front();
      stream.start_write();
      take_one(*stream.shard.queue, at_once());
    }
  }

  void sweep(Steady::time_point now) {
    next_sweep_ = now + kSweepGap;
    for (const Shard& shard : shards_) {
      while (shard.streams > 0 && take_one(*shard.queue, at_once())) {
      }
    }
  }

  bool take_one(grpc::CompletionQueue& queue, gpr_timespec deadline) {
    void* tag = nullptr;
    bool ok = false;
    if (queue.AsyncNext(&tag, &ok, deadline) != grpc::CompletionQueue::GOT_EVENT) return false;
    const auto now = Steady::now();
    if (tag == &alarm_) {
      on_alarm();
      next_pump_ = now;
    } else {
      const Tag step = *static_cast<Tag*>(tag);
      if (step.step == Step::kArrived) next_pump_ = std::min(next_pump_, now + kMinFrameGap);
      proceed(*step.stream, step.step, ok, now);
    }
    return true;
  }

  void drain() {
    {
      const std::scoped_lock lock(alarm_mutex_);
      alarm_unavailable_ = true;
    }
    for (const Shard& shard : shards_) {
      shard.queue->Shutdown();
      void* tag = nullptr;
      for (bool ok = false; shard.queue->Next(&tag, &ok);) {
      }
    }
  }

  void on_alarm() {
    {
      const std::scoped_lock lock(alarm_mutex_);
      alarm_unavailable_ = false;
    }
    if (!has_revoked_.exchange(false) && phase_ == Phase::kServing) return;
    for (Stream& stream : streams_) {
      if (stream.permit && stream.permit->is_revoked) cut_off(stream, invitation_revoked());
      if (stream.arrived && phase_ != Phase::kServing) close_for_shutdown(stream);
    }
  }

  void close_for_shutdown(Stream& stream) {
    cut_off(stream, {Reason::kShuttingDown, "the server is stopping"});
  }

  // A client that is not reading cannot be told why, so its call is cancelled.
  void cut_off(Stream& stream, const Refusal& why) {
    forget(stream);
    stream.close(why);
    if (stream.writing) stream.context.TryCancel();
  }

  void await(Method method) {
    const auto roomy = std::ranges::find_if(
        shards_, [](const Shard& shard) { return shard.streams < Shard::kMaxStreams; });
    Shard& shard = roomy != shards_.end()
                       ? *roomy
                       : shards_.emplace_back(Shard{std::make_unique<grpc::CompletionQueue>()});
    ++shard.streams;
    Stream& stream = streams_.emplace_front(method, shard, due_);
    stream.self = streams_.begin();
    stream.context.AsyncNotifyWhenDone(stream.expect(Step::kDone));
    if (stream.two_way) {
      return calls_.RequestFollowSky(&stream.context, &stream.two_way->call, shard.queue.get(),
                                     queue_, stream.expect(Step::kArrived));
    }
    constexpr std::array<decltype(&Calls::RequestWatchSky), 3> kRequests{
        &Calls::RequestWatchSky, &Calls::RequestWatchZones, &Calls::RequestWatchEvents};
    (calls_.*kRequests.at(static_cast<std::size_t>(method)))(&stream.context, &stream.request,
                                                             &stream.writer, shard.queue.get(),
                                                             queue_, stream.expect(Step::kArrived));
  }

  void proceed(Stream& stream, Step step, bool ok, Steady::time_point now) {
    --stream.tags_in_flight;
    if (step == Step::kArrived && !ok) {
      stream.tags_in_flight = 0;  // gRPC sends no kDone for a call that never began
    } else if (step == Step::kArrived || step == Step::kRead) {
      const auto start = usage::cpu_time();
      step == Step::kArrived ? admit(stream, now) : follow(stream, ok, now);
      calls_.admission().charge_for_work(address_of_peer(stream.context), usage::cpu_time() - start,
                                         now);
    } else if (step == Step::kWritten && ok) {
      stream.writing = false;
      stream.finish_if_closing();
      if (!stream.is_busy()) {
        stream.method == Method::kEvents ? events_.on_writable(stream, now)
                                         : fanout_.on_writable(stream);
      }
    } else {
      stream.done = true;
      forget(stream);
    }
    if (stream.tags_in_flight > 0) return;
    if (stream.arrived && stream.watches_sky()) --watchers_;
    --stream.shard.streams;
    streams_.erase(stream.self);
  }

  void admit(Stream& stream, Steady::time_point now) {
    stream.arrived = true;
    if (stream.watches_sky()) ++watchers_;
    if (phase_ != Phase::kServing) return close_for_shutdown(stream);
    await(stream.method);
    if (stream.done) return;
    const auto permit = admit_stream(calls_.admission(), stream.context, [this] {
      has_revoked_ = true;
      wake();
    });
    if (!permit) return stream.close(permit.error());
    if (const auto ready = source_.readiness(); !ready) return stream.close(ready.error());
    stream.permit = *permit;
    using std::chrono::milliseconds;
    switch (stream.method) {
      case Method::kSky:
        return with_request<v1::WatchSkyRequest>(stream, [&](const auto& request) {
          fanout_.join(stream, wire::decode_place(request), milliseconds(request.heartbeat_ms()),
                       now);
        });
      case Method::kZones:
        return with_request<v1::WatchZonesRequest>(stream, [&](const auto& request) {
          fanout_.join(stream, std::nullopt, milliseconds(request.heartbeat_ms()), now);
        });
      case Method::kEvents:
        return with_request<v1::WatchEventsRequest>(
            stream, [&](const auto& request) { events_.join(stream, request, now); });
      case Method::kFollow:
        return stream.read_next();
    }
  }

  // A client that has said all it has to say goes on watching its last place.
  void follow(Stream& stream, bool has_request, Steady::time_point now) {
    TwoWay& two_way = *stream.two_way;
    if (stream.done || stream.closing) return;
    if (!has_request) {
      if (!two_way.has_joined)
        stream.close({Reason::kBadArgument, "send a request with the place to watch"});
      return;
    }
    if (now - two_way.counted_since >= std::chrono::seconds(1)) {
      two_way.counted_since = now;
      two_way.requests = 0;
    }
    if (++two_way.requests > kMostMovesInASecond) {
      return cut_off(stream,
                     {Reason::kTooFast, fmt::format("a watcher can move at most {} times a second",
                                                    kMostMovesInASecond)});
    }
    with_request<v1::FollowSkyRequest>(stream, [&](const auto& request) {
      if (std::exchange(two_way.has_joined, true)) {
        next_pump_ = std::min(next_pump_, fanout_.move(stream, wire::decode_place(request), now));
      } else {
        fanout_.join(stream, wire::decode_place(request),
                     std::chrono::milliseconds(request.heartbeat_ms()), now);
        next_pump_ = std::min(next_pump_, now + kMinFrameGap);
      }
    });
    stream.closing ? forget(stream) : stream.read_next();
  }

  void forget(Stream& stream) {
    fanout_.leave(stream);
    events_.leave(stream);
  }

  const api::Source& source_;
  Calls& calls_;
  grpc::ServerCompletionQueue* const queue_;  // the first shard's, where calls arrive
  std::list<Shard> shards_;
  Steady::time_point next_pump_;
  Steady::time_point next_sweep_;
  std::list<Stream> streams_;
  std::deque<Stream*> due_;  // each has a message to write
  WatchedZones watched_zones_;
  Fanout fanout_;
  EventFeed events_;

  std::mutex alarm_mutex_;
  grpc::Alarm alarm_;
  bool alarm_unavailable_ = false;  // while alarm_ is pending, and after queue shutdown
  std::atomic<Phase> phase_ = Phase::kServing;
  std::atomic<int> watchers_ = 0;
  std::atomic<bool> has_revoked_ = false;
  std::thread thread_;
};

WorldService::WorldService(const api::Source& source, AdmissionControl& admission,
                           grpc::ServerBuilder& builder)
    : calls_(std::make_unique<Calls>(source, admission)),
      streams_(std::make_unique<Streams>(source, *calls_, builder.AddCompletionQueue())) {
  builder.RegisterService(calls_.get());
}

WorldService::~WorldService() = default;

void WorldService::start() { streams_->start(); }
void WorldService::wake() { streams_->wake(); }
int WorldService::watchers() const { return streams_->watchers(); }
std::map<std::string, int> WorldService::watched_zones() const { return streams_->watched_zones(); }
std::int64_t WorldService::skipped_frames() const { return streams_->skipped_frames(); }
void WorldService::close_streams() { streams_->enter(Streams::Phase::kClosing); }
void WorldService::stop() { streams_->stop(); }

}  // namespace almanac::net
