#include "server/net/http/message.hpp"

#include <boost/beast/http/message.hpp>
#include <boost/beast/http/write.hpp>
#include <sstream>

namespace almanac::net::http {

std::string_view Request::header(std::string_view name) const {
  const auto found = std::ranges::find(headers, name, &Fields::value_type::first);
  return found == headers.end() ? std::string_view() : found->second;
}

std::string head_of(const Response& response) {
  boost::beast::http::response_header<> head;
  head.result(static_cast<unsigned>(response.status));
  for (const auto& [name, value] : response.headers) head.insert(name, value);
  std::ostringstream text;
  text << head;
  return std::move(text).str();
}

}  // namespace almanac::net::http
