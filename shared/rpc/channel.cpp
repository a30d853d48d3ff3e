#include "shared/rpc/channel.hpp"

#include <grpc/support/log.h>
#include <grpcpp/client_context.h>
#include <grpcpp/create_channel.h>
#include <grpcpp/security/credentials.h>
#include <grpcpp/server_builder.h>
#include <grpcpp/server_context.h>

#include <algorithm>
#include <atomic>
#include <mutex>

#include "shared/base/text/unicode.hpp"
#include "shared/base/types/enums.hpp"
#include "shared/rpc/request_size.hpp"
#include "shared/rpc/target.hpp"

namespace almanac::rpc {
namespace {

constexpr const char* kReasonTrailer = "almanac-reason";
constexpr int kPingIntervalMs = 20'000;
constexpr int kPingTimeoutMs = 10'000;
constexpr int kMaxReplyBytes = 64 << 20;

// A status travels percent-encoded in a header, and clients drop headers over 8 KiB.
constexpr std::size_t kMaxMessageBytes = 2'000;

constexpr auto kCodeNames = sky::words(
    "OK", "CANCELLED", "UNKNOWN", "INVALID_ARGUMENT", "DEADLINE_EXCEEDED", "NOT_FOUND",
    "ALREADY_EXISTS", "PERMISSION_DENIED", "RESOURCE_EXHAUSTED", "FAILED_PRECONDITION", "ABORTED",
    "OUT_OF_RANGE", "UNIMPLEMENTED", "INTERNAL", "UNAVAILABLE", "DATA_LOSS", "UNAUTHENTICATED");

struct Tally {
  std::mutex mutex;
  std::map<Reason, std::int64_t> counts;
};

Tally& tally() {
  static Tally sent;
  return sent;
}

std::string code_name(grpc::StatusCode code) {
  const auto index = static_cast<std::size_t>(code);
  return std::string(index < kCodeNames.size() ? kCodeNames[index] : "UNKNOWN");
}

namespace tls = grpc::experimental;

class Pin final : public tls::ExternalCertificateVerifier {
 public:
  explicit Pin(std::string fingerprint) : fingerprint_(std::move(fingerprint)) {}

  bool Verify(tls::TlsCustomVerificationCheckRequest* request,
              std::function<void(grpc::Status)> /*later*/, grpc::Status* verdict) override {
    const auto pem = request->peer_cert();
    if (fingerprint_of({pem.data(), pem.size()}) != fingerprint_)
      *verdict = {grpc::UNAUTHENTICATED, "fingerprint differs"};
    return true;
  }

  void Cancel(tls::TlsCustomVerificationCheckRequest* /*request*/) override {}

 private:
  const std::string fingerprint_;
};

// Given no authority, gRPC spends 30 ms loading the system's, even if it is to check none. This
// one's key was never kept.
constexpr const char* kUnusedAuthority = R"(-----BEGIN CERTIFICATE-----
MIG+MHICAQEwBQYDK2VwMAwxCjAIBgNVBAMMAS0wHhcNMjcwMTAyMTUxODU0WhcN
MjcwMTAzMTUxODU0WjAMMQowCAYDVQQDDAEtMCowBQYDK2VwAyEAp3OP3M/pcRua
Co1fPxFxp8UqR6ZX/Q2sf1se4RfusDkwBQYDK2VwA0EA5CFYUcEqqFF9Y2beUJC2
hqgVjyiTBbAT5izLpaAVhAw/N8qI9Sj1jaVmOeOLTcZp+xJKMELxNj/xFPU2E8u8
Bg==
-----END CERTIFICATE-----
)";

std::shared_ptr<grpc::ChannelCredentials> pinned_to(const std::string& fingerprint) {
  // Checking the fingerprint replaces both the certificate authority and the host name checks.
  tls::TlsChannelCredentialsOptions options;
  options.set_certificate_provider(
      std::make_shared<tls::StaticDataCertificateProvider>(kUnusedAuthority));
  options.watch_root_certs();
  options.set_verify_server_certs(false);
  options.set_check_call_host(false);
  options.set_certificate_verifier(tls::ExternalCertificateVerifier::Create<Pin>(fingerprint));
  return tls::TlsCredentials(options);
}

// The secret goes with every call as `authorization: Bearer SECRET`, and only over TLS.
std::shared_ptr<grpc::ChannelCredentials> credentials_for(const Target& target) {
  if (!target.is_tls) return grpc::InsecureChannelCredentials();
  auto channel =
      target.fingerprint.empty() ? grpc::SslCredentials({}) : pinned_to(target.fingerprint);
  return target.secret.empty() ? channel
                               : grpc::CompositeChannelCredentials(
                                     channel, grpc::AccessTokenCredentials(target.secret));
}

}  // namespace

std::shared_ptr<grpc::Channel> connect(const std::string& address) {
  const auto target = parse_target(address);
  if (!target) throw std::runtime_error(target.error().message);
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, kPingIntervalMs);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, kPingTimeoutMs);
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 200);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 2'000);
  // Despite its name, this is how long one attempt to connect may take.
  arguments.SetInt(GRPC_ARG_MIN_RECONNECT_BACKOFF_MS, 5'000);
  arguments.SetMaxReceiveMessageSize(kMaxReplyBytes);
  return grpc::CreateCustomChannel("dns:///" + target->address.text(), credentials_for(*target),
                                   arguments);
}

void configure(grpc::ServerBuilder& builder) {
  // Ping rarely: a watcher sends nothing, so it is always due a keepalive ping, and a ping costs as
  // much as several frames.
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, 6 * kPingIntervalMs);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, 2 * kPingTimeoutMs);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS,
                             kPingIntervalMs / 4);
  // Each call applies its own limit, which is mostly far lower.
  builder.SetMaxReceiveMessageSize(kMaxLargeRequestBytes);
}

void route_grpc_log(void (*sink)(const char* message)) {
  static std::atomic<void (*)(const char*)> current;
  current = sink;
  gpr_set_log_function([](gpr_log_func_args* line) {
    if (auto* send = current.load()) send(line->message);
  });
}

std::map<Reason, std::int64_t> refusals_sent() {
  const std::scoped_lock lock(tally().mutex);
  return tally().counts;
}

Failure count_as_sent(const Refusal& refusal) {
  {
    const std::scoped_lock lock(tally().mutex);
    ++tally().counts[refusal.reason];
  }
  if (refusal.message.size() <= kMaxMessageBytes) return wire::to_failure(refusal);
  const auto cut = text::decode(refusal.message.substr(0, kMaxMessageBytes));
  return wire::to_failure({refusal.reason, text::encode(cut) + "..."});
}

grpc::Status to_status(const Refusal& refusal, grpc::ServerContextBase& context) {
  const Failure sent = count_as_sent(refusal);
  context.AddTrailingMetadata(kReasonTrailer, sent.reason);
  return {
      static_cast<grpc::StatusCode>(std::ranges::find(kCodeNames, sent.code) - kCodeNames.begin()),
      sent.message};
}

Failure to_failure(const grpc::Status& status, const grpc::ClientContext& context) {
  Failure failure{.code = code_name(status.error_code()),
                  .message = text::printable_lines(status.error_message())};
  const auto& trailers = context.GetServerTrailingMetadata();
  const auto reason = trailers.find(kReasonTrailer);
  failure.from_server = reason != trailers.end();
  failure.reason = failure.from_server
                       ? text::printable({reason->second.data(), reason->second.size()})
                       : text::ascii_lower(failure.code);
  return failure;
}

}  // namespace almanac::rpc
