// Reads and writes a non-blocking socket, in the clear or through TLS.
//
// OpenSSL is given the socket itself, and frees its buffers whenever they are empty. Asio's TLS
// stream would keep four buffers of 17 KiB for each connection.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "server/net/listener/certificate.hpp"

struct ssl_st;
struct ssl_ctx_st;

namespace almanac::net::http {

using TlsContext = std::shared_ptr<ssl_ctx_st>;

// Throws if OpenSSL does not accept the certificate.
TlsContext make_tls_context(const Certificate& certificate);

class Transport {
 public:
  enum class Status {
    kMoved,
    kNeedsReadable,
    kNeedsWritable,
    kClosed,
    kNotTls,  // the client speaks plain HTTP, and what is written next is in the clear
  };

  struct Transfer {
    Status status = Status::kMoved;
    std::size_t bytes = 0;
  };

  // A TLS record has at most this much, so a read of this size leaves nothing inside OpenSSL.
  static constexpr std::size_t kReadBytes = 16 << 10;

  // It does not own the socket. With no context it is in the clear.
  Transport(int descriptor, const TlsContext& tls);

  Transfer read(std::span<char, kReadBytes> buffer);

  // After kNeedsWritable, the next call must be given the same bytes.
  Transfer write(std::string_view bytes);

  // Tells the peer that nothing more will be written. What is read afterwards is not decrypted.
  void end_writing();

 private:
  struct Free {
    void operator()(ssl_st* session) const;
  };

  Transfer outcome_of(int result);

  int descriptor_;
  std::unique_ptr<ssl_st, Free> session_;
};

}  // namespace almanac::net::http
