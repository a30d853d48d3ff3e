// What a Play stream does whatever carries it: it admits the player, checks the order of their
// messages, and hands them to the world's thread.
#pragma once

#include "server/host/game_host.hpp"
#include "server/net/listener/admission_control.hpp"
#include "shared/wire/game/play.hpp"

namespace almanac::net {

// A transport calls the protected functions on one thread. Its close() must work on any thread.
class PlayerStream : public play::PlayerConnection {
 public:
  PlayerStream(host::GameHost& game, AdmissionControl& admission)
      : game_(game), admission_(admission) {}

  void charge(std::chrono::nanoseconds cpu_time) final;

 protected:
  // From admission. The transport then calls close_unless_joined().
  static constexpr std::chrono::seconds kJoinDeadline{10};

  void close_unless_joined();
  Result<void> admit_player(const ClientAddress& client, std::string_view secret);
  Result<void> admit_message();

  // Whether to read the next message. If too many are on their way to the world's thread, it is
  // false until resume_reading(), which applies backpressure to a flooding client.
  bool take(const v1::PlayRequest& request);
  void end_of_requests();

  v1::PlayResponse encode(const play::Update& update) const {
    return wire::encode(update, tile_form_);
  }

  // May be called more than once.
  void leave_world() { game_.leave(as_connection()); }
  void release_permit() { permit_.reset(); }

  virtual host::Connection as_connection() = 0;

  // Called on the world's thread.
  virtual void resume_reading() = 0;

 private:
  host::GameHost& game_;
  AdmissionControl& admission_;
  ClientAddress client_{""};
  Permit permit_;
  std::atomic<int> on_their_way_ = 0;
  wire::TileForm tile_form_ = wire::TileForm::kMessages;
  bool has_joined_ = false;
};

}  // namespace almanac::net
