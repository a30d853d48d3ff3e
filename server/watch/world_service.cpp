#include "server/watch/world_service.hpp"

#include <grpcpp/alarm.h>
#include <grpcpp/server_builder.h>

#include <atomic>
#include <list>
#include <mutex>
#include <thread>

#include "almanac/v1/world_service.grpc.pb.h"
#include "server/watch/caller.hpp"
#include "server/watch/event_feed.hpp"
#include "server/watch/fanout.hpp"
#include "shared/wire/channel.hpp"
#include "shared/wire/request.hpp"

namespace almanac::watch {
namespace {

using Generated = v1::WorldService;
using RawStreams = Generated::WithRawMethod_WatchSky<
    Generated::WithRawMethod_WatchZones<Generated::WithRawMethod_WatchEvents<Generated::Service>>>;

enum class Method { kSky, kZones, kEvents };
enum class Step { kArrived, kWritten, kFinished, kDone };

struct Stream;

// What the queue hands back.
struct Tag {
  Stream* stream;
  Step step;
};

struct Stream final : Outlet {
  explicit Stream(Method called) : method(called) {}

  bool is_busy() const override { return writing || closing.has_value() || done; }

  void write(Payload& payload) override {
    if (!payload.wrapped) {
      grpc::Slice slice(payload.bytes);
      payload.wrapped = std::make_shared<grpc::ByteBuffer>(&slice, 1);
    }
    writing = true;
    writer.Write(*static_cast<const grpc::ByteBuffer*>(payload.wrapped.get()),
                 expect(Step::kWritten));
  }

  // Finish counts as a write, so it waits for the one in flight.
  void close(const Refusal& refusal) override {
    if (closing) return;
    closing = refusal;
    finish_if_closing();
  }

  void finish_if_closing() {
    if (!closing || writing || done) return;
    writer.Finish(wire::to_status(*closing, context), expect(Step::kFinished));
  }

  Tag* expect(Step step) {
    ++tags_in_flight;
    return &tags.at(static_cast<std::size_t>(step));
  }

  const Method method;
  grpc::ServerContext context;
  grpc::ByteBuffer request;
  grpc::ServerAsyncWriter<grpc::ByteBuffer> writer{&context};
  std::array<Tag, 4> tags{{{this, Step::kArrived},
                           {this, Step::kWritten},
                           {this, Step::kFinished},
                           {this, Step::kDone}}};
  std::list<Stream>::iterator self;
  std::optional<Refusal> closing;
  Ticket ticket;
  int tags_in_flight = 0;
  bool arrived = false;
  bool writing = false;
  bool done = false;
};

template <class Request, class Join>
void with_request(Stream& stream, Join join) {
  Request request;
  if (grpc::SerializationTraits<Request>::Deserialize(&stream.request, &request).ok()) {
    join(request);
  } else {
    stream.close({Reason::kBadArgument, "the request is not a valid " + request.GetTypeName()});
  }
}

gpr_timespec in(Steady::duration wait) {
  const auto micros = std::chrono::ceil<std::chrono::microseconds>(wait).count();
  return gpr_time_add(gpr_now(GPR_CLOCK_MONOTONIC), gpr_time_from_micros(micros, GPR_TIMESPAN));
}

}  // namespace

class WorldService::Calls final : public RawStreams {
 public:
  Calls(const Source& source, Gate& gate) : source_(source), gate_(gate) {}

  Gate& gate() const { return gate_; }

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
  grpc::Status ListLightning(grpc::ServerContext* context, const v1::ListLightningRequest* request,
                             v1::ListLightningResponse* reply) override {
    return answer(*context, *request, *reply);
  }

 private:
  template <class Request, class Reply>
  grpc::Status answer(grpc::ServerContext& context, const Request& request, Reply& reply) const {
    return wire::respond(answer_call(gate_, context, [&] { return source_.answer(request); }),
                         context, reply);
  }

  const Source& source_;
  Gate& gate_;
};

class WorldService::Streams {
 public:
  enum class Phase { kServing, kClosing, kStopping };

  Streams(const Source& source, Calls& calls, std::unique_ptr<grpc::ServerCompletionQueue> queue)
      : source_(source),
        calls_(calls),
        queue_(std::move(queue)),
        fanout_(source),
        events_(source) {}

  void start() {
    for (const Method method : {Method::kSky, Method::kZones, Method::kEvents}) await(method);
    thread_ = std::thread([this] { run(); });
  }

  void wake() {
    const std::scoped_lock lock(alarm_mutex_);
    if (!alarm_is_off_limits_) alarm_.Set(queue_.get(), gpr_inf_past(GPR_CLOCK_MONOTONIC), &alarm_);
    alarm_is_off_limits_ = true;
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
  std::int64_t skipped_frames() const { return fanout_.skipped(); }

 private:
  void run() {
    auto next_pump = Steady::now();
    while (phase_ != Phase::kStopping || !streams_.empty()) {
      void* tag = nullptr;
      bool ok = false;
      const auto outcome = queue_->AsyncNext(&tag, &ok, in(next_pump - Steady::now()));
      const auto now = Steady::now();
      if (outcome == grpc::CompletionQueue::GOT_EVENT && tag == &alarm_) {
        on_alarm();
        next_pump = now;
      } else if (outcome == grpc::CompletionQueue::GOT_EVENT) {
        const Tag step = *static_cast<Tag*>(tag);
        if (step.step == Step::kArrived) next_pump = std::min(next_pump, now + kMinFrameGap);
        proceed(*step.stream, step.step, ok, now);
      }
      if (now >= next_pump) next_pump = std::min(fanout_.pump(now), events_.pump(now));
    }
    drain();
  }

  void drain() {
    {
      const std::scoped_lock lock(alarm_mutex_);
      alarm_is_off_limits_ = true;
    }
    queue_->Shutdown();
    void* tag = nullptr;
    for (bool ok = false; queue_->Next(&tag, &ok);) {
    }
  }

  void on_alarm() {
    {
      const std::scoped_lock lock(alarm_mutex_);
      alarm_is_off_limits_ = false;
    }
    if (phase_ == Phase::kServing) return;
    for (Stream& stream : streams_) {
      if (stream.arrived) turn_away(stream);
    }
  }

  void turn_away(Stream& stream) {
    forget(stream);
    stream.close({Reason::kShuttingDown, "the server is stopping"});
    if (stream.writing) stream.context.TryCancel();
  }

  void await(Method method) {
    Stream& stream = streams_.emplace_front(method);
    stream.self = streams_.begin();
    stream.context.AsyncNotifyWhenDone(stream.expect(Step::kDone));
    constexpr std::array<decltype(&Calls::RequestWatchSky), 3> kRequests{
        &Calls::RequestWatchSky, &Calls::RequestWatchZones, &Calls::RequestWatchEvents};
    (calls_.*kRequests.at(static_cast<std::size_t>(method)))(
        &stream.context, &stream.request, &stream.writer, queue_.get(), queue_.get(),
        stream.expect(Step::kArrived));
  }

  void proceed(Stream& stream, Step step, bool ok, Steady::time_point now) {
    --stream.tags_in_flight;
    if (step == Step::kArrived && !ok) {
      stream.tags_in_flight = 0;  // a call that never began is never done
    } else if (step == Step::kArrived) {
      welcome(stream, now);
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
    if (stream.arrived && stream.method == Method::kSky) --watchers_;
    streams_.erase(stream.self);
  }

  void welcome(Stream& stream, Steady::time_point now) {
    stream.arrived = true;
    if (stream.method == Method::kSky) ++watchers_;
    if (phase_ != Phase::kServing) return turn_away(stream);
    await(stream.method);
    if (stream.done) return;
    const auto ticket = admit_stream(calls_.gate(), stream.context);
    if (!ticket) return stream.close(ticket.error());
    if (const auto ready = source_.readiness(); !ready) return stream.close(ready.error());
    stream.ticket = *ticket;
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
    }
  }

  void forget(Stream& stream) {
    fanout_.leave(stream);
    events_.leave(stream);
  }

  const Source& source_;
  Calls& calls_;
  const std::unique_ptr<grpc::ServerCompletionQueue> queue_;
  std::list<Stream> streams_;
  Fanout fanout_;
  EventFeed events_;

  std::mutex alarm_mutex_;
  grpc::Alarm alarm_;
  bool alarm_is_off_limits_ = false;  // while it is set, and once the queue is shut down
  std::atomic<Phase> phase_ = Phase::kServing;
  std::atomic<int> watchers_ = 0;
  std::thread thread_;
};

WorldService::WorldService(const Source& source, Gate& gate, grpc::ServerBuilder& builder)
    : calls_(std::make_unique<Calls>(source, gate)),
      streams_(std::make_unique<Streams>(source, *calls_, builder.AddCompletionQueue())) {
  builder.RegisterService(calls_.get());
}

WorldService::~WorldService() = default;

void WorldService::start() { streams_->start(); }
void WorldService::wake() { streams_->wake(); }
int WorldService::watchers() const { return streams_->watchers(); }
std::int64_t WorldService::skipped_frames() const { return streams_->skipped_frames(); }
void WorldService::close_streams() { streams_->enter(Streams::Phase::kClosing); }
void WorldService::stop() { streams_->stop(); }

}  // namespace almanac::watch
