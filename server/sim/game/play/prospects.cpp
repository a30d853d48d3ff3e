#include "server/sim/game/play/prospects.hpp"

#include "server/sim/game/land/crops.hpp"
#include "server/sim/game/play/warning_text.hpp"
#include "server/sim/game/settlement/trials.hpp"

namespace almanac::play {
namespace {

using terrain::Harm;

constexpr std::size_t kMostWarnings = 12;

// Joins the harms of one kind into one warning, which has the time and the place of the first.
void add_warnings(std::vector<Threat> harms, std::string_view place, const world::View& view,
                  std::vector<Threat>& warnings) {
  const GameTime now = view.now();
  std::erase_if(harms, [&](const Threat& harm) { return harm.time <= now; });
  std::ranges::stable_sort(harms, {}, &Threat::time);
  std::vector<Threat> joined;
  for (Threat& harm : harms) {
    const auto same = std::ranges::find_if(joined, [&](const Threat& other) {
      return other.harm == harm.harm &&
             (!is_to_crops(harm.harm) ||
              (other.subject == harm.subject && harm.time - other.time <= kOneSpellOfHarm));
    });
    if (same == joined.end()) {
      joined.push_back(std::move(harm));
    } else if (harm.harm != Harm::kColdHearths) {
      ++same->count;
    }
  }
  for (Threat& warning : joined) {
    warning.text =
        describe(warning, place, now, game_of(view.settings()).farming.cover_hours * kHour);
    warnings.push_back(std::move(warning));
  }
}

std::string how_to_brace(const settlement::TickContext& context) {
  const auto trial = next_trial(context);
  if (!trial) return "";
  const GameTime now = context.now.date.time;
  const terrain::Goods& cost = trial->rules->cost;
  return fmt::format(
      "Brace each{}, {}.", cost == terrain::Goods() ? "" : " with " + terrain::describe(cost),
      now < trial->preparing.start ? "starting " + when(trial->preparing.start, now) : "now");
}

void add_crop_harms(const world::View& view, land::PlotRecord plot, game::PlayerId planter,
                    int hours, std::vector<Threat>& harms) {
  catch_up(plot, *view.timeline, view.ahead(hours).end);
  for (const auto& [index, thing] : plot.things) {
    if (thing.planter == planter && thing.crop && thing.crop->death)
      harms.push_back({thing.crop->death->cause, thing.crop->death->time, thing.crop->kind.id, 1,
                       tile_at(plot.id, index)});
  }
}

// Lives the next hour. If the crop dies in it, it lives that hour again under a cover, and the
// death that it was spared is returned.
std::optional<land::Death> tend_for_an_hour(const world::View& view, land::PlotRecord& plot,
                                            land::Thing& thing) {
  const GameTime from = plot.at;
  land::Thing before = thing;
  catch_up(plot, *view.timeline, next_whole(from, kHour));
  const auto death = thing.crop ? thing.crop->death : std::nullopt;
  if (!death || !before.crop) return std::nullopt;
  before.crop->cover_hours = game_of(view.settings()).farming.cover_hours;
  thing = std::move(before);
  plot.at = from;
  catch_up(plot, *view.timeline, next_whole(from, kHour));
  return death;
}

}  // namespace

Prospects prospects_of(game::Game& game, const game::Player& player,
                       const std::vector<terrain::PlotId>& homes) {
  const world::View& view = game.view();
  Prospects prospects{game_of(view.settings()).play.forecast_hours};
  for (const terrain::PlotId home : homes) {
    auto [hours, harms] = game.settlement_sims().foresight_on(home);
    prospects.forecast_hours = std::max(prospects.forecast_hours, hours);
    std::string bracing;
    for (Threat& harm : harms) {
      if (harm.harm != Harm::kTrial) continue;
      if (bracing.empty()) bracing = how_to_brace(game.settlement_sims().context_on(home));
      harm.text = bracing;
    }
    add_warnings(std::move(harms), game.settlements().on(home)->name, view, prospects.warnings);
  }
  std::vector<Threat> harms;
  for (const land::PlotRecord* plot : game.land().planted_by(player.id, game.moment())) {
    if (std::ranges::count(homes, plot->id) == 0)
      add_crop_harms(view, *plot, player.id, prospects.forecast_hours, harms);
  }
  add_warnings(std::move(harms), "", view, prospects.warnings);
  std::ranges::stable_sort(prospects.warnings, {}, &Threat::time);
  prospects.warnings.resize(std::min(prospects.warnings.size(), kMostWarnings));
  return prospects;
}

Sowing sowing_of(game::Game& game, const terrain::CropKind& kind, TilePos position,
                 int forecast_hours) {
  const world::View& view = game.view();
  const Interval span = view.ahead(forecast_hours);
  land::PlotRecord plot{plot_of(position), span.start};
  if (game.settlements().on(plot.id) != nullptr) {
    for (const auto& [index, thing] : game.settlement_sims().on(plot.id).ground().record().things) {
      if (is_building(thing.feature)) plot.things[index] = thing;
    }
  }
  land::Thing& thing = plot.things[index_of(position)] = land::sown(kind, {});
  Sowing sowing{.crop = kind.id};
  std::vector<std::string> care;
  while (next_whole(plot.at, kHour) <= span.end && !thing.is_grown() && thing.is_living_crop()) {
    if (const auto death = tend_for_an_hour(view, plot, thing); death && !sowing.harm) {
      sowing.harm = death->cause;
      sowing.harmed = death->time;
      care.insert(care.begin(), fmt::format("covered for {} {}", name_of_threat(death->cause),
                                            when(death->time, span.start)));
    }
    if (!thing.crop || !thing.crop->is_dry() || thing.is_grown()) continue;
    thing.crop->dry_hours = 0;
    if (std::ranges::count(care, "watered") == 0) care.emplace_back("watered");
  }
  sowing.growth = static_cast<double>(thing.progress) / static_cast<double>(thing.goal);
  if (thing.is_grown()) sowing.ripens = plot.at;
  sowing.text = sowing.ripens
                    ? "ripe " + when(plot.at, span.start)
                    : fmt::format("{}% grown in {} hours", thing.progress / (thing.goal / 100),
                                  span.length() / kHour);
  if (!care.empty()) sowing.text += ", if " + text::list(care);
  return sowing;
}

}  // namespace almanac::play
