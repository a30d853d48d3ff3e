#include "server/net/grpc/world_service.hpp"

#include <grpcpp/alarm.h>
#include <grpcpp/server_builder.h>

#include <atomic>
#include <mutex>
#include <thread>

#include "server/net/grpc/caller.hpp"
#include "server/net/grpc/request_bytes.hpp"
#include "server/net/grpc/unary_calls.hpp"
#include "server/net/grpc/watch_stream.hpp"
#include "shared/base/usage/cpu_time.hpp"

namespace almanac::net {
namespace {

constexpr int kWritesAtATime = 64;
constexpr std::chrono::milliseconds kSweepGap{50};
// How long a stream that is cut off has to finish the write in flight.
constexpr std::chrono::milliseconds kCutOffGrace{400};

template <class Request, class Join>
void with_request(Stream& stream, Join join) {
  const auto request = parse_request<Request>(stream.request);
  request ? join(*request) : stream.close(request.error());
}

gpr_timespec at_once() { return gpr_inf_past(GPR_CLOCK_MONOTONIC); }

gpr_timespec in(Steady::duration wait) {
  const auto micros = std::chrono::ceil<std::chrono::microseconds>(wait).count();
  return gpr_time_add(gpr_now(GPR_CLOCK_MONOTONIC), gpr_time_from_micros(micros, GPR_TIMESPAN));
}

}  // namespace

class WorldService::Streams {
 public:
  enum class Phase { kServing, kClosing, kStopping };

  Streams(const api::WorldSource& source, const Limiters& limiters, RawWorldService& service,
          std::unique_ptr<grpc::ServerCompletionQueue> queue)
      : source_(source),
        limiters_(limiters),
        service_(service),
        queue_(queue.get()),
        subscriptions_(source) {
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

  WatchCounts counts() const { return subscriptions_.counts(watchers_); }

 private:
  // Blocks only on the first queue. Writes nearly always complete at once and are collected in
  // write_some(). The few other completions on the other queues are polled for in sweep().
  void run() {
    while (phase_ != Phase::kStopping || !streams_.empty()) {
      write_some();
      const bool has_others = shards_.front().streams < std::ssize(streams_);
      const auto next_pump = subscriptions_.next_pump();
      const auto until = std::min({next_pump, next_cancel_, has_others ? next_sweep_ : next_pump});
      take_one(*queue_, due_.empty() ? in(until - Steady::now()) : at_once());
      const auto now = Steady::now();
      if (has_others && now >= next_sweep_) sweep(now);
      if (now >= next_cancel_) cancel_stalled(now);
      if (now >= subscriptions_.next_pump()) pump(now);
    }
    drain();
  }

  void pump(Steady::time_point now) {
    const auto earlier = std::ssize(due_);
    subscriptions_.pump(now);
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
      subscriptions_.on_change();
    } else {
      const Tag step = *static_cast<Tag*>(tag);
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

  void close_for_shutdown(Stream& stream) { cut_off(stream, server_is_stopping()); }

  void cut_off(Stream& stream, const Refusal& why) {
    subscriptions_.leave(stream);
    stream.close(why);
    if (!stream.writing) return;
    stream.cancel_at = std::min(stream.cancel_at, Steady::now() + kCutOffGrace);
    next_cancel_ = std::min(next_cancel_, stream.cancel_at);
  }

  // A client that is not reading cannot be told why it is cut off, so its call is cancelled.
  void cancel_stalled(Steady::time_point now) {
    next_cancel_ = Steady::time_point::max();
    for (Stream& stream : streams_) {
      if (!stream.writing || stream.done) continue;
      if (now >= stream.cancel_at) {
        stream.context.TryCancel();
      } else {
        next_cancel_ = std::min(next_cancel_, stream.cancel_at);
      }
    }
  }

  void await(Method method) {
    const auto roomy = std::ranges::find_if(
        shards_, [](const Shard& shard) { return shard.streams < Shard::kMaxStreams; });
    Shard& shard = roomy != shards_.end()
                       ? *roomy
                       : shards_.emplace_back(Shard{std::make_unique<grpc::CompletionQueue>()});
    ++shard.streams;
    Stream& stream = streams_.emplace_front(method, shard, due_, limiters_);
    stream.self = streams_.begin();
    stream.context.AsyncNotifyWhenDone(stream.expect(Step::kDone));
    constexpr std::array kNames{"WatchSky", "WatchZones", "WatchEvents", "FollowSky"};
    const int index = RawWorldService::index_of(kNames.at(static_cast<std::size_t>(method)));
    Tag* const tag = stream.expect(Step::kArrived);
    if (stream.two_way) {
      return service_.RequestAsyncBidiStreaming(index, &stream.context, &stream.two_way->call,
                                                shard.queue.get(), queue_, tag);
    }
    service_.RequestAsyncServerStreaming(index, &stream.context, &stream.request, &stream.writer,
                                         shard.queue.get(), queue_, tag);
  }

  void proceed(Stream& stream, Step step, bool ok, Steady::time_point now) {
    --stream.tags_in_flight;
    if (step == Step::kArrived && !ok) {
      stream.tags_in_flight = 0;  // gRPC sends no kDone for a call that never began
    } else if (step == Step::kArrived || step == Step::kRead) {
      const auto start = usage::cpu_time();
      step == Step::kArrived ? admit(stream, now) : follow(stream, ok, now);
      if (const auto within = stream.charge(usage::cpu_time() - start); !within)
        cut_off(stream, within.error());
    } else if (step == Step::kWritten && ok) {
      stream.writing = false;
      stream.claim.reset();
      stream.finish_if_closing();
      if (!stream.is_busy()) subscriptions_.on_writable(stream, now);
    } else {
      stream.done = true;
      subscriptions_.leave(stream);
    }
    if (stream.tags_in_flight > 0) return;
    if (stream.arrived && stream.watches_sky()) --watchers_;
    --stream.shard.streams;
    streams_.erase(stream.self);
  }

  void admit(Stream& stream, Steady::time_point now) {
    stream.arrived = true;
    stream.client = client_of(stream.context, limiters_.admission);
    if (stream.watches_sky()) ++watchers_;
    if (phase_ != Phase::kServing) return close_for_shutdown(stream);
    await(stream.method);
    if (stream.done) return;
    const auto permit =
        limiters_.admission.admit_stream(stream.client, bearer_of(stream.context), now, [this] {
          has_revoked_ = true;
          wake();
        });
    if (!permit) return stream.close(permit.error());
    if (const auto ready = source_.readiness(); !ready) return stream.close(ready.error());
    stream.permit = *permit;
    const auto join = [&](const auto& request) { subscriptions_.join(stream, request, now); };
    switch (stream.method) {
      case Method::kSky:
        return with_request<v1::WatchSkyRequest>(stream, join);
      case Method::kZones:
        return with_request<v1::WatchZonesRequest>(stream, join);
      case Method::kEvents:
        return with_request<v1::WatchEventsRequest>(stream, join);
      case Method::kFollow:
        return stream.read_next();
    }
  }

  // A client that has said all it has to say goes on watching its last place.
  void follow(Stream& stream, bool has_request, Steady::time_point now) {
    Follower& follower = stream.two_way->follower;
    if (stream.done || stream.closing) return;
    if (!has_request) {
      if (!follower.has_joined)
        stream.close({Reason::kBadArgument, "send a request with the place to watch"});
      return;
    }
    with_request<v1::FollowSkyRequest>(stream, [&](const auto& request) {
      if (const auto moved = subscriptions_.follow(stream, follower, request, now); !moved)
        cut_off(stream, moved.error());
    });
    stream.closing ? subscriptions_.leave(stream) : stream.read_next();
  }

  const api::WorldSource& source_;
  const Limiters& limiters_;
  RawWorldService& service_;
  grpc::ServerCompletionQueue* const queue_;  // the first shard's, where calls arrive
  std::list<Shard> shards_;
  Steady::time_point next_sweep_;
  Steady::time_point next_cancel_ = Steady::time_point::max();
  std::list<Stream> streams_;
  std::deque<Stream*> due_;  // each has a message to write
  Subscriptions subscriptions_;

  std::mutex alarm_mutex_;
  grpc::Alarm alarm_;
  bool alarm_unavailable_ = false;  // while alarm_ is pending, and after queue shutdown
  std::atomic<Phase> phase_ = Phase::kServing;
  std::atomic<int> watchers_ = 0;
  std::atomic<bool> has_revoked_ = false;
  std::thread thread_;
};

WorldService::WorldService(const api::WorldSource& source, Limiters limiters,
                           grpc::ServerBuilder& builder)
    : limiters_(limiters),
      service_(std::make_unique<RawWorldService>()),
      calls_(
          std::make_unique<UnaryCalls>(source, limiters, *service_, builder.AddCompletionQueue())),
      streams_(
          std::make_unique<Streams>(source, limiters_, *service_, builder.AddCompletionQueue())) {
  builder.RegisterService(service_.get());
}

WorldService::~WorldService() = default;

void WorldService::start() {
  calls_->start();
  streams_->start();
}

void WorldService::wake() {
  streams_->wake();
  calls_->wake();
}

WatchCounts WorldService::counts() const { return streams_->counts(); }

void WorldService::close() {
  streams_->enter(Streams::Phase::kClosing);
  limiters_.calls.close();
  calls_->close();
}

void WorldService::stop() {
  streams_->stop();
  calls_->stop();
}

}  // namespace almanac::net
