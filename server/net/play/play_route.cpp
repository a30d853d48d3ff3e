#include "server/net/play/play_route.hpp"

#include "server/net/play/player_stream.hpp"

namespace almanac::net::gateway {
namespace {

// The world's thread calls is_ready(), send() and close(), which hand over to the port's thread.
class PlaySocket final : public RpcStream, public PlayerStream {
 public:
  PlaySocket(host::GameHost& game, AdmissionControl& admission, http::Server& server)
      : PlayerStream(game, admission), server_(server) {}

  bool is_ready() const override { return !is_writing_; }

  void send(play::Update update) override {
    is_writing_ = true;
    on_port_thread([update = std::move(update)](PlaySocket& self) {
      if (self.has_ended()) return;
      self.send_frame(http::share(frame_of(self.framing(), self.encode(update))));
      self.is_writing_ = self.is_congested();
    });
  }

  void close(const std::optional<Refusal>& refusal) override {
    on_port_thread([refusal](PlaySocket& self) { self.end(refusal); });
  }

 private:
  Result<void> admit(const StreamCall& call) override {
    return admit_player(call.connection.client(), call.bearer);
  }
  Result<void> admit_frame() override { return admit_message(); }
  std::optional<std::chrono::milliseconds> wait_for_request() const override {
    return kJoinDeadline;
  }
  void on_silence() override { close_unless_joined(); }
  void on_writable() override { is_writing_ = false; }

  void on_request(const Input& input) override {
    v1::PlayRequest request;
    if (const auto decoded = decode(input, request); !decoded) return end(decoded.error());
    if (!take(request)) set_reading(false);
  }

  void resume_reading() override {
    on_port_thread([](PlaySocket& self) { self.set_reading(true); });
  }

  void on_ended() override {
    leave_world();
    release_permit();
  }

  std::shared_ptr<PlaySocket> shared() {
    return std::static_pointer_cast<PlaySocket>(shared_from_this());
  }
  host::Connection as_connection() override { return shared(); }

  void on_port_thread(std::function<void(PlaySocket&)> task) {
    server_.post([self = shared(), task = std::move(task)] { task(*self); });
  }

  http::Server& server_;
  std::atomic<bool> is_writing_ = false;
};

}  // namespace

Route play_route(host::GameHost& game, AdmissionControl& admission, http::Server& server) {
  return {.method = method_of<v1::PlayRequest>(),
          .open =
              [&](const StreamCall& /*call*/) {
                return std::make_shared<PlaySocket>(game, admission, server);
              },
          .is_play = true};
}

}  // namespace almanac::net::gateway
