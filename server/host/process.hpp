// What a server or relay asks of the operating system: signals, descriptors and its supervisor.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>

#include "shared/wire/data_folder.hpp"

namespace almanac::host {

// Catches SIGTERM, SIGINT and SIGHUP from its construction on.
class Signals {
 public:
  Signals();
  ~Signals();

  // Waits for the next one, but no longer than that.
  std::optional<int> next(std::chrono::milliseconds patience);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

bool is_loopback(const wire::HostAndPort& address);

// Gives the new limit.
std::int64_t raise_descriptor_limit();

// gRPC can wait without limit for a peer that has stopped reading. False if this has given up on
// `close`, which would then hold up every destructor.
bool close_in_time(std::function<void()> close);

// Tells systemd, if that started the server: "READY=1".
void notify_supervisor(const char* state);

}  // namespace almanac::host
