#include "server/net/admin/admin_ports.hpp"

#include <grpcpp/server_builder.h>

#include "server/net/admin/admin_routes.hpp"
#include "server/net/admin/admin_service.hpp"
#include "server/net/admin/timeline_route.hpp"
#include "server/net/gateway/gateway.hpp"
#include "server/net/grpc/grpc_server.hpp"

namespace almanac::net {
namespace {

class AdminGrpcPort final : public Transport {
 public:
  AdminGrpcPort(api::AdminApi& admin, Listener& listener, const CurrentCertificate* certificate)
      : service_(admin), server_(listener, certificate) {
    // gRPC parses this service's requests itself, so nothing would inflate them.
    server_.builder()
        .SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_GZIP, false)
        .RegisterService(&service_);
  }
  ~AdminGrpcPort() override { close(); }

  void start() override {
    server_.start({"almanac.v1.AdminService"});
    is_open_ = true;
  }
  void wake() override { service_.wake(); }
  void set_serving(bool is_serving) override { server_.set_serving(is_serving); }
  void stop_accepting() override { server_.stop_accepting(); }

  void close() override {
    if (!std::exchange(is_open_, false)) return;
    stop_accepting();
    service_.end_streams();
    server_.shut_down();
  }

 private:
  AdminService service_;  // it must outlive its server
  GrpcServer server_;
  bool is_open_ = false;
};

class AdminHttpPort final : public Transport {
 public:
  AdminHttpPort(api::AdminApi& admin, const api::WorldSource& source, Listener& listener,
                const CurrentCertificate* certificate)
      : admin_(admin),
        source_(source),
        gateway_(listener, certificate, std::nullopt),
        timelines_(admin, gateway_.server()) {}
  ~AdminHttpPort() override { close(); }

  void start() override {
    auto routes = gateway::admin_routes(admin_, source_, gateway_.server(), workers_);
    routes.push_back(timelines_.route());
    gateway_.start(std::move(routes));
  }
  void wake() override { timelines_.wake(); }
  void set_serving(bool is_serving) override { gateway_.set_serving(is_serving); }

  void close() override {
    gateway_.close();
    workers_.close();
  }

 private:
  api::AdminApi& admin_;
  const api::WorldSource& source_;
  gateway::Gateway gateway_;
  gateway::TimelineRoute timelines_;
  gateway::AdminWorkers workers_;
};

}  // namespace

std::unique_ptr<Transport> make_admin_grpc_port(api::AdminApi& admin, Listener& listener,
                                                const CurrentCertificate* certificate) {
  return std::make_unique<AdminGrpcPort>(admin, listener, certificate);
}

std::unique_ptr<Transport> make_admin_http_port(api::AdminApi& admin,
                                                const api::WorldSource& source, Listener& listener,
                                                const CurrentCertificate* certificate) {
  return std::make_unique<AdminHttpPort>(admin, source, listener, certificate);
}

}  // namespace almanac::net
