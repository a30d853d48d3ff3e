// AdminService over gRPC: checks the token, and hands each call to a query or to the engine.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "server/engine/engine.hpp"

namespace grpc {
class Service;
}

namespace almanac::rpc {

struct AdminOptions {
  std::string token;
  std::function<Result<config::Settings>()> load_settings;  // for a reload
};

std::unique_ptr<grpc::Service> make_admin_service(engine::Engine& engine, AdminOptions options,
                                                  std::function<int()> count_watchers);

}  // namespace almanac::rpc
