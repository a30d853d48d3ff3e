// AdminService over HTTP, and WorldService's unary calls under the admin token.
#pragma once

#include "server/api/admin/admin_api.hpp"
#include "server/api/world/world_source.hpp"
#include "server/net/gateway/route.hpp"
#include "server/net/http/server.hpp"

namespace almanac::net::gateway {

// An admin call holds its thread while it waits. Each kind of wait has its own threads, so that a
// long move of the clock or a slow download cannot hold up a ban, or the call that cancels it.
struct AdminWorkers {
  WorkerPool queries{{.threads = 3, .reserves_a_thread = true}};
  WorkerPool urgent{{.threads = 2}};
  WorkerPool changes{{.threads = 4}};
  WorkerPool backups{{.threads = 2}};

  void close() {
    for (WorkerPool* pool : {&queries, &urgent, &changes, &backups}) pool->close();
  }
};

Routes admin_routes(api::AdminApi& admin, const api::WorldSource& source, http::Server& server,
                    AdminWorkers& workers);

}  // namespace almanac::net::gateway
