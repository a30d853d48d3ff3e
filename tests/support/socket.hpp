// A bare TCP connection to a port of this machine.
#pragma once

#include <string>
#include <utility>

namespace almanac::test {

class Socket {
 public:
  // Throws if nothing listens at 127.0.0.1:PORT. It connects from 127.0.0.`from`.
  explicit Socket(const std::string& address, int from = 1);
  Socket(Socket&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}

  // Resets the connection, as a client that vanishes would.
  ~Socket();

  int descriptor() const { return descriptor_; }
  void send(std::string_view bytes) const;

  // Reads until the peer closes. Throws on a timeout.
  std::string read_to_end() const;

  // Reads until `text` has come, and gives all that it has read. Throws if the peer closes first.
  std::string read_through(std::string_view text) const;

 private:
  int descriptor_;
};

// A port of 127.0.0.1, for a program that cannot be told to pick its own.
std::string free_port();

// One sample of a Prometheus page, by its name and labels; 0 if it is not there.
double metric(const std::string& address, const std::string& name);

// "SERVING" or "NOT_SERVING", or else how the call ended.
std::string health_of(const std::string& target);

}  // namespace almanac::test
