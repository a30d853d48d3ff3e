#include "server/net/grpc/play_service.hpp"

#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>

#include "almanac/v1/play_service.grpc.pb.h"
#include "server/api/world/join.hpp"
#include "server/net/grpc/caller.hpp"
#include "shared/wire/channel.hpp"
#include "shared/wire/play.hpp"

namespace almanac::net {
namespace {

// Every operation on the stream is started on the one writer thread, so none can race another or
// follow Finish. The stream keeps itself alive until gRPC is done with it.
class PlayStream final : public grpc::ServerBidiReactor<v1::PlayRequest, v1::PlayResponse>,
                         public play::PlayerConnection,
                         public std::enable_shared_from_this<PlayStream> {
 public:
  PlayStream(engine::Engine& engine, AdmissionControl& admission, boost::asio::thread_pool& writer,
             grpc::CallbackServerContext& context)
      : engine_(engine),
        admission_(admission),
        client_(address_of_peer(context)),
        writer_(writer),
        context_(context) {}

  void start() {
    self_ = shared_from_this();
    const auto permit = admit_stream(admission_, context_, [this] { close(invitation_revoked()); });
    if (!permit) return close(permit.error());
    permit_ = *permit;
    post_to_writer([this] { StartRead(&request_); });
  }

  bool is_ready() const override { return !writing_; }

  void send(play::Update update) override {
    writing_ = true;
    post_to_writer([this, update = std::move(update)] {
      response_ = wire::encode(update);
      StartWrite(&response_);
    });
  }

  void close(const std::optional<Refusal>& refusal) override {
    post_to_writer([this, refusal] {
      finish(refusal ? wire::to_status(*refusal, context_) : grpc::Status::OK);
    });
  }

  void charge(std::chrono::nanoseconds cpu_time) override {
    admission_.charge_for_work(client_, cpu_time, std::chrono::steady_clock::now());
  }

  void OnWriteDone(bool /*ok*/) override { writing_ = false; }

  // The next read starts only once the world's thread has taken this message, which applies
  // backpressure to a flooding client.
  void OnReadDone(bool ok) override {
    if (!ok) return has_joined_ ? engine_.end_of_inputs(shared_from_this()) : close(std::nullopt);
    const bool is_first = !std::exchange(has_joined_, true);
    if (is_first != request_.has_join())
      return close(Refusal{Reason::kBadArgument, "a stream is one join, and then inputs"});
    const auto read_on = [self = shared_from_this()] {
      self->post_to_writer([stream = self.get()] { stream->StartRead(&stream->request_); });
    };
    if (is_first) {
      const auto token_hash = api::token_hash_of(request_.join());
      if (!token_hash) return close(token_hash.error());
      engine_.join(shared_from_this(), {request_.join().name(), *token_hash, permit_->invitation},
                   read_on);
    } else {
      engine_.receive(
          shared_from_this(), play::InputNumber{request_.input().number()},
          admission_.admit_input(client_, std::chrono::steady_clock::now()).and_then([&] {
            return wire::decode(request_.input());
          }),
          read_on);
    }
  }

  void OnCancel() override {
    post_to_writer([this] { finish(grpc::Status::CANCELLED); });
  }

  void OnDone() override {
    // Leave again: a join that was read just as the stream was cancelled can reach the world after
    // the leave() in finish().
    engine_.leave(self_);
    permit_.reset();
    self_.reset();
  }

 private:
  void post_to_writer(std::function<void()> operation) {
    boost::asio::post(writer_, [self = shared_from_this(), operation = std::move(operation)] {
      if (!self->finished_) operation();
    });
  }

  void finish(const grpc::Status& status) {
    finished_ = true;
    engine_.leave(shared_from_this());
    Finish(status);
  }

  engine::Engine& engine_;
  AdmissionControl& admission_;
  const ClientAddress client_;
  Permit permit_;
  boost::asio::thread_pool& writer_;
  grpc::CallbackServerContext& context_;
  std::shared_ptr<PlayStream> self_;
  v1::PlayRequest request_;
  v1::PlayResponse response_;
  std::atomic<bool> writing_ = false;
  bool has_joined_ = false;  // only in OnReadDone
  bool finished_ = false;    // only on the writer thread
};

class PlayService final : public v1::PlayService::CallbackService {
 public:
  PlayService(engine::Engine& engine, AdmissionControl& admission)
      : engine_(engine), admission_(admission) {}

  ~PlayService() override { writer_.join(); }

  grpc::ServerBidiReactor<v1::PlayRequest, v1::PlayResponse>* Play(
      grpc::CallbackServerContext* context) override {
    const auto stream = std::make_shared<PlayStream>(engine_, admission_, writer_, *context);
    stream->start();
    return stream.get();
  }

 private:
  engine::Engine& engine_;
  AdmissionControl& admission_;
  boost::asio::thread_pool writer_{1};
};

}  // namespace

std::unique_ptr<grpc::Service> make_play_service(engine::Engine& engine,
                                                 AdmissionControl& admission) {
  return std::make_unique<PlayService>(engine, admission);
}

}  // namespace almanac::net
