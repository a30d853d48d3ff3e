#include "tests/support/socket.hpp"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>

#include "shared/rpc/data_folder.hpp"
#include "tests/support/process.hpp"
#include "tests/support/stream.hpp"

namespace almanac::test {

Socket::Socket(const std::string& address, int from)
    : descriptor_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  const sockaddr_in place{
      AF_INET, htons(or_throw(rpc::parse_address(address)).port), {htonl(INADDR_LOOPBACK)}};
  const timeval patience{kTimeout.count()};
  const linger reset{1, 0};
  setsockopt(descriptor_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  setsockopt(descriptor_, SOL_SOCKET, SO_LINGER, &reset, sizeof reset);
  const sockaddr_in source{AF_INET, 0, {htonl(INADDR_LOOPBACK - 1 + from)}};
  if (from != 1)
    static_cast<void>(bind(descriptor_, reinterpret_cast<const sockaddr*>(&source), sizeof source));
  if (connect(descriptor_, reinterpret_cast<const sockaddr*>(&place), sizeof place) == 0) return;
  const int cause = errno;
  close(descriptor_);
  throw std::system_error(cause, std::generic_category(), "cannot connect to " + address);
}

Socket::~Socket() {
  if (descriptor_ >= 0) close(descriptor_);
}

void Socket::send(std::string_view bytes) const {
  ::send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
}

std::string Socket::read_to_end() const {
  std::string all;
  for (std::array<char, 4096> buffer{};;) {
    const auto count = read(descriptor_, buffer.data(), buffer.size());
    if (count < 0 && errno == EAGAIN) throw std::runtime_error("the connection stays open");
    if (count <= 0) return all;
    all.append(buffer.data(), count);
  }
}

std::string Socket::read_through(std::string_view text) const {
  std::string all;
  for (std::array<char, 4096> buffer{}; all.find(text) == std::string::npos;) {
    const auto count = read(descriptor_, buffer.data(), buffer.size());
    if (count <= 0) throw std::runtime_error(fmt::format("'{}' is not in: {}", text, all));
    all.append(buffer.data(), count);
  }
  return all;
}

std::string free_port() {
  const int probe = socket(AF_INET, SOCK_STREAM, 0);
  sockaddr_in place{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof place;
  const bool is_bound = bind(probe, reinterpret_cast<sockaddr*>(&place), size) == 0 &&
                        getsockname(probe, reinterpret_cast<sockaddr*>(&place), &size) == 0;
  close(probe);
  if (!is_bound) throw std::runtime_error("there is no free port");
  return std::to_string(ntohs(place.sin_port));
}

double metric(const std::string& address, const std::string& name) {
  const Socket socket(address);
  socket.send("GET /metrics HTTP/1.1\r\nHost: test\r\n\r\n");
  const auto page = socket.read_to_end();
  const auto found = page.find("\n" + name + " ");
  return found == std::string::npos ? 0 : std::stod(page.substr(found + name.size() + 2));
}

std::string health_of(const std::string& target) {
  RawStream call(target, "/grpc.health.v1.Health/Check");
  call.write("");
  call.finish_writing();
  const auto reply = call.read();
  if (!reply) return call.end().code;
  return *reply == "\x08\x01" ? "SERVING" : "NOT_SERVING";
}

}  // namespace almanac::test
