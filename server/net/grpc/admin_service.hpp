// AdminService over gRPC. It only forwards calls to AdminApi and turns refusals into gRPC statuses.
#pragma once

#include <memory>

#include "server/api/admin/admin_api.hpp"

namespace grpc {
class Service;
}

namespace almanac::net {

std::unique_ptr<grpc::Service> make_admin_service(api::AdminApi& admin);

}  // namespace almanac::net
