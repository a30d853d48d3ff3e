// One HTTP port of the API. It finds each request's route, works out which protocol it is in, and
// applies the port's rules about origins and secrets. docs/api.md describes what it serves.
#pragma once

#include <atomic>
#include <map>

#include "server/net/gateway/browser_game.hpp"
#include "server/net/gateway/origins.hpp"
#include "server/net/gateway/route.hpp"
#include "server/net/gateway/site.hpp"
#include "server/net/http/server.hpp"
#include "server/net/listener/call_scheduler.hpp"

namespace almanac::net::gateway {

// In order: construct, start(), close(). Any thread may call it.
class Gateway {
 public:
  // The admin port has no `limiters`. `play_origins` are as in PlayOrigins, and `game_folder` as in
  // BrowserGame.
  Gateway(Listener& listener, const CurrentCertificate* certificate,
          std::optional<Limiters> limiters, std::vector<std::string> play_origins = {},
          const std::filesystem::path& game_folder = {});
  ~Gateway() { close(); }

  void start(Routes routes);
  void set_serving(bool is_serving) { is_serving_ = is_serving; }
  void close();

  http::Server& server() { return server_; }

 private:
  std::size_t max_body_bytes(const std::string& path) const;
  void handle(http::Connection& connection, http::Request request);
  void serve_site(http::Connection& connection, const http::Request& request);
  void serve_game(http::Connection& connection, const http::Request& request);
  void call(const Route& route, http::Connection& connection, http::Request request);
  void open(const Route& route, http::Connection& connection, http::Request request) const;
  std::string take_bearer(http::Request& request) const;

  const Side side_;
  AdmissionControl* const limits_;
  const PlayOrigins play_origins_;
  std::optional<BrowserGame> game_;
  Routes routes_;
  std::map<std::string, const Route*> by_path_;
  std::string description_;  // made when it is first asked for
  std::atomic<bool> is_serving_ = true;
  std::atomic<bool> is_closing_ = false;
  http::Server server_;
};

}  // namespace almanac::net::gateway
