// Accepts a port's connections on a thread of its own, and hands over those that the gate admits.
// gRPC's own listener knows no limits, and stops for good once the process runs out of descriptors.
#pragma once

#include <functional>

#include "server/watch/gate.hpp"
#include "shared/wire/data_folder.hpp"

namespace almanac::watch {

class Door {
 public:
  // Throws with the cause if it cannot listen. `flag` is the one that names the address.
  Door(const wire::HostAndPort& address, std::string_view flag, Gate& gate);
  ~Door();

  // With the port that it was given, if it asked for 0.
  const wire::HostAndPort& address() const;
  bool is_loopback() const;

  // The taker owns the descriptor, which does not block, and closes it when it likes.
  void open(std::function<void(int descriptor)> take);
  void close();

  std::int64_t turned_away() const;

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace almanac::watch
