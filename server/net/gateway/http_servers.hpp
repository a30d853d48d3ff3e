// The two HTTP ports, for players and for operators. Either or both may be off.
#pragma once

#include "server/net/fanout/subscriptions.hpp"
#include "server/net/fanout/transport.hpp"
#include "server/net/listener/call_scheduler.hpp"
#include "server/net/listener/certificate.hpp"
#include "server/net/listener/listener.hpp"

namespace almanac::host {
class GameHost;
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

class HttpServers final : public Transport {
 public:
  // A relay has no game and no admin API. The world's thread must stop before this is destroyed.
  HttpServers(const api::Source& source, const HttpListeners& listeners,
              host::GameHost* game = nullptr, api::AdminApi* admin = nullptr);
  ~HttpServers() override;

  void start() override;
  void wake() override;
  void set_serving(bool is_serving) override;
  WatchCounts counts() const override;
  void close() override;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace almanac::net
