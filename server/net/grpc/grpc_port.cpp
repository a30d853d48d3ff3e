#include "server/net/grpc/grpc_port.hpp"

#include "server/net/grpc/grpc_server.hpp"
#include "server/net/grpc/world_service.hpp"

namespace almanac::net {
namespace {

class GrpcPort final : public Transport {
 public:
  GrpcPort(const api::WorldSource& source, Listener& listener,
           const CurrentCertificate* certificate, Limiters limiters, const AddService& add_service)
      : server_(listener, certificate) {
    world_service_ = std::make_unique<WorldService>(source, limiters, server_.builder());
    if (add_service) other_service_ = add_service(server_.builder());
  }
  ~GrpcPort() override { close(); }

  void start() override {
    std::vector<std::string> services{"almanac.v1.WorldService"};
    if (other_service_) services.push_back(other_service_->full_name());
    server_.start(std::move(services));
    is_open_ = true;
    world_service_->start();
    if (other_service_) other_service_->start();
  }

  void wake() override { world_service_->wake(); }
  WatchCounts counts() const override { return world_service_->counts(); }
  void set_serving(bool is_serving) override { server_.set_serving(is_serving); }
  void stop_accepting() override { server_.stop_accepting(); }

  void close() override {
    if (!std::exchange(is_open_, false)) return;
    stop_accepting();
    world_service_->close();
    server_.shut_down();
    world_service_->stop();
    if (other_service_) other_service_->stop();
  }

 private:
  // The services must outlive their server.
  std::unique_ptr<WorldService> world_service_;
  std::unique_ptr<GrpcService> other_service_;
  GrpcServer server_;
  bool is_open_ = false;
};

}  // namespace

std::unique_ptr<Transport> make_grpc_port(const api::WorldSource& source, Listener& listener,
                                          const CurrentCertificate* certificate, Limiters limiters,
                                          const AddService& add_service) {
  return std::make_unique<GrpcPort>(source, listener, certificate, limiters, add_service);
}

}  // namespace almanac::net
