#include "shared/rpc/request_size.hpp"

#include <google/protobuf/descriptor.h>

namespace almanac::rpc {

std::size_t max_request_bytes(const google::protobuf::Descriptor& request) {
  const bool has_points =
      request.name() == "SampleSkyRequest" || request.name() == "InspectSamplesRequest";
  return has_points ? kMaxLargeRequestBytes : kMaxRequestBytes;
}

Result<void> check_request_size(const google::protobuf::Descriptor& request, std::size_t bytes) {
  if (bytes <= max_request_bytes(request)) return {};
  return refuse(Reason::kOverLimit, "this call's request has at most {} bytes, not {}",
                max_request_bytes(request), bytes);
}

}  // namespace almanac::rpc
