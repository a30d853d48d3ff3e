// Which call a request is for.
#pragma once

#include <string_view>

namespace almanac::rpc {

// Where two services have a call of one name, one's request has its service's name in front.
constexpr std::string_view method_name(std::string_view service, std::string_view request_type) {
  if (request_type.starts_with(service)) request_type.remove_prefix(service.size());
  return request_type.substr(0, request_type.rfind("Request"));
}

}  // namespace almanac::rpc
