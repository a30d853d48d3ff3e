#include "client/core/play_stream.hpp"

#include "almanac/v1/world_service.pb.h"
#include "shared/wire/game/play.hpp"

namespace almanac::client {
namespace {

constexpr std::chrono::seconds kPlayTimeout{8};

bool is_transient(const wire::Failure& failure) {
  if (!failure.from_server) return failure.code != "UNIMPLEMENTED";
  return failure.code == "UNAVAILABLE" || failure.reason == name(Reason::kTooFast);
}

}  // namespace

// The world's id is fetched before every join, because another world may now be at the address.
PlayStream::PlayStream(Calls& calls, Identity identity, Profile& profile, WorldWatcher& watcher,
                       Listener listener)
    : identity_(std::move(identity)),
      profile_(profile),
      watcher_(watcher),
      listener_(std::move(listener)),
      stream_(
          calls,
          [this] {
            stream_.ask<v1::GetWorldResponse>(v1::GetWorldRequest(),
                                              std::bind_front(&PlayStream::join, this));
          },
          std::bind_front(&PlayStream::on_lost, this)) {}

void PlayStream::send(const play::Input& input) {
  v1::PlayRequest request;
  *request.mutable_input() = wire::encode(input);
  stream_.send(request.SerializeAsString());
}

void PlayStream::join(const v1::GetWorldResponse& world) {
  const auto token =
      world.play_enabled()
          ? profile_.token(world.world_id(), identity_.name)
          : refuse(Reason::kPlayIsOff,
                   "this world is only for watching: its rules turn play off, or this is a relay");
  if (!token) {
    wire::Failure failure = wire::to_failure(token.error());
    failure.from_server = true;
    return stream_.lose(failure);
  }
  watcher_.learn(world);
  v1::PlayRequest request;
  v1::Join& join = *request.mutable_join();
  join.set_name(identity_.name);
  join.set_token(*token);
  join.set_beside(identity_.beside);
  join.set_packed_tiles(true);
  stream_.open<v1::PlayResponse>(request, kPlayTimeout, [this](const v1::PlayResponse& message) {
    auto update = wire::decode(message);
    watcher_.look_at(position_of(update.self.position));
    if (update.sky) update.sky = watcher_.feed(std::move(*update.sky));
    listener_.on_update(update);
  });
}

void PlayStream::on_lost(const wire::Failure& failure) {
  const bool gives_up = !is_transient(failure);
  if (gives_up) stream_.give_up();
  watcher_.lose(describe(failure), gives_up);
  listener_.on_lost(gives_up
                        ? std::optional(Refusal{reason_named(failure.reason), describe(failure)})
                        : std::nullopt);
}

}  // namespace almanac::client
