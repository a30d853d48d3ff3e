#include "server/play/steward.hpp"

#include "server/world/settlements.hpp"

namespace almanac::play {
namespace {

constexpr std::chrono::milliseconds kReportSpacing{500};
constexpr std::int64_t kMostWhileAway = 40;
constexpr std::int64_t kMostAtOnce = 8;

}  // namespace

std::optional<terrain::PlotId> Steward::steered(const world::View& view,
                                                const world::Player& player) {
  const world::Settlements& all = *view.settlements;
  for (; settlements_seen_ < all.size(); ++settlements_seen_) {
    if (all[settlements_seen_].is_owned_by(player.name))
      owned_.push_back(all[settlements_seen_].plot);
  }
  if (std::ranges::count(owned_, plot_of(player.position)) > 0) steered_ = plot_of(player.position);
  return steered_ ? steered_ : first();
}

void Steward::tell(world::World& world, const world::Player& player, bool at_once,
                   std::chrono::steady_clock::time_point now, Update& update) {
  const bool was_away = !std::exchange(has_arrived_, true);
  const auto plot = steered(world.view(), player);
  if (!plot) return;
  world::Colonies& colonies = world.colonies();
  for (const terrain::PlotId each : owned_) {
    const colony::Colony& colony = colonies.on(each).colony();
    const std::int64_t untold = raw(colony.last_entry()) - raw(colony.told);
    if (untold <= 0) continue;
    const auto count =
        std::min({untold, was_away ? kMostWhileAway : kMostAtOnce, std::ssize(colony.chronicle)});
    update.tidings.push_back({world.view().settlement_on(each)->name,
                              was_away,
                              untold - count,
                              {colony.chronicle.end() - count, colony.chronicle.end()}});
    colonies.mark_told(each);
  }

  const std::tuple version{*plot, colonies.version_on(*plot), world.view().revision()};
  if (reported_ == version || (!at_once && now - reported_at_ < kReportSpacing)) return;
  reported_ = version;
  reported_at_ = now;
  const std::pair chronicle{*plot, colonies.on(*plot).colony().last_entry()};
  const bool has_grown = std::exchange(chronicle_sent_, chronicle) != chronicle;
  update.settlement = report_on(world, *world.view().settlement_on(*plot),
                                has_grown ? world::Detail::kAll : world::Detail::kNoChronicle);
}

}  // namespace almanac::play
