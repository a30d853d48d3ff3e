#include "server/sim/game/play/prospects.hpp"

#include "server/sim/game/land/crops.hpp"
#include "server/sim/game/play/land_rights.hpp"
#include "server/sim/game/play/warning_text.hpp"
#include "server/sim/game/settlement/dykes.hpp"
#include "server/sim/game/settlement/fields.hpp"
#include "server/sim/game/settlement/trials.hpp"
#include "shared/base/text/integer.hpp"
#include "shared/base/text/unicode.hpp"

namespace almanac::play {
namespace {

using terrain::Harm;

constexpr std::size_t kMostWarnings = 12;

// Joins the harms of one kind into one warning, which has the time and the place of the first.
void add_warnings(std::vector<Threat> harms, std::string_view place, const world::View& view,
                  std::vector<Threat>& warnings) {
  const GameTime now = view.now();
  std::erase_if(harms, [&](const Threat& harm) { return harm.time <= now || harm.count == 0; });
  std::ranges::stable_sort(harms, {}, &Threat::time);
  std::vector<Threat> joined;
  for (Threat& harm : harms) {
    const auto same = std::ranges::find_if(joined, [&](const Threat& other) {
      if (other.harm != harm.harm) return false;
      if (harm.harm == Harm::kIllness || harm.harm == Harm::kDeparture)
        return other.text == harm.text && harm.time - other.time <= kHour;
      return !is_to_crops(harm.harm) ||
             (other.subject == harm.subject && harm.time - other.time <= kOneSpellOfHarm);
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

std::string advice_on_trial(const settlement::TickContext& context) {
  const auto trial = next_trial(context);
  if (!trial) return "";
  const TrialReport report = describe(context, *trial);
  // The settlers will have built, or burnt, more by then.
  return report.is_ready ? "By then you will not be ready. " + report.advice : report.advice;
}

// With beds enough for now, the remedy is to meet the trial that would take some.
void blame_lost_beds(const settlement::TickContext& context, std::vector<Threat>& harms) {
  const auto trial = std::ranges::find(harms, Harm::kTrial, &Threat::harm);
  if (trial == harms.end() || context.beds() < context.settlement.population()) return;
  for (Threat& harm : harms) {
    if (harm.text.starts_with("beds")) harm.text += " after " + trial->subject;
  }
}

// When the next flood would drown what grows on the tile.
std::optional<GameTime> flooding_of(const settlement::TickContext& context, TilePos at) {
  const auto flood = next_trial(context, terrain::TrialKind::kFlood);
  if (!flood || !would_flood(context, at, next_flood_strength(context))) return std::nullopt;
  return flood->preparing.end;
}

// "covered for frost at 03:00 and a storm tomorrow at 14:00"
std::string covers_in_words(const std::vector<land::Death>& threats, GameTime now) {
  constexpr std::size_t kMostNamed = 3;
  std::vector<std::string> named;
  for (const auto& [cause, time] : threats) {
    if (named.size() < kMostNamed)
      named.push_back(fmt::format("{} {}", name_of_threat(cause), when(time, now)));
  }
  if (threats.size() > kMostNamed)
    named.push_back(text::count_of(threats.size() - kMostNamed, "more time"));
  return "covered for " + text::list(named);
}

// For a crop that has grown so far in the span.
std::string beyond_the_forecast(double growth, Interval span, std::optional<GameTime> flooded) {
  constexpr double kLeastToGoBy = 0.05;
  if (growth < kLeastToGoBy) return "";
  const auto takes = std::chrono::ceil<GameDuration>(span.length() / growth);
  return fmt::format("; {} at that rate{}",
                     text::count_of(std::chrono::round<std::chrono::days>(takes).count(), "day"),
                     flooded && *flooded < span.start + takes ? ", which is after the flood" : "");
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
  cover(*before.crop, game_of(view.settings()).farming);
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
    std::string advice;
    for (Threat& harm : harms) {
      if (harm.harm != Harm::kTrial) continue;
      if (advice.empty()) advice = advice_on_trial(game.settlement_sims().context_on(home));
      harm.text = advice;
    }
    blame_lost_beds(game.settlement_sims().context_on(home), harms);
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
  std::optional<GameTime> flooded;
  if (game.settlements().on(plot.id) != nullptr) {
    flooded = flooding_of(game.settlement_sims().context_on(plot.id), position);
    for (const auto& [index, thing] : game.settlement_sims().on(plot.id).ground().record().things) {
      if (is_building(thing.feature)) plot.things[index] = thing;
    }
  }
  const config::FarmingSettings& rules = game.settings().farming;
  const land::Thing ground = reaped(game.land().thing(position, game.moment()), rules);
  land::Thing& thing = plot.things[index_of(position)] = land::sown(kind, {}, ground, rules);
  Sowing sowing{.crop = kind.id, .food = thing.crop ? thing.crop->kind.food : 0};
  std::vector<std::string> care;
  std::vector<land::Death> threats;
  while (next_whole(plot.at, kHour) <= span.end && !thing.is_grown() && thing.is_living_crop()) {
    if (const auto death = tend_for_an_hour(view, plot, thing)) threats.push_back(*death);
    if (!thing.crop || !thing.crop->is_dry() || thing.is_grown()) continue;
    thing.crop->dry_hours = 0;
    if (std::ranges::count(care, "watered") == 0) care.emplace_back("watered");
  }
  if (!threats.empty()) {
    sowing.harm = threats.front().cause;
    sowing.harmed = threats.front().time;
    care.insert(care.begin(), covers_in_words(threats, span.start));
  }
  sowing.growth = static_cast<double>(thing.progress) / static_cast<double>(thing.goal);
  if (thing.is_grown()) sowing.ripens = plot.at;
  sowing.text = sowing.ripens
                    ? "ripe " + when(plot.at, span.start)
                    : fmt::format("{}% grown in {} hours", thing.progress / (thing.goal / 100),
                                  span.length() / kHour);
  if (!care.empty()) sowing.text += fmt::format(", if {}", fmt::join(care, ", and "));
  if (!sowing.ripens) sowing.text += beyond_the_forecast(sowing.growth, span, flooded);
  if (flooded && *flooded < plot.at) {
    sowing = {.crop = kind.id, .harm = Harm::kFlood, .harmed = *flooded, .food = sowing.food};
    sowing.text = "the flood would drown it " + when(*flooded, span.start);
  }
  if (sowing.food < kind.food)
    sowing.text += fmt::format("; only {} food, on soil that is tired of it", sowing.food);
  if (sowing.food > kind.food) sowing.text += fmt::format("; {} food, on silt", sowing.food);
  return sowing;
}

std::vector<std::string> crops_lost_since(game::Game& game, const game::Player& player,
                                          GameTime since) {
  std::map<std::pair<Harm, std::string>, int> lost;
  for (const land::PlotRecord* plot : game.land().planted_by(player.id, game.moment())) {
    const game::Settlement* here = game.settlements().on(plot->id);
    if (here != nullptr && belongs_to(game, *here, player)) continue;
    for (const auto& [index, thing] : plot->things) {
      if (thing.planter == player.id && thing.crop && thing.crop->death &&
          thing.crop->death->time > since)
        ++lost[{thing.crop->death->cause, thing.crop->kind.id}];
    }
  }
  std::vector<std::string> news;
  news.reserve(lost.size());
  for (const auto& [what, count] : lost)
    news.push_back(fmt::format("While you were away, {} {} of yours.",
                               settlement::clause_of(what.first),
                               terrain::patches_of(what.second, count)));
  return news;
}

}  // namespace almanac::play
