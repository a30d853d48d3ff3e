// Where a client connects, and how it knows that it has the right server:
//
//   HOST:PORT                                 in the clear
//   tls://HOST:PORT[/SECRET]                  TLS, with a certificate that the system trusts
//   almanac://HOST:PORT/FINGERPRINT[/SECRET]  TLS, with exactly that certificate: an invitation
#pragma once

#include "shared/rpc/data_folder.hpp"

namespace almanac::rpc {

struct Target {
  HostAndPort address;
  bool is_tls = false;
  std::string fingerprint;  // SHA-256 of the certificate, in lower-case hexadecimal
  std::string secret;       // for joining

  std::string text() const;
};

// A refusal never repeats the secret.
Result<Target> parse_target(std::string_view typed);

// HOST:PORT alone, which is safe to show.
std::string host_and_port_of(std::string_view target);

// The target by which this machine reaches `port`, one of the addresses in `endpoints`.
std::string local_target(const Endpoints& endpoints, const std::string& port,
                         const std::string& secret = "");

// The target for players of the server that uses `folder`, which may not be on the default port.
std::string local_server(const std::filesystem::path& folder = default_data_folder());

// The SHA-256 fingerprint of the first certificate in the text, or empty if there is none.
std::string fingerprint_of(std::string_view pem);

}  // namespace almanac::rpc
