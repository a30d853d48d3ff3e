// What a server or relay asks of the operating system: signals, descriptors and its supervisor.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>

#include "shared/rpc/data_folder.hpp"

namespace almanac::process {

// Catches SIGTERM, SIGINT and SIGHUP from its construction on.
class Signals {
 public:
  Signals();
  ~Signals();

  // Waits up to `timeout` for the next signal, and returns its number.
  std::optional<int> next(std::chrono::milliseconds timeout);

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

bool is_loopback(const rpc::HostAndPort& address);

// Raises the limit on open descriptors as far as allowed, and returns the new limit.
std::int64_t raise_descriptor_limit();

// Keeps threads from reserving address space that they never use, which a cap on memory such as
// `ulimit -v` counts. Call it before any thread starts.
void limit_reservations();

// Runs `close` with a deadline, because gRPC can wait forever for a peer that has stopped reading.
// Returns false on timeout. The caller must then exit without running destructors, which would
// block too.
bool close_with_deadline(std::function<void()> close);

// Sends a state such as "READY=1" to systemd, if systemd started this process.
void notify_supervisor(const char* state);

}  // namespace almanac::process
