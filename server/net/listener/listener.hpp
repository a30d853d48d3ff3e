// Accepts a port's connections on its own thread, and hands over those that admission control
// allows. It replaces gRPC's listener, which has no limits and stops permanently once the process
// runs out of descriptors.
#pragma once

#include <functional>

#include "server/net/listener/admission_control.hpp"
#include "shared/rpc/data_folder.hpp"

namespace almanac::net {

class Listener {
 public:
  // Throws if it cannot listen. `flag` is the command-line flag that set the address, for the error
  // message.
  Listener(const rpc::HostAndPort& address, std::string_view flag, AdmissionControl& admission);
  ~Listener();

  // The bound address. If port 0 was requested, this has the port that the system chose.
  const rpc::HostAndPort& address() const;
  bool is_loopback() const;
  AdmissionControl& admission() const;

  // Starts accepting. `take` gets each connection's non-blocking descriptor, owns it, and may close
  // it at any time. A connection that is over a limit is closed at once, and so is one that floods.
  // `now_and_then` runs on the listener's thread, twenty times a second.
  void open(std::function<void(int descriptor)> take, std::function<void()> now_and_then);

  // The same, for a taker that keeps each connection's permit until it closes it. It gets those
  // that are over a limit too, so that it can say why it refuses them.
  using TakeWithPermit = std::function<void(int descriptor, const ClientAddress&, Result<Permit>)>;
  void open(TakeWithPermit take);
  void close();

  std::int64_t refused_connections() const;

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace almanac::net
