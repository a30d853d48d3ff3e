#include "client/gfx/tile_width.hpp"

#include "almanac/v1/world_service.pb.h"
#include "shared/wire/call.hpp"

namespace almanac::gfx {

void TileWidth::refresh() {
  if (answer_.valid()) return;
  answer_ = std::async(std::launch::async, [server = server_]() -> std::optional<double> {
    const wire::Caller caller{.channel = wire::connect(server),
                              .service = "WorldService",
                              .timeout = std::chrono::seconds(2)};
    v1::GetWorldResponse world;
    if (caller.call(v1::GetWorldRequest(), world)) return std::nullopt;
    return world.metres_per_tile();
  });
}

double TileWidth::metres() {
  if (answer_.valid() && answer_.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
    metres_ = answer_.get().value_or(metres_);
  return metres_;
}

}  // namespace almanac::gfx
