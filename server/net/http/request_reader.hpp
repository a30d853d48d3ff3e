// Reads one request from a connection's bytes as they arrive, within the limits on its size.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "server/net/http/message.hpp"

namespace almanac::net::http {

class RequestReader {
 public:
  // Gives the limit for a body that is longer than the usual one, or that comes in chunks and so
  // has no `length`.
  using AdmitBody =
      std::function<Result<std::size_t>(const Request& head, std::optional<std::size_t> length)>;

  explicit RequestReader(AdmitBody admit_body = nullptr);
  ~RequestReader();

  // Removes what it has used from the front of `bytes`. Gives nothing while the request is not
  // whole. The error is the response to send before closing the connection.
  tl::expected<std::optional<Request>, Response> read(std::string& bytes);

  // True once, when the client is waiting for "100 Continue" before it sends the body.
  bool take_continue();

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace almanac::net::http
