#include "server/api/admin/settlements.hpp"

#include "server/sim/game/play/accounts.hpp"
#include "server/sim/game/state/settlements.hpp"
#include "shared/wire/game/settlement.hpp"
#include "shared/wire/sky/calendar.hpp"
#include "shared/wire/sky/request.hpp"
#include "shared/wire/sky/sky.hpp"

namespace almanac::api {
namespace {

// Ticks to simulate before listing: enough for a few settlements to catch up after a crash.
constexpr int kTicksBeforeList = 20'000;

}  // namespace

Result<v1::FoundSettlementResponse> apply(game::Game& game, const world::Author& author,
                                          const v1::FoundSettlementRequest& request) {
  game::Founding command{.name = request.name(), .owner = request.owner()};
  if (request.has_position()) command.near = wire::decode(request.position());
  const auto settlement = found(game, author, command);
  if (!settlement) return pass_on(settlement);
  v1::FoundSettlementResponse reply;
  *reply.mutable_settlement() = wire::encode(report_on(game, *settlement, game::Detail::kAll));
  return reply;
}

Result<v1::HandOverSettlementResponse> apply(game::Game& game, const world::Author& author,
                                             const v1::HandOverSettlementRequest& request) {
  const auto settlement = find_settlement(game.settlements(), request.name());
  if (!settlement) return pass_on(settlement);
  const auto heir = play::find_player(game, request.owner());
  if (!heir) return pass_on(heir);
  if (const auto done = hand_over(game, settlement->id, **heir); !done) return pass_on(done);
  game.world().audit(author, "settlement give",
                     fmt::format("{} to {}", settlement->name, (*heir)->name));
  v1::HandOverSettlementResponse reply;
  *reply.mutable_settlement() = wire::encode(
      report_on(game, game.settlements().with(settlement->id), game::Detail::kNoChronicle));
  return reply;
}

Result<v1::RemoveSettlementResponse> apply(game::Game& game, const world::Author& author,
                                           const v1::RemoveSettlementRequest& request) {
  const auto settlement = find_settlement(game.settlements(), request.name());
  if (!settlement) return pass_on(settlement);
  v1::RemoveSettlementResponse reply;
  *reply.mutable_settlement() = wire::encode(report_on(game, *settlement, game::Detail::kSummary));
  if (!request.dry_run()) remove_settlement(game, author, *settlement);
  return reply;
}

Result<v1::GetSettlementResponse> inspect(game::Game& game,
                                          const v1::GetSettlementRequest& request) {
  const auto settlement = find_settlement(game.settlements(), request.name());
  if (!settlement) return pass_on(settlement);
  v1::GetSettlementResponse reply;
  *reply.mutable_settlement() = wire::encode(report_on(game, *settlement, game::Detail::kAll));
  reply.set_days_per_season(game.view().calendar().days_per_season());
  wire::set_calendar(game.view().calendar(), reply);
  return reply;
}

Result<v1::ListSettlementsResponse> inspect(game::Game& game,
                                            const v1::ListSettlementsRequest& request) {
  const auto page = wire::decode_page(request.page_token(), request.page_size());
  if (!page) return pass_on(page);
  game.settlement_sims().catch_up(kTicksBeforeList);
  const game::Directory& all = game.settlements();
  v1::ListSettlementsResponse reply;
  wire::fill_page(*page, all.size(), reply, [&](std::size_t i) {
    return &(*reply.add_settlements() =
                 wire::encode(report_on(game, all[i], game::Detail::kSummary)));
  });
  return reply;
}

}  // namespace almanac::api
