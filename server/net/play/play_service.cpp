#include "server/net/play/play_service.hpp"

#include <grpcpp/alarm.h>
#include <grpcpp/server_builder.h>
#include <pthread.h>

#include <thread>

#include "almanac/v1/play_service.grpc.pb.h"
#include "server/net/grpc/caller.hpp"
#include "server/net/grpc/request_bytes.hpp"
#include "server/net/play/player_stream.hpp"
#include "shared/rpc/channel.hpp"

namespace almanac::net {

// Its one method is raw, so that a request's size is checked before it is parsed.
class RawPlayService final : public v1::PlayService::Service {
 public:
  static constexpr int kPlay = 0;

  RawPlayService() { MarkMethodRaw(kPlay); }

  using grpc::Service::RequestAsyncBidiStreaming;
};

// The thread, and the tasks that other threads leave for it.
class PlayService::Loop : public std::enable_shared_from_this<Loop> {
 public:
  // A completion queue's tag: what to do when an operation completes.
  using Completion = std::function<void(bool ok)>;

  Loop(host::GameHost& served, AdmissionControl& limits, grpc::ServerBuilder& builder)
      : game(served), admission(limits), queue(builder.AddCompletionQueue()) {
    builder.RegisterService(&service);
  }

  void start();
  void stop();

  // Any thread may call it. One alarm wakes the thread for all that gathers meanwhile.
  void post(std::function<void()> task) {
    const std::scoped_lock lock(mutex_);
    if (is_closed_) return;
    tasks_.push_back(std::move(task));
    if (tasks_.size() == 1) alarm_.Set(queue.get(), gpr_inf_past(GPR_CLOCK_MONOTONIC), &on_alarm_);
  }

  host::GameHost& game;
  AdmissionControl& admission;
  RawPlayService service;
  std::unique_ptr<grpc::ServerCompletionQueue> queue;
  int calls = 0;  // that gRPC still has an operation of

 private:
  void run();
  void run_tasks();

  std::mutex mutex_;
  std::vector<std::function<void()>> tasks_;
  bool is_closed_ = false;
  bool is_stopping_ = false;
  grpc::Alarm alarm_;
  Completion on_alarm_ = [this](bool /*ok*/) { run_tasks(); };
  std::thread thread_;
};

// Every operation is started on the loop's thread, so none can race another or follow Finish. A
// call keeps itself alive until gRPC is done with it. The world may hold it for longer.
class PlayService::Call final : public PlayerStream, public std::enable_shared_from_this<Call> {
 public:
  static void await(Loop& loop) {
    const auto call = std::make_shared<Call>(loop);
    call->self_ = call;
    ++loop.calls;
    Rpc& rpc = *call->rpc_;
    rpc.context.AsyncNotifyWhenDone(call->expect(call->on_done_));
    loop.service.RequestAsyncBidiStreaming(RawPlayService::kPlay, &rpc.context, &rpc.stream,
                                           loop.queue.get(), loop.queue.get(),
                                           call->expect(call->on_arrived_));
  }

  explicit Call(Loop& loop)
      : PlayerStream(loop.game, loop.admission), loop_(loop.shared_from_this()) {}

  bool is_ready() const override { return !is_writing_; }

  void send(play::Update update) override {
    is_writing_ = true;
    on_loop([update = std::move(update)](Call& self) {
      if (self.ending_) return;
      self.has_write_ = true;
      self.rpc_->stream.Write(self.encode(update), self.expect(self.on_written_));
    });
  }

  void close(const std::optional<Refusal>& refusal) override {
    on_loop([refusal](Call& self) {
      if (self.ending_) return;
      self.ending_ = refusal ? rpc::to_status(*refusal, self.rpc_->context) : grpc::Status::OK;
      self.leave_world();
      if (!self.has_write_) self.finish();
    });
  }

 private:
  struct Rpc {
    grpc::ServerContext context;
    grpc::ServerAsyncReaderWriter<v1::PlayResponse, grpc::ByteBuffer> stream{&context};
    grpc::ByteBuffer request;
    grpc::Alarm join_deadline;
  };

  host::Connection as_connection() override { return shared_from_this(); }
  void resume_reading() override { on_loop(&Call::read); }

  template <class Task>
  void on_loop(Task task) {
    loop_->post([self = shared_from_this(), task = std::move(task)] {
      if (self->rpc_ && !self->is_done_) std::invoke(task, *self);
    });
  }

  Loop::Completion when(void (Call::*step)(bool)) {
    return [this, step](bool ok) {
      std::invoke(step, *this, ok);
      if (--in_flight_ == 0) release();
    };
  }

  void* expect(Loop::Completion& completion) {
    ++in_flight_;
    return &completion;
  }

  void arrived(bool ok) {
    if (!ok) return void(--in_flight_);  // gRPC reports no end of a call that never began
    await(*loop_);
    if (is_done_) return;
    const auto admitted =
        admit_player(client_of(rpc_->context, loop_->admission), bearer_of(rpc_->context));
    if (!admitted) return close(admitted.error());
    rpc_->join_deadline.Set(loop_->queue.get(), std::chrono::system_clock::now() + kJoinDeadline,
                            expect(on_join_deadline_));
    read();
  }

  void join_deadline(bool has_passed) {
    if (has_passed) close_unless_joined();
  }

  void read() {
    if (!ending_ && !is_done_) rpc_->stream.Read(&rpc_->request, expect(on_read_));
  }

  void has_read(bool ok) {
    if (ending_ || is_done_) return;
    if (!ok) return end_of_requests();
    const auto request = parse_request<v1::PlayRequest>(rpc_->request);
    if (!request) return close(request.error());
    if (take(*request)) read();
  }

  // gRPC treats Finish as a write, so it waits for any write in flight.
  void written(bool ok) {
    has_write_ = false;
    is_writing_ = !ok;
    if (ok && ending_ && !is_done_) finish();
  }

  void finish() { rpc_->stream.Finish(ending_.value_or(grpc::Status::OK), expect(on_finished_)); }
  void finished(bool /*ok*/) {}

  void done(bool /*ok*/) {
    is_done_ = true;
    rpc_->join_deadline.Cancel();
    leave_world();
  }

  void release() {
    release_permit();
    rpc_.reset();
    --loop_->calls;
    // This runs inside one of the call's own completions, so the loop lets go of it afterwards.
    loop_->post([last = std::move(self_)] {});
  }

  const std::shared_ptr<Loop> loop_;
  std::shared_ptr<Call> self_;
  std::unique_ptr<Rpc> rpc_ = std::make_unique<Rpc>();
  Loop::Completion on_arrived_ = when(&Call::arrived);
  Loop::Completion on_join_deadline_ = when(&Call::join_deadline);
  Loop::Completion on_read_ = when(&Call::has_read);
  Loop::Completion on_written_ = when(&Call::written);
  Loop::Completion on_finished_ = when(&Call::finished);
  Loop::Completion on_done_ = when(&Call::done);
  std::optional<grpc::Status> ending_;
  int in_flight_ = 0;
  bool has_write_ = false;
  bool is_done_ = false;
  std::atomic<bool> is_writing_ = false;  // from send() until the write completes
};

void PlayService::Loop::start() {
  Call::await(*this);
  thread_ = std::thread([this] {
    pthread_setname_np(pthread_self(), "players");
    run();
  });
}

void PlayService::Loop::run() {
  void* tag = nullptr;
  for (bool ok = false; (!is_stopping_ || calls > 0) && queue->Next(&tag, &ok);)
    (*static_cast<Completion*>(tag))(ok);
}

void PlayService::Loop::run_tasks() {
  std::vector<std::function<void()>> due;
  {
    const std::scoped_lock lock(mutex_);
    due.swap(tasks_);
  }
  for (const auto& task : due) task();
}

void PlayService::Loop::stop() {
  if (thread_.joinable()) {
    post([this] { is_stopping_ = true; });
    thread_.join();
  }
  {
    const std::scoped_lock lock(mutex_);
    is_closed_ = true;
  }
  queue->Shutdown();
  void* tag = nullptr;
  for (bool ok = false; queue->Next(&tag, &ok);) {
  }
  tasks_.clear();
}

PlayService::PlayService(host::GameHost& game, AdmissionControl& admission,
                         grpc::ServerBuilder& builder)
    : loop_(std::make_shared<Loop>(game, admission, builder)) {}

PlayService::~PlayService() = default;

void PlayService::start() { loop_->start(); }
void PlayService::stop() { loop_->stop(); }

}  // namespace almanac::net
