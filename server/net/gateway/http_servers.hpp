// The two HTTP ports, for players and for operators. Either or both may be off.
#pragma once

#include "server/net/fanout/subscriptions.hpp"
#include "server/net/listener/call_scheduler.hpp"
#include "server/net/listener/certificate.hpp"
#include "server/net/listener/listener.hpp"

namespace almanac::engine {
class Engine;
}
namespace almanac::api {
class AdminApi;
}

namespace almanac::net {

struct HttpListeners {
  Limiters limiters;  // shared with the players' gRPC port
  std::optional<Listener>& players;
  std::optional<Listener>& admin;
  const CurrentCertificate* certificate = nullptr;
  std::vector<std::string> play_origins;  // whose pages may play with no invitation
};

// In order: construct, start(), close(). Any thread may call it.
class HttpServers {
 public:
  // Throws if it cannot serve.
  HttpServers(const api::Source& source, const HttpListeners& listeners);
  ~HttpServers();

  // A relay has neither argument. The engine's thread must stop before this object is destroyed.
  void start(engine::Engine* engine = nullptr, api::AdminApi* admin = nullptr);

  // Call when the source has changed.
  void wake();
  void set_serving(bool is_serving);
  WatchCounts counts() const;

  // Ends every call.
  void close();

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace almanac::net
