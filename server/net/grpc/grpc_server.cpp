#include "server/net/grpc/grpc_server.hpp"

#include <absl/synchronization/mutex.h>
#include <grpc/grpc_security.h>
#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/health_check_service_interface.h>
#include <grpcpp/resource_quota.h>
#include <grpcpp/security/server_credentials.h>
#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>

#include "shared/rpc/channel.hpp"

namespace almanac::net {
namespace {

constexpr std::chrono::milliseconds kGrace{500};
constexpr int kHandshakeMs = 10'000;
constexpr int kIdleMs = 120'000;
constexpr int kStreamsOnAPublicConnection = 100;
constexpr int kMaxThreads =
    128;  // each admin call in progress takes one, as does a timeline stream

// gRPC resets streams once its buffers take more than this. It is the last defence against a
// message that grows too slowly for the FloodGuard, and leaves room for all that is legal.
std::size_t memory_for(const Quota& in_use) {
  return (std::size_t{192} << 20) + static_cast<std::size_t>(in_use.connections) * (128 << 10) +
         static_cast<std::size_t>(in_use.streams) * (32 << 10);
}

// Turns reflection off: each open reflection stream takes a thread, and bypasses admission control.
class NoReflection final : public grpc::ServerBuilderOption {
 public:
  void UpdateArguments(grpc::ChannelArguments* /*arguments*/) override {}
  void UpdatePlugins(std::vector<std::unique_ptr<grpc::ServerBuilderPlugin>>* plugins) override {
    std::erase_if(*plugins,
                  [](const auto& plugin) { return plugin->name() == "proto_server_reflection"; });
  }
};

// TLS with whichever certificate is current at each handshake. The C++ interface can only watch
// files, and would take up a pair that is half replaced.
class RenewableCredentials final : public grpc::ServerCredentials {
 public:
  explicit RenewableCredentials(const CurrentCertificate& certificate)
      : certificate_(certificate) {}

  void SetAuthMetadataProcessor(
      const std::shared_ptr<grpc::AuthMetadataProcessor>& /*processor*/) override {}

 private:
  int AddPortToServer(const std::string& address, grpc_server* server) override {
    const std::unique_ptr<grpc_server_credentials, decltype(&grpc_server_credentials_release)> tls(
        grpc_ssl_server_credentials_create_with_options(
            grpc_ssl_server_credentials_create_options_using_config_fetcher(
                GRPC_SSL_DONT_REQUEST_CLIENT_CERTIFICATE, fetch, this)),
        grpc_server_credentials_release);
    return grpc_server_add_http2_port(server, address.c_str(), tls.get());
  }

  static grpc_ssl_certificate_config_reload_status fetch(
      void* credentials, grpc_ssl_server_certificate_config** config) {
    auto& self = *static_cast<RenewableCredentials*>(credentials);
    const std::scoped_lock lock(self.mutex_);
    const auto current = self.certificate_.get();
    if (std::exchange(self.in_use_, current) == current)
      return GRPC_SSL_CERTIFICATE_CONFIG_RELOAD_UNCHANGED;
    const grpc_ssl_pem_key_cert_pair pair{current->key.c_str(), current->chain.c_str()};
    // gRPC asserts that there are roots for clients' certificates, though it asks for none.
    *config = grpc_ssl_server_certificate_config_create(current->chain.c_str(), &pair, 1);
    return GRPC_SSL_CERTIFICATE_CONFIG_RELOAD_NEW;
  }

  const CurrentCertificate& certificate_;
  std::mutex mutex_;
  std::shared_ptr<const Certificate> in_use_;
};

}  // namespace

struct GrpcServer::Impl {
  Listener& listener;
  std::shared_ptr<grpc::ServerCredentials> credentials;
  grpc::ResourceQuota quota;
  grpc::ServerBuilder builder;
  std::unique_ptr<grpc::experimental::ExternalConnectionAcceptor> acceptor;
  std::unique_ptr<grpc::Server> server;
  std::vector<std::string> services;
};

GrpcServer::GrpcServer(Listener& listener, const CurrentCertificate* certificate) {
  absl::SetMutexDeadlockDetectionMode(
      absl::OnDeadlockCycle::kIgnore);  // slow, and on in Debian's build
  grpc::EnableDefaultHealthCheckService(true);
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  impl_ = std::make_unique<Impl>(listener);
  grpc::ServerBuilder& builder = impl_->builder;
  rpc::configure(builder);
  builder.AddChannelArgument(GRPC_ARG_SERVER_HANDSHAKE_TIMEOUT_MS, kHandshakeMs);
  builder.AddChannelArgument(GRPC_ARG_MAX_CONNECTION_IDLE_MS, kIdleMs);
  // These features add a cost to every write or connection, and we use none of them.
  for (const char* feature : {GRPC_ARG_ENABLE_CHANNELZ, GRPC_ARG_ENABLE_PER_MESSAGE_COMPRESSION,
                              GRPC_ARG_HTTP2_BDP_PROBE})
    builder.AddChannelArgument(feature, 0);
  // gRPC would inflate a request whole, to a thousand times its size. parse_into() does it instead.
  builder.AddChannelArgument(GRPC_ARG_ENABLE_PER_MESSAGE_DECOMPRESSION, 0);
  builder.SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_DEFLATE, false);
  builder.SetResourceQuota(impl_->quota.SetMaxThreads(kMaxThreads));
  if (!listener.is_loopback()) {
    builder.AddChannelArgument(GRPC_ARG_MAX_CONCURRENT_STREAMS, kStreamsOnAPublicConnection);
    builder.SetOption(std::make_unique<NoReflection>());
  }
  using Kind = grpc::ServerBuilder::experimental_type::ExternalConnectionType;
  impl_->credentials = certificate != nullptr ? std::make_shared<RenewableCredentials>(*certificate)
                                              : grpc::InsecureServerCredentials();
  impl_->acceptor =
      builder.experimental().AddExternalConnectionAcceptor(Kind::FROM_FD, impl_->credentials);
}

GrpcServer::~GrpcServer() { impl_->listener.close(); }

grpc::ServerBuilder& GrpcServer::builder() { return impl_->builder; }

void GrpcServer::start(std::vector<std::string> services) {
  impl_->server = impl_->builder.BuildAndStart();
  if (!impl_->server)
    throw std::runtime_error("cannot serve on " + impl_->listener.address().text());
  impl_->services = std::move(services);
  impl_->services.emplace_back();
  set_serving(true);
  const auto take = [this](int descriptor) {
    grpc::experimental::ExternalConnectionAcceptor::NewConnectionParameters connection;
    connection.fd = descriptor;
    impl_->acceptor->HandleNewConnection(&connection);
  };
  impl_->listener.open(
      take, [this] { impl_->quota.Resize(memory_for(impl_->listener.admission().in_use())); });
}

void GrpcServer::set_serving(bool is_serving) {
  for (const auto& service : impl_->services)
    impl_->server->GetHealthCheckService()->SetServingStatus(service, is_serving);
}

void GrpcServer::stop_accepting() {
  if (impl_->server) impl_->server->GetHealthCheckService()->Shutdown();
  impl_->listener.close();
}

void GrpcServer::shut_down() {
  if (impl_->server) impl_->server->Shutdown(std::chrono::system_clock::now() + kGrace);
}

}  // namespace almanac::net
