// What a transport serves: a port for players and one for operators. They are bound before the
// world is opened, so a port in use fails startup with the world untouched.
#pragma once

#include "server/net/listener/call_scheduler.hpp"
#include "server/net/listener/certificate.hpp"
#include "server/net/listener/listener.hpp"

namespace almanac::net {

struct Ports {
  Limiters limiters;  // for the players' port
  std::optional<Listener>& players;
  std::optional<Listener>& admin;
  const CurrentCertificate* certificate = nullptr;
};

}  // namespace almanac::net
