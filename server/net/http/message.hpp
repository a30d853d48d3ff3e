// HTTP requests and responses, as handlers see them.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "shared/base/refusal/refusal.hpp"

namespace almanac::net::http {

inline constexpr std::size_t kMaxHeaderBytes = 16 << 10;

using Fields = std::vector<std::pair<std::string, std::string>>;

struct Request {
  std::string method;
  std::string path;  // decoded, as is the query
  Fields query;
  Fields headers;  // with names in lower case
  std::string body;
  bool is_http_1_0 = false;
  bool keeps_alive = false;
  bool asks_for_websocket = false;

  // Empty if the request has no such header.
  std::string_view header(std::string_view name) const;

  // Whether a header that is a list, such as Accept-Encoding, has that item with a weight above 0.
  bool lists(std::string_view name, std::string_view item) const;

  bool is_from_event_source() const { return header("accept") == "text/event-stream"; }
  bool is_get_or_head() const { return method == "GET" || method == "HEAD"; }
};

// Bytes that many connections may be sending at once.
using SharedBytes = std::shared_ptr<const std::string>;

inline SharedBytes share(std::string bytes) {
  return std::make_shared<const std::string>(std::move(bytes));
}

struct Response {
  int status = 200;
  Fields headers;
  std::string body;
  SharedBytes shared_body;  // in place of `body`, for a large file, which is then not copied
};

inline Response response_of(std::string content_type, std::string body, int status = 200) {
  return {status, {{"Content-Type", std::move(content_type)}}, std::move(body)};
}

// The status line and the headers, with the empty line that ends them.
std::string head_of(const Response& response);

}  // namespace almanac::net::http
