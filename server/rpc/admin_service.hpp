// AdminService over gRPC: checks the token, and hands each call to a query or to the engine.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "server/engine/engine.hpp"
#include "server/rpc/keyring.hpp"
#include "shared/wire/target.hpp"

namespace grpc {
class Service;
}

namespace almanac::rpc {

struct AdminOptions {
  Keyring& keyring;
  wire::Target players;  // with no secret
  wire::Target admin;
  std::filesystem::path folder;  // where a backup is made before it is sent
  std::function<Result<config::Settings>()> load_settings;  // for a reload
};

std::unique_ptr<grpc::Service> make_admin_service(engine::Engine& engine, AdminOptions options,
                                                  std::function<int()> count_watchers);

}  // namespace almanac::rpc
