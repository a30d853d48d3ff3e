#include "server/net/http/transport.hpp"

#include <openssl/err.h>
#include <sys/socket.h>

#include <boost/asio/ssl/context.hpp>

namespace almanac::net::http {
namespace {

Transport::Transfer plain_outcome(ssize_t result, Transport::Status if_blocked) {
  if (result > 0) return {.bytes = static_cast<std::size_t>(result)};
  const bool is_blocked = result < 0 && (errno == EAGAIN || errno == EINTR);
  return {is_blocked ? if_blocked : Transport::Status::kClosed};
}

}  // namespace

TlsContext make_tls_context(const Certificate& certificate) {
  using boost::asio::ssl::context;
  const auto owner = std::make_shared<context>(context::tls_server);
  owner->use_certificate_chain(boost::asio::buffer(certificate.chain));
  owner->use_private_key(boost::asio::buffer(certificate.key), context::pem);
  SSL_CTX* tls = owner->native_handle();
  SSL_CTX_set_min_proto_version(tls, TLS1_2_VERSION);
  SSL_CTX_set_options(tls, SSL_OP_NO_RENEGOTIATION);
  SSL_CTX_set_session_cache_mode(tls, SSL_SESS_CACHE_OFF);
  SSL_CTX_set_mode(tls, SSL_MODE_RELEASE_BUFFERS | SSL_MODE_ENABLE_PARTIAL_WRITE |
                            SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER);
  return {owner, tls};
}

void Transport::Free::operator()(ssl_st* session) const { SSL_free(session); }

Transport::Transport(int descriptor, const TlsContext& tls) : descriptor_(descriptor) {
  if (!tls) return;
  session_.reset(SSL_new(tls.get()));
  if (!session_ || SSL_set_fd(session_.get(), descriptor) != 1) throw std::bad_alloc();
  SSL_set_accept_state(session_.get());
}

Transport::Transfer Transport::read(std::span<char, kReadBytes> buffer) {
  if (session_) return outcome_of(SSL_read(session_.get(), buffer.data(), kReadBytes));
  return plain_outcome(recv(descriptor_, buffer.data(), buffer.size(), 0), Status::kNeedsReadable);
}

Transport::Transfer Transport::write(std::string_view bytes) {
  if (session_)
    return outcome_of(SSL_write(session_.get(), bytes.data(), static_cast<int>(bytes.size())));
  return plain_outcome(send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL),
                       Status::kNeedsWritable);
}

void Transport::end_writing() {
  if (session_) SSL_shutdown(session_.get());
  ERR_clear_error();
  session_.reset();
  shutdown(descriptor_, SHUT_WR);
}

Transport::Transfer Transport::outcome_of(int result) {
  if (result > 0) return {.bytes = static_cast<std::size_t>(result)};
  const int error = SSL_get_error(session_.get(), result);
  if (error == SSL_ERROR_WANT_READ) return {Status::kNeedsReadable};
  if (error == SSL_ERROR_WANT_WRITE) return {Status::kNeedsWritable};
  const bool is_plain_http = ERR_GET_REASON(ERR_peek_error()) == SSL_R_HTTP_REQUEST;
  // The queue of errors belongs to the thread, and would be taken for the next connection's.
  ERR_clear_error();
  if (!is_plain_http) return {Status::kClosed};
  session_.reset();
  return {Status::kNotTls};
}

}  // namespace almanac::net::http
