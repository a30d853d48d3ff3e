// What the server asks of the operating system: signals, ports and descriptors.
#pragma once

#include <memory>
#include <vector>

#include "shared/wire/data_folder.hpp"

namespace almanac::app {

// Catches SIGTERM, SIGINT and SIGHUP from its construction on.
class Signals {
 public:
  Signals();
  ~Signals();

  // Waits for the next one.
  int next();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

struct Listener {
  wire::HostAndPort address;
  std::string_view flag;
};

// Throws with the cause if they cannot all be listened on. gRPC only says that it failed, and by
// then the world would have been opened.
void check_can_listen(const std::vector<Listener>& listeners);

bool is_loopback(const wire::HostAndPort& address);

// gRPC stops accepting for good once it runs out.
void raise_descriptor_limit();

}  // namespace almanac::app
