// The operators' two ports, over gRPC and over HTTP. A relay has neither.
#pragma once

#include "server/api/admin/admin_api.hpp"
#include "server/net/fanout/transport.hpp"
#include "server/net/listener/certificate.hpp"
#include "server/net/listener/listener.hpp"

namespace almanac::net {

std::unique_ptr<Transport> make_admin_grpc_port(api::AdminApi& admin, Listener& listener,
                                                const CurrentCertificate* certificate);

std::unique_ptr<Transport> make_admin_http_port(api::AdminApi& admin,
                                                const api::WorldSource& source, Listener& listener,
                                                const CurrentCertificate* certificate);

}  // namespace almanac::net
