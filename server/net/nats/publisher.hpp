// The server's side of relaying: publishes frame sets to NATS and answers relays' calls. The cost
// depends on the zones that relays want, not on the watchers behind them. Any thread may call
// it.
#pragma once

#include "server/net/fanout/transport.hpp"
#include "server/net/listener/call_scheduler.hpp"
#include "server/net/nats/nats_bus.hpp"

namespace almanac::net {

// Its wake() publishes without waiting for the next interval. Destroying it closes the scheduler,
// whose jobs refer to it.
std::unique_ptr<Transport> make_publisher(const api::Source& source, NatsBus& bus,
                                          CallScheduler& calls);

}  // namespace almanac::net
