// The server's side of relaying: publishes the clock and each change of the timeline to NATS, and
// gives relays what they have missed. Its cost does not depend on what clients ask of the relays.
// Any thread may call it.
#pragma once

#include "server/net/fanout/transport.hpp"
#include "server/net/nats/nats_bus.hpp"

namespace almanac::net {

// Its wake() publishes without waiting for the next interval.
std::unique_ptr<Transport> make_publisher(const world::SnapshotSource& world, NatsBus& bus);

}  // namespace almanac::net
