#include "server/net/grpc/play_service.hpp"

#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>

#include "almanac/v1/play_service.grpc.pb.h"
#include "server/net/grpc/caller.hpp"
#include "server/net/play/player_stream.hpp"
#include "shared/wire/channel.hpp"
#include "shared/wire/play.hpp"

namespace almanac::net {
namespace {

// Every operation on the stream is started on the one writer thread, so none can race another or
// follow Finish. The stream keeps itself alive until gRPC is done with it.
class PlayStream final : public grpc::ServerBidiReactor<v1::PlayRequest, v1::PlayResponse>,
                         public PlayerStream,
                         public std::enable_shared_from_this<PlayStream> {
 public:
  PlayStream(engine::Engine& engine, AdmissionControl& admission, boost::asio::thread_pool& writer,
             grpc::CallbackServerContext& context)
      : PlayerStream(engine, admission, address_of_peer(context)),
        writer_(writer),
        context_(context) {}

  void start() {
    self_ = shared_from_this();
    if (const auto admitted = admit_player(bearer_of(context_)); !admitted)
      return close(admitted.error());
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

  void OnWriteDone(bool /*ok*/) override { writing_ = false; }

  void OnReadDone(bool ok) override {
    if (!ok) return end_of_requests();
    take(request_, [self = shared_from_this()] {
      self->post_to_writer([stream = self.get()] { stream->StartRead(&stream->request_); });
    });
  }

  void OnCancel() override {
    post_to_writer([this] { finish(grpc::Status::CANCELLED); });
  }

  void OnDone() override {
    // Leave again: a join that was read just as the stream was cancelled can reach the world after
    // finish() has left it.
    leave_world();
    release_permit();
    self_.reset();
  }

 private:
  engine::Engine::Connection as_connection() override { return shared_from_this(); }

  void post_to_writer(std::function<void()> operation) {
    boost::asio::post(writer_, [self = shared_from_this(), operation = std::move(operation)] {
      if (!self->finished_) operation();
    });
  }

  void finish(const grpc::Status& status) {
    finished_ = true;
    leave_world();
    Finish(status);
  }

  boost::asio::thread_pool& writer_;
  grpc::CallbackServerContext& context_;
  std::shared_ptr<PlayStream> self_;
  v1::PlayRequest request_;
  v1::PlayResponse response_;
  std::atomic<bool> writing_ = false;
  bool finished_ = false;  // only on the writer thread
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
