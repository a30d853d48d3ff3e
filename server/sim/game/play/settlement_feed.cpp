#include "server/sim/game/play/settlement_feed.hpp"

#include "server/sim/game/settlement/chronicle.hpp"
#include "server/sim/game/state/settlements.hpp"

namespace almanac::play {
namespace {

constexpr std::chrono::milliseconds kReportSpacing{500};
constexpr std::int64_t kMaxWhileAway = 40;
constexpr std::int64_t kMaxAtOnce = 8;

}  // namespace

const std::vector<terrain::PlotId>& SettlementFeed::homes(const game::Game& game,
                                                          const game::Player& player) {
  const game::Directory& all = game.settlements();
  const auto version = game.memberships().version();
  const bool is_same_land = std::exchange(settlements_seen_, all.version()) == all.version();
  if (std::exchange(memberships_seen_, version) == version && is_same_land) return homes_;
  homes_.clear();
  for (const SettlementId id : all.owned_by(player.name)) homes_.push_back(all.with(id).plot);
  invitations_.clear();
  for (const game::Membership& each : game.memberships().of(player.id)) {
    const game::Settlement& settlement = game.settlements().with(each.settlement);
    each.has_joined ? homes_.push_back(settlement.plot) : invitations_.push_back(settlement.name);
  }
  return homes_;
}

std::optional<terrain::PlotId> SettlementFeed::order_target(const game::Game& game,
                                                            const game::Player& player) {
  if (homes(game, player).empty()) return std::nullopt;
  const auto is_home = [&](std::optional<terrain::PlotId> plot) {
    return std::ranges::count(homes_, plot) > 0;
  };
  if (is_home(plot_of(player.position))) order_target_ = plot_of(player.position);
  return is_home(order_target_) ? order_target_ : homes_.front();
}

void SettlementFeed::tell(game::Game& game, const game::Player& player, bool at_once,
                          std::chrono::steady_clock::time_point now, Update& update) {
  const bool was_away = !std::exchange(has_arrived_, true);
  const auto plot = order_target(game, player);
  if (!plot) {
    chronicle_sent_ = {};  // the client forgets a settlement that it has left
    return;
  }
  game::SettlementSims& settlement_sims = game.settlement_sims();
  for (const terrain::PlotId each : homes_) {
    const game::Settlement& settlement = *game.settlements().on(each);
    const settlement::SettlementState& state = settlement_sims.on(each).state();
    const EntryNumber told = game.told_of(settlement, player.id);
    const std::int64_t untold = raw(state.last_entry()) - raw(told);
    const bool writes =
        was_away && each == *plot && absence_.deserves_letter() && game.settings().play.letters;
    if (untold <= 0 && !writes) continue;
    const auto missed = std::ssize(settlement::entries_after(state.chronicle, told));
    const auto count = std::min(missed, was_away ? kMaxWhileAway : kMaxAtOnce);
    update.tidings.push_back({settlement.name,
                              was_away,
                              std::max(untold, missed) - count,
                              {state.chronicle.end() - count, state.chronicle.end()}});
    if (writes)
      update.tidings.back().letter = write_letter(
          game, player, each, absence_, {state.chronicle.end() - missed, state.chronicle.end()});
    if (std::ranges::count(state.chronicle.end() - missed, state.chronicle.end(), Topic::kEnding,
                           &ChronicleEntry::topic) > 0)
      update.tidings.back().letter = write_ending(game, player, each);
    game.mark_told(settlement, player.id);
  }

  const std::tuple version{*plot, settlement_sims.version_on(*plot), game.view().revision(),
                           memberships_seen_};
  if (reported_ == version || (!at_once && now - reported_at_ < kReportSpacing)) return;
  reported_ = version;
  reported_at_ = now;
  const std::pair chronicle{*plot, settlement_sims.on(*plot).state().last_entry()};
  const bool has_grown = std::exchange(chronicle_sent_, chronicle) != chronicle;
  update.settlement = report_on(game, *game.settlements().on(*plot),
                                has_grown ? game::Detail::kAll : game::Detail::kNoChronicle);
}

}  // namespace almanac::play
