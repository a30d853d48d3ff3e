#include "server/api/admin/settlements.hpp"

#include "server/sim/world/settlements.hpp"
#include "shared/wire/calendar.hpp"
#include "shared/wire/request.hpp"
#include "shared/wire/settlement.hpp"

namespace almanac::api {
namespace {

// Ticks to simulate before listing: enough for a few settlements to catch up after a crash.
constexpr int kTicksBeforeList = 20'000;

}  // namespace

Result<v1::GetSettlementResponse> inspect(world::World& world,
                                          const v1::GetSettlementRequest& request) {
  const auto settlement = find_settlement(world.view(), request.name());
  if (!settlement) return pass_on(settlement);
  v1::GetSettlementResponse reply;
  *reply.mutable_settlement() = wire::encode(report_on(world, *settlement, world::Detail::kAll));
  reply.set_days_per_season(world.view().calendar().days_per_season());
  wire::set_calendar(world.view().calendar(), reply);
  return reply;
}

Result<v1::ListSettlementsResponse> inspect(world::World& world,
                                            const v1::ListSettlementsRequest& request) {
  const auto page = wire::decode_page(request.page_token(), request.page_size());
  if (!page) return pass_on(page);
  world.settlement_sims().catch_up(kTicksBeforeList);
  const world::Settlements& all = *world.view().settlements;
  v1::ListSettlementsResponse reply;
  wire::fill_page(*page, all.size(), reply, [&](std::size_t i) {
    return &(*reply.add_settlements() =
                 wire::encode(report_on(world, all[i], world::Detail::kSummary)));
  });
  return reply;
}

}  // namespace almanac::api
