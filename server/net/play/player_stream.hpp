// What a Play stream does whatever carries it: it admits the player, checks the order of their
// messages, and hands them to the world's thread.
#pragma once

#include "almanac/v1/play_service.pb.h"
#include "server/engine/engine.hpp"
#include "server/net/listener/admission_control.hpp"

namespace almanac::net {

// A transport calls the protected functions one at a time. Its close() must work on any thread.
class PlayerStream : public play::PlayerConnection {
 public:
  PlayerStream(engine::Engine& engine, AdmissionControl& admission, ClientAddress client)
      : engine_(engine), admission_(admission), client_(std::move(client)) {}

  void charge(std::chrono::nanoseconds cpu_time) final;

 protected:
  Result<void> admit_player(std::string_view secret);
  Result<void> admit_message();

  // `taken` runs on the world's thread once it has the message. Read the next one only then, which
  // applies backpressure to a flooding client.
  void take(const v1::PlayRequest& request, std::function<void()> taken);
  void end_of_requests();

  // May be called more than once.
  void leave_world() { engine_.leave(as_connection()); }
  void release_permit() { permit_.reset(); }

  virtual engine::Engine::Connection as_connection() = 0;

 private:
  engine::Engine& engine_;
  AdmissionControl& admission_;
  const ClientAddress client_;
  Permit permit_;
  bool has_joined_ = false;
};

}  // namespace almanac::net
