#include "client/net/fetch_sky.hpp"

#include "almanac/v1/world_service.pb.h"
#include "client/core/watched_world.hpp"
#include "shared/rpc/call.hpp"
#include "shared/rpc/target.hpp"
#include "shared/wire/sky/request.hpp"

namespace almanac::client {

Result<sky::Sky> fetch_sky(const std::string& address, const sky::Place& place) {
  rpc::route_grpc_log(nullptr);
  v1::GetSkyRequest request;
  wire::encode_place(place, request);
  v1::GetSkyResponse reply;
  const rpc::Caller caller{.channel = rpc::connect(address),
                           .service = "WorldService",
                           .timeout = std::chrono::seconds(5)};
  v1::GetWorldResponse world;
  auto failure = caller.call(request, reply);
  if (!failure && reply.sky().has_own_calendar())
    failure = caller.call(v1::GetWorldRequest(), world);
  if (!failure) return wire::decode(reply.sky(), wire::decode(world.calendar()));
  if (failure->from_server) return refuse(Reason::kBadArgument, "{}", failure->message);
  return refuse(Reason::kBadArgument, "{}",
                unreachable(rpc::host_and_port_of(address), describe(*failure)));
}

}  // namespace almanac::client
