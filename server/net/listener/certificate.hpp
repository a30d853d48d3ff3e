// The server's TLS certificate. Failures throw, and say what to do.
#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <string>

namespace almanac::net {

// Both are PEM.
struct Certificate {
  std::string chain;
  std::string key;
};

// The certificate that new connections get. Any thread may call it.
class CurrentCertificate {
 public:
  explicit CurrentCertificate(Certificate first) { replace(std::move(first)); }

  std::shared_ptr<const Certificate> get() const {
    const std::scoped_lock lock(mutex_);
    return current_;
  }

  void replace(Certificate next) {
    const std::scoped_lock lock(mutex_);
    current_ = std::make_shared<const Certificate>(std::move(next));
  }

 private:
  mutable std::mutex mutex_;
  std::shared_ptr<const Certificate> current_;
};

// Checks that both files are PEM, and that the key matches the certificate.
Certificate read_certificate(const std::filesystem::path& chain, const std::filesystem::path& key);

// The self-signed certificate in the data folder, created on first use. It is valid for a century,
// because invitations pin its fingerprint and a new certificate would break them.
Certificate own_certificate(const std::filesystem::path& folder);

}  // namespace almanac::net
