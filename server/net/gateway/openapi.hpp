// Describes a port's calls in OpenAPI 3.1, with the comments of the protos.
#pragma once

#include "server/net/gateway/route.hpp"
#include "server/net/gateway/site.hpp"

namespace almanac::net::gateway {

std::string describe(const Routes& routes, Side side);

}  // namespace almanac::net::gateway
