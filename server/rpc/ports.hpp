// The two gRPC servers, for players and for operators.
#pragma once

#include <memory>

#include "server/rpc/admin_service.hpp"
#include "server/watch/port.hpp"
#include "server/watch/world_service.hpp"

namespace almanac::rpc {

// Bound before the world is opened, so that a port in use changes nothing.
struct Entrances {
  watch::Gate& gate;  // of the players' door
  watch::Door& players;
  watch::Door& admin;
  std::optional<watch::Certificate> certificate;
};

class Ports {
 public:
  // Throws if it cannot serve. `on_news` is called whenever the streams are woken.
  Ports(engine::Engine& engine, const watch::Source& source, const Entrances& entrances,
        AdminOptions options, std::function<void()> on_news);
  ~Ports();

  // What health says.
  void set_serving(bool is_serving);

  const watch::WorldService& world_service() const;

  // Ends every call while the world still answers. It may take any time.
  void close();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace almanac::rpc
