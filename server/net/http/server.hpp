// Serves HTTP/1.1 on one port, with one thread for all of its connections.
#pragma once

#include <functional>

#include "server/net/http/connection.hpp"
#include "server/net/listener/certificate.hpp"
#include "server/net/listener/listener.hpp"
#include "server/net/listener/reply_budget.hpp"

namespace almanac::net::http {

struct Timeouts {
  std::chrono::milliseconds first_byte{10'000};  // of a new connection, after any TLS handshake
  std::chrono::milliseconds request{5'000};      // from its first byte to its last
  std::chrono::milliseconds idle{75'000};        // between requests
  std::chrono::milliseconds stalled{60'000};     // for a client that takes no byte of what is sent
  std::chrono::milliseconds linger{2'000};       // for a client to close, once we have
};

struct ServerOptions {
  // Runs on the server's thread, so it must be quick.
  std::function<void(Connection&, Request)> handle;
  const CurrentCertificate* certificate = nullptr;
  Fields headers;  // added to every response
  bool keeps_alive = true;
  Timeouts timeouts;
  ReplyBudget* replies = nullptr;
  // If unset, every path has the usual limit.
  std::function<std::size_t(const std::string& path)> max_body_bytes;
};

class Server {
 public:
  // Throws if the certificate cannot be used.
  Server(Listener& listener, ServerOptions options);
  ~Server();  // NOLINT(bugprone-exception-escape): as its definition says

  void start();

  // Runs `task` on the server's thread. Any thread may call it. After close() it does nothing.
  void post(std::function<void()> task);

  // On the server's thread: runs `task` at that time, in place of any task that was scheduled.
  void schedule(std::chrono::steady_clock::time_point time, std::function<void()> task);

  // Ends the streams, and gives the responses under way half a second to be sent.
  void close();

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace almanac::net::http
