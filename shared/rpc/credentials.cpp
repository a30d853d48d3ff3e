#include "shared/rpc/credentials.hpp"

#include <grpcpp/security/credentials.h>

namespace almanac::rpc {
namespace {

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

std::shared_ptr<grpc::ChannelCredentials> pinned_to(const std::string& fingerprint) {
  // Checking the fingerprint replaces both the certificate authority and the host name checks.
  tls::TlsChannelCredentialsOptions options;
  options.set_verify_server_certs(false);
  options.set_check_call_host(false);
  options.set_certificate_verifier(tls::ExternalCertificateVerifier::Create<Pin>(fingerprint));
  return tls::TlsCredentials(options);
}

}  // namespace

std::shared_ptr<grpc::ChannelCredentials> credentials_for(const Target& target) {
  if (!target.is_tls) return grpc::InsecureChannelCredentials();
  auto channel =
      target.fingerprint.empty() ? grpc::SslCredentials({}) : pinned_to(target.fingerprint);
  return target.secret.empty() ? channel
                               : grpc::CompositeChannelCredentials(
                                     channel, grpc::AccessTokenCredentials(target.secret));
}

}  // namespace almanac::rpc
