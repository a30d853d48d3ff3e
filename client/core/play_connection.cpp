#include "client/core/play_connection.hpp"

#include <grpcpp/channel.h>

#include "almanac/v1/play_service.grpc.pb.h"
#include "almanac/v1/world_service.pb.h"
#include "client/core/reconnecting_stream.hpp"
#include "shared/wire/call.hpp"
#include "shared/wire/play.hpp"

namespace almanac::client {
namespace {

using namespace std::chrono_literals;

constexpr std::chrono::milliseconds kPlayTimeout = 8s;

bool is_transient(const wire::Failure& failure) {
  if (!failure.from_server) return failure.code != "UNIMPLEMENTED";
  return failure.code == "UNAVAILABLE" || failure.reason == name(Reason::kTooFast);
}

}  // namespace

class PlayConnection::Stream {
 public:
  Stream(const std::string& address, Identity identity, WorldWatcher& watch,
         std::function<void()> on_change)
      : caller_{.channel = wire::connect(address), .service = "WorldService", .timeout = 3s},
        stub_(caller_.channel),
        identity_(std::move(identity)),
        watch_(watch),
        on_change_(std::move(on_change)),
        reconnecting_(std::bind_front(&Stream::read, this), std::bind_front(&Stream::on_lost, this),
                      kPlayTimeout) {}

  bool send(const play::Input& input) {
    v1::PlayRequest request;
    *request.mutable_input() = wire::encode(input);
    const std::scoped_lock lock(write_mutex_);
    return open_ != nullptr && open_->Write(request);
  }

  std::vector<Arrival> take() {
    reconnecting_.check_silence();
    const std::scoped_lock lock(mutex_);
    return std::exchange(arrivals_, {});
  }

 private:
  using Call = grpc::ClientReaderWriter<v1::PlayRequest, v1::PlayResponse>;

  // Fetches the world's id before every join, because a different world may now be at the address.
  std::optional<v1::PlayRequest> prepare_join() {
    v1::GetWorldResponse world;
    early_failure_ = caller_.call(v1::GetWorldRequest(), world);
    if (early_failure_) return std::nullopt;
    const auto token =
        world.play_enabled()
            ? player_token(world.world_id(), identity_.name)
            : refuse(
                  Reason::kPlayIsOff,
                  "this world is only for watching: its rules turn play off, or this is a relay");
    if (!token) {
      early_failure_ = wire::to_failure(token.error());
      early_failure_->from_server = true;
      return std::nullopt;
    }
    v1::PlayRequest request;
    v1::Join& join = *request.mutable_join();
    join.set_name(identity_.name);
    join.set_token(*token);
    join.set_beside(identity_.beside);
    join.set_neighbour_changes(true);
    join.set_packed_tiles(true);
    return request;
  }

  grpc::Status read(grpc::ClientContext& context, const std::function<void()>& heard) {
    const auto join = gave_up_ ? std::nullopt : prepare_join();
    if (!join) return grpc::Status::CANCELLED;
    const auto call = stub_.Play(&context);
    call->Write(*join);
    for (v1::PlayResponse message; call->Read(&message);) {
      heard();
      set_open(call.get());
      auto update = wire::decode(message);
      watch_.look_at(position_of(update.self.position));
      if (update.sky) update.sky = watch_.feed(std::move(*update.sky));
      deliver(std::move(update));
    }
    set_open(nullptr);
    return call->Finish();
  }

  void on_lost(const wire::Failure& reported) {
    if (gave_up_) return;
    const wire::Failure failure = early_failure_.value_or(reported);
    gave_up_ = !is_transient(failure);
    watch_.lose(describe(failure), gave_up_);
    deliver(gave_up_ ? Disconnect{Refusal{reason_named(failure.reason), describe(failure)}}
                     : Disconnect{});
  }

  // Only the reading thread writes open_, so it can compare without write_mutex_, which a blocked
  // send() may hold.
  void set_open(Call* call) {
    if (open_ == call) return;
    const std::scoped_lock lock(write_mutex_);
    open_ = call;
  }

  void deliver(Arrival arrival) {
    {
      const std::scoped_lock lock(mutex_);
      arrivals_.push_back(std::move(arrival));
    }
    on_change_();
  }

  const wire::Caller caller_;
  v1::PlayService::Stub stub_;
  const Identity identity_;
  WorldWatcher& watch_;
  const std::function<void()> on_change_;

  // Used only on the reconnecting stream's thread.
  std::optional<wire::Failure> early_failure_;
  bool gave_up_ = false;

  std::mutex write_mutex_;
  Call* open_ = nullptr;
  std::mutex mutex_;
  std::vector<Arrival> arrivals_;
  ReconnectingStream reconnecting_;
};

PlayConnection::PlayConnection(const std::string& address, Identity identity, WorldWatcher& watch,
                               std::function<void()> on_change)
    : stream_(std::make_unique<Stream>(address, std::move(identity), watch, std::move(on_change))) {
}

PlayConnection::~PlayConnection() = default;

bool PlayConnection::send(const play::Input& input) { return stream_->send(input); }

std::vector<Arrival> PlayConnection::take() { return stream_->take(); }

}  // namespace almanac::client
