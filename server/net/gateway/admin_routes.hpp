// AdminService over HTTP. WorldService's unary calls are here too, under the admin token, because
// the console needs the map and may call no other origin.
#pragma once

#include "server/api/admin/admin_api.hpp"
#include "server/api/source/source.hpp"
#include "server/net/gateway/gateway.hpp"

namespace almanac::net::gateway {

Routes admin_routes(api::AdminApi& admin, const api::Source& source, Gateway& gateway);

}  // namespace almanac::net::gateway
