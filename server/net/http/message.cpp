#include "server/net/http/message.hpp"

#include <algorithm>
#include <boost/beast/http/message.hpp>
#include <boost/beast/http/rfc7230.hpp>
#include <boost/beast/http/write.hpp>
#include <sstream>

namespace almanac::net::http {

std::string_view Request::header(std::string_view name) const {
  const auto found = std::ranges::find(headers, name, &Fields::value_type::first);
  return found == headers.end() ? std::string_view() : found->second;
}

bool Request::lists(std::string_view name, std::string_view item) const {
  const auto is_unwanted = [](const auto& parameter) {
    return parameter.first == "q" && parameter.second.find_first_not_of("0.") == std::string::npos;
  };
  boost::beast::http::ext_list items(header(name));
  return std::any_of(items.begin(), items.end(), [&](const auto& each) {
    return boost::beast::iequals(each.first, item) &&
           std::none_of(each.second.begin(), each.second.end(), is_unwanted);
  });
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
