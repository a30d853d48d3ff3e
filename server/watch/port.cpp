#include "server/watch/port.hpp"

#include <absl/synchronization/mutex.h>
#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/health_check_service_interface.h>
#include <grpcpp/resource_quota.h>
#include <grpcpp/security/server_credentials.h>
#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>

#include "shared/wire/channel.hpp"

namespace almanac::watch {
namespace {

constexpr std::chrono::milliseconds kGrace{500};
constexpr int kHandshakeMs = 10'000;
constexpr int kIdleMs = 120'000;
constexpr int kStreamsOnAPublicConnection = 100;
constexpr int kMaxThreads = 256;  // each single call that is being answered takes one

// Each open reflection stream takes a thread, and no gate stands before it.
class NoReflection final : public grpc::ServerBuilderOption {
 public:
  void UpdateArguments(grpc::ChannelArguments* /*arguments*/) override {}
  void UpdatePlugins(std::vector<std::unique_ptr<grpc::ServerBuilderPlugin>>* plugins) override {
    std::erase_if(*plugins,
                  [](const auto& plugin) { return plugin->name() == "proto_server_reflection"; });
  }
};

std::shared_ptr<grpc::ServerCredentials> credentials_of(
    const std::optional<Certificate>& certificate) {
  if (!certificate) return grpc::InsecureServerCredentials();
  grpc::SslServerCredentialsOptions options;
  options.pem_key_cert_pairs.push_back({certificate->key, certificate->chain});
  return grpc::SslServerCredentials(options);
}

}  // namespace

struct Port::Parts {
  Door& door;
  grpc::ServerBuilder builder;
  std::unique_ptr<grpc::experimental::ExternalConnectionAcceptor> acceptor;
  std::unique_ptr<grpc::Server> server;
  std::vector<std::string> services;
};

Port::Port(Door& door, const std::optional<Certificate>& certificate) {
  absl::SetMutexDeadlockDetectionMode(
      absl::OnDeadlockCycle::kIgnore);  // on in Debian's build, and slow
  grpc::EnableDefaultHealthCheckService(true);
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  parts_ = std::make_unique<Parts>(door);
  grpc::ServerBuilder& builder = parts_->builder;
  wire::configure(builder);
  builder.AddChannelArgument(GRPC_ARG_SERVER_HANDSHAKE_TIMEOUT_MS, kHandshakeMs);
  builder.AddChannelArgument(GRPC_ARG_MAX_CONNECTION_IDLE_MS, kIdleMs);
  // Each of these would cost every write or connection something, and does nothing for us.
  for (const char* feature : {GRPC_ARG_ENABLE_CHANNELZ, GRPC_ARG_ENABLE_PER_MESSAGE_COMPRESSION,
                              GRPC_ARG_HTTP2_BDP_PROBE})
    builder.AddChannelArgument(feature, 0);
  builder.SetResourceQuota(grpc::ResourceQuota().SetMaxThreads(kMaxThreads));
  if (!door.is_loopback()) {
    builder.AddChannelArgument(GRPC_ARG_MAX_CONCURRENT_STREAMS, kStreamsOnAPublicConnection);
    builder.SetOption(std::make_unique<NoReflection>());
  }
  using Kind = grpc::ServerBuilder::experimental_type::ExternalConnectionType;
  parts_->acceptor = builder.experimental().AddExternalConnectionAcceptor(
      Kind::FROM_FD, credentials_of(certificate));
}

Port::~Port() { parts_->door.close(); }

grpc::ServerBuilder& Port::builder() { return parts_->builder; }

void Port::start(std::vector<std::string> services) {
  parts_->server = parts_->builder.BuildAndStart();
  if (!parts_->server) throw std::runtime_error("cannot serve on " + parts_->door.address().text());
  parts_->services = std::move(services);
  parts_->services.emplace_back();
  set_serving(true);
  parts_->door.open([this](int descriptor) {
    grpc::experimental::ExternalConnectionAcceptor::NewConnectionParameters connection;
    connection.fd = descriptor;
    parts_->acceptor->HandleNewConnection(&connection);
  });
}

void Port::set_serving(bool is_serving) {
  for (const auto& service : parts_->services)
    parts_->server->GetHealthCheckService()->SetServingStatus(service, is_serving);
}

void Port::close_door() {
  if (parts_->server) parts_->server->GetHealthCheckService()->Shutdown();
  parts_->door.close();
}

void Port::shut_down() {
  if (parts_->server) parts_->server->Shutdown(std::chrono::system_clock::now() + kGrace);
}

}  // namespace almanac::watch
