#include "server/sim/world/settlements.hpp"

#include "server/sim/land/glades.hpp"
#include "server/sim/settlement/report.hpp"
#include "shared/text/suggest.hpp"

namespace almanac::world {
namespace {

const Settlement* named(const Settlements& settlements, std::string_view name) {
  const auto folded = text::fold(text::trim(name));
  for (std::size_t i = 0; i < settlements.size(); ++i) {
    if (text::fold(settlements[i].name) == folded) return &settlements[i];
  }
  return nullptr;
}

Result<terrain::PlotId> plan_site(const View& view, std::optional<sky::Position> near) {
  const auto map = view.settings().world.map;
  const auto position = near.value_or(centre_of(map));
  if (const auto tiles = tiles_of(map); !tiles.contains(position)) {
    return refuse(Reason::kBadArgument, "{},{} is off the map, which is {} by {} tiles", position.x,
                  position.y, tiles.width, tiles.height);
  }
  const auto taken = [&](terrain::PlotId plot) { return view.settlement_on(plot) != nullptr; };
  const auto plot = land::nearest_free_glade(view.identity->seed, map, taken, position);
  if (plot) return *plot;
  return refuse(Reason::kNoFreeGlade, "all {} glades of this world are settled",
                view.settlements->size());
}

Result<Settlement> plan(const View& view, const Founding& command) {
  const auto name = text::clean_line("a settlement's name", command.name, text::kMaxNameLength);
  if (!name) return pass_on(name);
  if (const Settlement* other = named(*view.settlements, *name)) {
    return refuse(Reason::kNameTaken, "there is already a settlement called {}",
                  text::quote(other->name));
  }
  std::optional<std::string> owner;
  if (!command.owner.empty()) {
    const auto clean = text::clean_line("an owner's name", command.owner, text::kMaxNameLength);
    if (!clean) return pass_on(clean);
    owner = *clean;
  }
  const auto plot = plan_site(view, command.near);
  if (!plot) return pass_on(plot);
  const auto count = view.settlements->size();
  return Settlement{
      .id = successor(count == 0 ? SettlementId{} : (*view.settlements)[count - 1].id),
      .name = *name,
      .plot = *plot,
      .owner = owner,
      .founded = view.now()};
}

}  // namespace

Result<Settlement> settle(World& world, const Founding& command) {
  auto settlement = plan(world.view(), command);
  if (!settlement) return settlement;
  if (names::is_blank(settlement->name))
    return refuse(Reason::kBadText, "a settlement's name cannot be empty");
  if (const auto other = world.settlement_names().find(settlement->name)) {
    return refuse(Reason::kNameTaken, "that looks too much like {}, which is already a settlement",
                  text::quote((*world.view().settlements)[*other].name));
  }
  world.found(*settlement);
  const auto middle = middle_of(settlement->plot);
  if (is_open_meadow(world.land().tile(middle, world.moment())))
    world.put(middle, {.feature = terrain::Feature::kBanner});
  return settlement;
}

Result<Settlement> found(World& world, const Author& author, const Founding& command) {
  auto settlement = settle(world, command);
  if (!settlement) return settlement;
  world.audit(
      author, "settlement found",
      fmt::format("{} on plot {},{}", settlement->name, settlement->plot.x, settlement->plot.y));
  return settlement;
}

play::SettlementReport report_on(World& world, const Settlement& settlement, Detail detail) {
  const View& view = world.view();
  SettlementSims& settlement_sims = world.settlement_sims();
  const settlement::SettlementSim& sim =
      detail == Detail::kSummary ? settlement_sims[view.settled_plots->at(settlement.plot)]
                                 : settlement_sims.on(settlement.plot);
  play::SettlementReport report{
      .id = settlement.id,
      .name = settlement.name,
      .owner = settlement.owner.value_or(""),
      .zone_id = view.rules().zone_at(centre_of(settlement.plot)).written_id(),
      .plot = settlement.plot,
      .founded = view.calendar().date(settlement.founded),
      .as_of = view.calendar().date(sim.is_behind(view.now()) ? sim.state().at : view.now())};
  summarise(sim, view.settings(), report);
  if (detail == Detail::kSummary) return report;
  settlement::detail(settlement_sims.context_on(settlement.plot), report);
  for (const Membership& each : world.memberships().of(settlement.id))
    (each.has_joined ? report.members : report.invited)
        .push_back(world.roster().all().at(each.player).name);
  if (detail != Detail::kAll) return report;
  report.chronicle = sim.state().chronicle;
  report.milestones = sim.state().milestones;
  // A settlement from before there were milestones may have lost its first entry.
  if (report.milestones.empty() || report.milestones.front().topic != play::Topic::kFounding) {
    play::ChronicleEntry founding{.time = settlement.founded,
                                  .day = 1,
                                  .text = "the first settlers came to the glade",
                                  .topic = play::Topic::kFounding};
    founding.set_season(
        view.calendar()
            [view.rules().zone_at(centre_of(settlement.plot)).season_at(settlement.founded).index]);
    report.milestones.insert(report.milestones.begin(), std::move(founding));
  }
  return report;
}

Result<Settlement> find_settlement(const View& view, std::string_view typed) {
  const Settlements& settlements = *view.settlements;
  if (const Settlement* settlement = named(settlements, typed)) return *settlement;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < settlements.size(); ++i) names.push_back(settlements[i].name);
  return refuse(Reason::kUnknownSettlement, "no settlement is called {}; {}", text::quote(typed),
                text::suggest(typed, names));
}

}  // namespace almanac::world
