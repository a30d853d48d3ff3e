#include "server/net/gateway/http_port.hpp"

#include "server/net/gateway/gateway.hpp"
#include "server/net/gateway/world_routes.hpp"

namespace almanac::net {
namespace {

class HttpPort final : public Transport {
 public:
  HttpPort(const api::WorldSource& source, Listener& listener,
           const CurrentCertificate* certificate, Limiters limiters, PlayOverHttp play)
      : calls_(limiters.calls),
        add_route_(std::move(play.route)),
        gateway_(listener, certificate, limiters, std::move(play.origins), play.game_folder),
        world_(source, limiters, gateway_.server()) {}
  ~HttpPort() override { close(); }

  void start() override {
    auto routes = world_.routes();
    if (add_route_) routes.push_back(add_route_(gateway_.server()));
    gateway_.start(std::move(routes));
  }

  void wake() override { world_.wake(); }
  void set_serving(bool is_serving) override { gateway_.set_serving(is_serving); }
  WatchCounts counts() const override { return world_.counts(); }

  void close() override {
    calls_.close();
    world_.close();
    gateway_.close();
  }

 private:
  CallScheduler& calls_;
  const decltype(PlayOverHttp::route) add_route_;
  gateway::Gateway gateway_;
  gateway::WorldRoutes world_;
};

}  // namespace

std::unique_ptr<Transport> make_http_port(const api::WorldSource& source, Listener& listener,
                                          const CurrentCertificate* certificate, Limiters limiters,
                                          PlayOverHttp play) {
  return std::make_unique<HttpPort>(source, listener, certificate, limiters, std::move(play));
}

}  // namespace almanac::net
