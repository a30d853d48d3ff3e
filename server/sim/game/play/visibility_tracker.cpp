#include "server/sim/game/play/visibility_tracker.hpp"

#include <cmath>

#include "server/sim/game/land/glades.hpp"
#include "server/sim/game/play/land_rights.hpp"
#include "server/sim/game/settlement/report.hpp"

namespace almanac::play {
namespace {

using terrain::kPlotHeight;
using terrain::kPlotWidth;
using terrain::PlotId;

// Caps the lightning look-ahead, so that the search stays cheap on a fast clock.
constexpr int kLongestWarningHours = 2;

GameDuration warning_time(const world::View& view) {
  const double game_ms = view.time_context().game_ms_per_second *
                         game_of(view.settings()).play.lightning_warning_seconds;
  const GameDuration longest = view.ahead(kLongestWarningHours).end - view.now();
  return std::min(longest, GameDuration(static_cast<std::int64_t>(game_ms)));
}

}  // namespace

std::pair<int, int> VisibilityTracker::Look::span_in(int row) const {
  const int room = sight * sight + sight - (row - centre.y) * (row - centre.y);
  if (std::abs(row - centre.y) > sight) return {0, -1};
  const auto half = static_cast<int>(std::sqrt(room));
  return {centre.x - half, centre.x + half};
}

std::vector<SeenTile> VisibilityTracker::new_tiles(game::Game& game, const game::Player& viewer,
                                                   int sight) {
  const TilePos centre = viewer.position;
  const auto map = game.map();
  const PlotId first =
      plot_of(TilePos{std::max(0, centre.x - sight), std::max(0, centre.y - sight)});
  const PlotId last =
      plot_of(TilePos{std::min(map.width_plots * kPlotWidth - 1, centre.x + sight),
                      std::min(map.height_plots * kPlotHeight - 1, centre.y + sight)});
  Look look{centre, sight, {game.settlements().version(), game.memberships().version()}};
  look.plots.reserve(last_.plots.size());
  std::vector<SeenTile> tiles;
  if (centre != last_.centre) tiles.reserve(kSide);
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) look_at_plot(game, viewer, {x, y}, look, tiles);
  }
  last_ = std::move(look);
  return tiles;
}

// In a plot that has not changed, only the tiles that have just come into sight are looked at. A
// step brings about 50 of the 1,900 in sight.
void VisibilityTracker::look_at_plot(game::Game& game, const game::Player& viewer, PlotId id,
                                     Look& look, std::vector<SeenTile>& tiles) {
  const land::Plot& plot = game.land().plot(id, game.moment());
  look.plots.push_back(plot.version);
  const bool is_unchanged =
      look.claims == last_.claims && std::ranges::count(last_.plots, plot.version) > 0;
  if (is_unchanged && look.centre == last_.centre && look.sight == last_.sight) return;

  const TilePos origin = tile_at(id, 0);
  const LandRights rights(game, viewer, id);
  const auto look_along = [&](int y, int from, int to) {
    for (int x = std::max(from, origin.x); x <= std::min(to, origin.x + kPlotWidth - 1); ++x) {
      const TilePos at{x, y};
      SeenTile& sent =
          sent_[static_cast<std::size_t>(y) % kSide * kSide + static_cast<std::size_t>(x) % kSide];
      terrain::Tile tile = plot[at];
      tile.is_anothers = tile.feature != terrain::Feature::kNone && !rights.allow(at, tile.feature);
      if (sent.position != at || sent.tile != tile) tiles.push_back(sent = {at, tile});
    }
  };
  for (int y = std::max(look.centre.y - look.sight, origin.y);
       y <= std::min(look.centre.y + look.sight, origin.y + kPlotHeight - 1); ++y) {
    const auto [west, east] = look.span_in(y);
    const auto [seen_west, seen_east] = is_unchanged ? last_.span_in(y) : std::pair(0, -1);
    look_along(y, west, std::min(east, seen_west - 1));
    look_along(y, std::max(west, seen_east + 1), east);
  }
}

std::vector<sky::Strike> VisibilityTracker::due_strikes(const game::Game& game, TilePos centre,
                                                        int sight) {
  const world::View& view = game.view();
  const PlotId plot = plot_of(centre);
  const auto warning = warning_time(view);
  // The sky version changes at least once a game minute, so the cache needs one extra minute.
  if (const std::tuple wanted{plot, game.sky_version()};
      std::exchange(strikes_for_, wanted) != wanted) {
    const auto corner = terrain::position_of(terrain::tile_at({plot.x - 1, plot.y - 1}, 0));
    const auto area = intersection({corner.x, corner.y, 3 * kPlotWidth, 3 * kPlotHeight},
                                   tiles_of(view.settings().world.map));
    strikes_ = *lightning(*view.timeline, area, {view.now(), view.now() + warning + kMinute});
  }
  std::vector<sky::Strike> due;
  for (const auto& strike : strikes_) {
    const TilePos at{static_cast<int>(strike.position.x), static_cast<int>(strike.position.y)};
    if (strike.time >= view.now() && strike.time <= view.now() + warning &&
        is_within(at, centre, sight))
      due.push_back(strike);
  }
  return due;
}

std::optional<std::vector<SeenSettler>> VisibilityTracker::new_settlers(game::Game& game,
                                                                        TilePos centre, int sight) {
  std::vector<PlotId> plots;
  std::vector<std::int64_t> wanted{centre.x, centre.y, sight};
  const PlotId first =
      plot_of(TilePos{std::max(0, centre.x - sight), std::max(0, centre.y - sight)});
  const PlotId last = plot_of(TilePos{centre.x + sight, centre.y + sight});
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      if (game.settlements().on({x, y}) == nullptr) continue;
      const auto [age, edits] = game.settlement_sims().version_on(plots.emplace_back(PlotId{x, y}));
      wanted.insert(wanted.end(), {age, edits});
    }
  }
  if (wanted == settlers_for_) return std::nullopt;
  settlers_for_ = std::move(wanted);
  std::vector<SeenSettler> seen;
  for (const PlotId plot : plots) {
    const settlement::SettlementSim& sim = game.settlement_sims().on(plot);
    const auto& settlers = sim.state().settlers;
    for (std::size_t i = 0; i < settlers.size(); ++i) {
      if (is_within(settlers[i].position, centre, sight)) seen.push_back(as_seen(sim, i));
    }
    if (sim.state().has_trader() && is_within(middle_of(plot), centre, sight))
      seen.push_back(trader_as_seen(sim));
  }
  if (seen == settlers_sent_) return std::nullopt;
  return settlers_sent_ = std::move(seen);
}

void VisibilityTracker::fill_location(game::Game& game, const game::Player& player, Self& self) {
  const world::View& view = game.view();
  const PlotId plot = plot_of(player.position);
  const game::Directory& all = game.settlements();
  if (const std::tuple wanted{plot, all.version()};
      std::exchange(bearings_for_, wanted) != wanted) {
    const auto is_taken = [&](PlotId each) {
      return game.settlements().on(each) != nullptr || (each != plot && !game.is_start(each));
    };
    const auto glade = land::nearest_free_glade(view.identity->seed, view.settings().world.map,
                                                is_taken, centre_of(plot));
    free_glade_ = glade ? std::optional(middle_of(*glade)) : std::nullopt;
  }

  self.free_glade = free_glade_;
  if (const game::Settlement* here = game.settlements().on(plot)) {
    const bool is_yours = belongs_to(game, *here, player);
    self.settlement = {here->name, here->owner.value_or(""), is_yours,
                       is_yours ? game.settlement_sims().on(plot).state().stock : terrain::Goods()};
  }
}

}  // namespace almanac::play
