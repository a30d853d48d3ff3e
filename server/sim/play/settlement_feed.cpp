#include "server/sim/play/settlement_feed.hpp"

#include "server/sim/world/settlements.hpp"

namespace almanac::play {
namespace {

constexpr std::chrono::milliseconds kReportSpacing{500};
constexpr std::int64_t kMaxWhileAway = 40;
constexpr std::int64_t kMaxAtOnce = 8;

}  // namespace

std::optional<terrain::PlotId> SettlementFeed::order_target(const world::View& view,
                                                            const world::Player& player) {
  const world::Settlements& all = *view.settlements;
  for (; settlements_seen_ < all.size(); ++settlements_seen_) {
    if (all[settlements_seen_].is_owned_by(player.name))
      owned_.push_back(all[settlements_seen_].plot);
  }
  if (std::ranges::count(owned_, plot_of(player.position)) > 0)
    order_target_ = plot_of(player.position);
  return order_target_ ? order_target_ : first();
}

void SettlementFeed::tell(world::World& world, const world::Player& player, bool at_once,
                          std::chrono::steady_clock::time_point now, Update& update) {
  const bool was_away = !std::exchange(has_arrived_, true);
  const auto plot = order_target(world.view(), player);
  if (!plot) return;
  world::SettlementSims& settlement_sims = world.settlement_sims();
  for (const terrain::PlotId each : owned_) {
    const settlement::SettlementState& state = settlement_sims.on(each).state();
    const std::int64_t untold = raw(state.last_entry()) - raw(state.told);
    if (untold <= 0) continue;
    const auto count =
        std::min({untold, was_away ? kMaxWhileAway : kMaxAtOnce, std::ssize(state.chronicle)});
    update.tidings.push_back({world.view().settlement_on(each)->name,
                              was_away,
                              untold - count,
                              {state.chronicle.end() - count, state.chronicle.end()}});
    settlement_sims.mark_told(each);
  }

  const std::tuple version{*plot, settlement_sims.version_on(*plot), world.view().revision()};
  if (reported_ == version || (!at_once && now - reported_at_ < kReportSpacing)) return;
  reported_ = version;
  reported_at_ = now;
  const std::pair chronicle{*plot, settlement_sims.on(*plot).state().last_entry()};
  const bool has_grown = std::exchange(chronicle_sent_, chronicle) != chronicle;
  update.settlement = report_on(world, *world.view().settlement_on(*plot),
                                has_grown ? world::Detail::kAll : world::Detail::kNoChronicle);
}

}  // namespace almanac::play
