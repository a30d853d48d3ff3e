// The server's TLS certificate. Failures throw, and say what to do.
#pragma once

#include <filesystem>
#include <string>

namespace almanac::net {

// Both are PEM.
struct Certificate {
  std::string chain;
  std::string key;
};

// Checks that both files are PEM, and that the key matches the certificate.
Certificate read_certificate(const std::filesystem::path& chain, const std::filesystem::path& key);

// The self-signed certificate in the data folder, created on first use. It is valid for a century,
// because invitations pin its fingerprint and a new certificate would break them.
Certificate own_certificate(const std::filesystem::path& folder);

}  // namespace almanac::net
