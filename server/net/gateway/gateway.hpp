// One HTTP port of the API. It finds each request's route, works out which protocol it is in, and
// applies the port's rules about origins and secrets. docs/http.md describes what it serves.
#pragma once

#include <atomic>
#include <map>

#include "server/net/gateway/route.hpp"
#include "server/net/gateway/site.hpp"
#include "server/net/gateway/workers.hpp"
#include "server/net/http/server.hpp"

namespace almanac::net::gateway {

// In order: construct, start(), close(). Any thread may call it.
class Gateway {
 public:
  // `limits` rate-limits what is not a call; it is null on the admin port.
  Gateway(Side side, Listener& listener, const std::optional<Certificate>& certificate,
          AdmissionControl* limits);
  ~Gateway() { close(); }

  void start(Routes routes);
  void set_serving(bool is_serving) { is_serving_ = is_serving; }
  void close();

  http::Server& server() { return server_; }
  Workers& workers() { return workers_; }

 private:
  void handle(http::Connection& connection, http::Request request);
  void serve_site(http::Connection& connection, const http::Request& request);
  void call(const Route& route, http::Connection& connection, http::Request request);
  void open(const Route& route, http::Connection& connection, http::Request request) const;
  void respond_later(http::Connection& connection, std::function<http::Response()> make);
  std::string take_bearer(http::Request& request) const;

  const Side side_;
  AdmissionControl* const limits_;
  Routes routes_;
  std::map<std::string, const Route*> by_path_;
  std::once_flag has_description_;
  std::string description_;
  std::atomic<bool> is_serving_ = true;
  std::atomic<bool> is_closing_ = false;
  http::Server server_;
  Workers workers_;
};

}  // namespace almanac::net::gateway
