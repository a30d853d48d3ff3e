#include "server/rpc/play_service.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>

#include "almanac/v1/play_service.grpc.pb.h"
#include "server/watch/caller.hpp"
#include "server/watch/secrets.hpp"
#include "shared/wire/channel.hpp"
#include "shared/wire/play.hpp"

namespace almanac::rpc {
namespace {

constexpr std::size_t kMinTokenBytes = 16;
constexpr std::size_t kMaxTokenBytes = 256;

// Runs errands in order on its own thread.
class Courier {
 public:
  void send(std::function<void()> errand) {
    const std::scoped_lock lock(mutex_);
    errands_.push_back(std::move(errand));
    wake_.notify_one();
  }

 private:
  void run(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (wake_.wait(lock, stop, [this] { return !errands_.empty(); })) {
      auto errands = std::exchange(errands_, {});
      lock.unlock();
      for (const auto& errand : errands) errand();
      errands.clear();
      lock.lock();
    }
  }

  std::mutex mutex_;
  std::condition_variable_any wake_;
  std::vector<std::function<void()>> errands_;
  std::jthread thread_{[this](const std::stop_token& stop) { run(stop); }};
};

// Every operation on the stream is started by the courier, so none can race another or follow
// Finish. The stream keeps itself alive until gRPC is done with it.
class PlayStream final : public grpc::ServerBidiReactor<v1::PlayRequest, v1::PlayResponse>,
                         public play::Line,
                         public std::enable_shared_from_this<PlayStream> {
 public:
  PlayStream(engine::Engine& engine, watch::Gate& gate, Courier& courier,
             grpc::CallbackServerContext& context)
      : engine_(engine),
        gate_(gate),
        origin_(watch::origin_of(context)),
        courier_(courier),
        context_(context) {}

  void start() {
    self_ = shared_from_this();
    const auto ticket = admit_stream(gate_, context_);
    if (!ticket) return close(ticket.error());
    ticket_ = *ticket;
    StartRead(&request_);
  }

  bool is_ready() const override { return !writing_; }

  void send(play::Update update) override {
    writing_ = true;
    later([this, update = std::move(update)] {
      response_ = wire::encode(update);
      StartWrite(&response_);
    });
  }

  void close(const std::optional<Refusal>& refusal) override {
    later([this, refusal] {
      finish(refusal ? wire::to_status(*refusal, context_) : grpc::Status::OK);
    });
  }

  void OnWriteDone(bool /*ok*/) override { writing_ = false; }

  // The next read waits until the world has taken this one, which holds a flooding client back.
  void OnReadDone(bool ok) override {
    if (!ok) return has_joined_ ? engine_.end_of_inputs(shared_from_this()) : close(std::nullopt);
    const bool is_first = !std::exchange(has_joined_, true);
    if (is_first != request_.has_join())
      return close(Refusal{Reason::kBadArgument, "a stream is one join, and then inputs"});
    const auto size = request_.join().token().size();
    if (is_first && (size < kMinTokenBytes || size > kMaxTokenBytes)) {
      return close(Refusal{Reason::kBadArgument, fmt::format("a token has from {} to {} bytes",
                                                             kMinTokenBytes, kMaxTokenBytes)});
    }
    const auto read_on = [self = shared_from_this()] {
      self->later([stream = self.get()] { stream->StartRead(&stream->request_); });
    };
    if (is_first) {
      engine_.join(shared_from_this(), request_.join().name(),
                   watch::digest(request_.join().token()), read_on);
    } else {
      engine_.receive(shared_from_this(), play::InputNumber{request_.input().number()},
                      gate_.admit_input(origin_, std::chrono::steady_clock::now()).and_then([&] {
                        return wire::decode(request_.input());
                      }),
                      read_on);
    }
  }

  void OnCancel() override {
    later([this] { finish(grpc::Status::CANCELLED); });
  }

  void OnDone() override {
    ticket_.reset();
    self_.reset();
  }

 private:
  void later(std::function<void()> operation) {
    courier_.send([self = shared_from_this(), operation = std::move(operation)] {
      if (!self->finished_) operation();
    });
  }

  void finish(const grpc::Status& status) {
    finished_ = true;
    engine_.leave(shared_from_this());
    Finish(status);
  }

  engine::Engine& engine_;
  watch::Gate& gate_;
  const watch::Origin origin_;
  watch::Ticket ticket_;
  Courier& courier_;
  grpc::CallbackServerContext& context_;
  std::shared_ptr<PlayStream> self_;
  v1::PlayRequest request_;
  v1::PlayResponse response_;
  std::atomic<bool> writing_ = false;
  bool has_joined_ = false;  // the reader's
  bool finished_ = false;    // the courier's
};

class PlayService final : public v1::PlayService::CallbackService {
 public:
  PlayService(engine::Engine& engine, watch::Gate& gate) : engine_(engine), gate_(gate) {}

  grpc::ServerBidiReactor<v1::PlayRequest, v1::PlayResponse>* Play(
      grpc::CallbackServerContext* context) override {
    const auto stream = std::make_shared<PlayStream>(engine_, gate_, courier_, *context);
    stream->start();
    return stream.get();
  }

 private:
  engine::Engine& engine_;
  watch::Gate& gate_;
  Courier courier_;
};

}  // namespace

std::unique_ptr<grpc::Service> make_play_service(engine::Engine& engine, watch::Gate& gate) {
  return std::make_unique<PlayService>(engine, gate);
}

}  // namespace almanac::rpc
