#include "shared/base/text/suggest.hpp"
#include "shared/game/config/game_schema.hpp"
#include "shared/sky/config/consistency.hpp"

namespace almanac::config {
namespace {

constexpr std::size_t kMaxRows = 16;
constexpr Fixed kThreshold{-100, 100};
constexpr Whole kCropHours{0, 1'000};
constexpr Whole kLot{0, 10'000};

void describe_crop(Form& form, terrain::CropKind& crop) {
  form.introduce(
      "Each is a [kind of crop](settlements.md#crops). A number of hours that is 0 turns its rule "
      "off.");
  form.required("id", crop.id, Id{}, "Its name");
  form.field("look", crop.look, Choice<terrain::CropLook>{}, "Its picture");
  auto hours = static_cast<int>(crop.hours.value());
  form.field("hours", hours, Whole{1, kCropHours.most},
             "How long it grows at a `growth_mult` of 1");
  crop.hours = sky::Micro(hours);
  form.field("food", crop.food, Whole{0, terrain::kMaxCarried}, "The food that it gives");
  form.field("seeds", crop.seeds, Whole{0, terrain::kMaxCarried}, "The seeds that it gives");
  form.field("grows_above_c", crop.grows_above_c, kThreshold,
             "It grows only above this temperature");
  form.field("grows_below_c", crop.grows_below_c, kThreshold,
             "It grows only below this temperature");
  form.field("dies_below_c", crop.dies_below_c, kThreshold, "It dies below this temperature");
  form.field("storm_hours", crop.storm_hours, kCropHours,
             "The hours, in all, of weather with the trait `stops_outdoor_work` that kill it");
  form.field("dry_hours", crop.dry_hours, kCropHours, "The hours without water until it is dry");
  form.field("wilt_hours", crop.wilt_hours, kCropHours, "The hours from then until it dies");
  form.field("keeps_hours", crop.keeps_hours, kCropHours, "The hours from ripe to rotten");
  if (crop.grows_below_c <= crop.grows_above_c)
    form.complain("grows_below_c", "expected a figure above grows_above_c");
}

void describe_hardship(Form& form, HardshipSettings& hardship) {
  form.introduce("What [winter](settlements.md#winter) does to a settlement.");
  constexpr Whole kLength{0, 100'000};
  form.field("firewood", hardship.firewood, Fixed{0, 100},
             "The wood that a dwelling burns in a day for each degree under `burns_below_c`");
  form.field("burns_below_c", hardship.burns_below_c, kThreshold,
             "Dwellings burn wood below this temperature");
  form.field("chills_below_c", hardship.chills_below_c, kThreshold,
             "Below this, a cold hearth or the lack of a bed is a hardship");
  form.field("spoil_percent", hardship.spoil_percent, kPoints,
             "How much of the stock's food spoils each day");
  form.field("ill_ticks", hardship.ill_ticks, kLength,
             "The hardship at which a settler falls ill. 0 for never");
  form.field("leave_ticks", hardship.leave_ticks, kLength,
             "The hardship at which a settler leaves. 0 for never. It needs `ill_ticks`");
  form.field("least_settlers", hardship.least_settlers, Whole{0, kMaxSettlers},
             "How many settlers always stay");
  form.field("leave_percent", hardship.leave_percent, kPoints,
             "The most of them that leave in a season");
  if (hardship.leave_ticks > 0 && hardship.ill_ticks == 0)
    form.complain("leave_ticks", "only the ill leave, so this needs ill_ticks too");
}

void describe_trial(Form& form, Trial& trial) {
  form.introduce(
      "A [trial](settlements.md#trials) is an event whose weather harms a settlement that is not "
      "ready for it.");
  form.required("event", trial.event, kName,
                "The id of an event that has `weather` and is on the game's clock");
  form.required("name", trial.name, kName, "What players call it");
  form.field("kind", trial.kind, Choice<terrain::TrialKind>{},
             "What it does, and so how it is met");
  form.field(
      "strength", trial.strength, Whole{1, 100},
      "In a settlement's first year: the tiles that a flood reaches from the water, the wells "
      "that a drought calls for, the trees that a gale fells, or the wood that each settler "
      "needs in a freeze");
  form.field("harder", trial.harder, kPoints, "What each later year adds to `strength`");
  form.field("prepare_hours", trial.prepare_hours, Whole{1, 240},
             "How long before the trial players can begin to brace");
  form.field("rounds", trial.rounds, Whole{1, 100},
             "The rounds of heavy work that brace one building");
  form.explain("cost", "By good: what bracing one building costs");
  describe_counts(form, "cost", trial.cost, Whole{0, terrain::kMaxCarried});
  form.field("damage", trial.damage, kPoints,
             "The percentage of its work that a damaged or flooded building loses");
  form.explain("ruins",
               "By good: the percentage that is lost if the settlement is not ready at all");
  describe_counts(form, "ruins", trial.ruins, kPoints);
}

void describe_find(Form& form, Find& find) {
  form.introduce("A [find](settlements.md#finds) is a good that comes with some weather.");
  form.required("good", find.feature, Choice<terrain::Feature>{},
                {"What is found", "", "`mushrooms`, `salt` or `glass`"});
  if (!facts_of(find.feature).is_find) {
    std::vector<std::string> goods;
    for (const auto feature : sky::kAll<terrain::Feature>) {
      if (facts_of(feature).is_find) goods.emplace_back(sky::name(feature));
    }
    form.complain("good", "the weather can bring only " + text::list(goods));
  }
  form.field("biome", find.biome, kName, {"The biome at the middle of the plot", "any"});
  form.field("weather", find.weather, kName,
             "The kind that brings it. With none, it lies where lightning struck");
  form.field("after_hours", find.after_hours, Whole{1, 72}, "How long that weather must hold");
  form.field("lasts_hours", find.lasts_hours, Whole{1, 72},
             "How long it stays afterwards, and how long a tile stays bare once it is gathered");
  form.field("spots", find.spots, Whole{1, 50}, "The most tiles on a plot that have it");
  form.field("amount", find.amount, Whole{1, terrain::kMaxCarried}, "What each tile gives");
}

void describe_goal(Form& form, Goal& goal) {
  form.introduce("A settlement's [goals](settlements.md#goals) for each season.");
  form.required("season", goal.season, Choice<sky::Season>{},
                "When it is set. It also stands for a season that is like this one");
  form.required("text", goal.text, Text{60},
                "What players read. `{amount}` in it stands for the amount");
  form.required("measure", goal.measure, Choice<Measure>{},
                "What is counted: `harvest` (the food from crops on its land this season), `stock` "
                "(of `good`), `buildings` (of the kind `building`), `settlers`, `fields`, `trial` "
                "(one did no harm), `festival` (it was kept) or `spent` (the food paid to traders "
                "this season)");
  form.field("amount", goal.amount, Whole{1, terrain::kMaxStocked}, "How much meets the goal");
  if (goal.measure == Measure::kStock || form.is_listing())
    form.required("good", goal.good, Choice<terrain::Good>{},
                  {"The good that is counted", "required with `stock`"});
  if (goal.measure == Measure::kBuildings || form.is_listing())
    form.required("building", goal.building, Choice<terrain::Building>{},
                  {"The building that is counted", "required with `buildings`"});
  form.field("unlocks", goal.unlocks, Choice<terrain::Building>{},
             "The building that meeting it unlocks");
  if (goal.unlocks && facts_of(*goal.unlocks).has_stages)
    form.complain("unlocks", "the great work needs no goal; give it stages");
  form.explain("reward", "By good: what meeting it adds to the stock");
  describe_counts(form, "reward", goal.reward, kLot);
  form.field("from_year", goal.from_year, Whole{1, 100},
             "The first year of a settlement's life in which it can be set");
  form.field("harder", goal.harder, kLot, "What each year after that adds to `amount`");
}

void describe_ware(Form& form, Ware& ware) {
  form.introduce("What the trader may bring.");
  form.required("good", ware.good, Choice<terrain::Good>{}, "What is sold");
  if (ware.good == terrain::Good::kFood)
    form.complain("good", "the trader is paid in food, and sells none");
  form.field("amount", ware.amount, Whole{1, kLot.most}, "How much one lot has");
  form.field("price", ware.price, Whole{1, kLot.most}, "The food that one lot costs");
  form.field("lots", ware.lots, Whole{1, 100}, "How many lots one visit brings");
}

void describe_trader(Form& form, TraderSettings& trader) {
  form.introduce("A world has a [trader](settlements.md#the-trader) if it lists any wares.");
  form.field("every_days", trader.every_days, Whole{1, 1'000}, "The fewest days between visits");
  form.field("hour", trader.hour, Whole{0, 23}, "When the trader arrives");
  form.field("stays_hours", trader.stays_hours, Whole{1, 23}, "How long a visit lasts");
  form.field("road_hours", trader.road_hours, Whole{1, 72},
             "The hours before that must be free of storms, heavy rain and blizzards");
  form.field("snowed_in_cm", trader.snowed_in_cm, Whole{1, 1'000},
             "The depth of lying snow that shuts the road");
  form.field("offers", trader.offers, Whole{1, sky::kCount<terrain::Good>},
             "How many of the wares one visit brings");
  form.list("wares", trader.wares, sky::kCount<terrain::Good>, describe_ware);
  for (const Ware& ware : trader.wares) {
    if (std::ranges::count(trader.wares, ware.good, &Ware::good) > 1)
      return form.complain("wares", fmt::format("{} is listed twice", sky::name(ware.good)));
  }
}

void describe_great_work(Form& form, GreatWorkSettings& work) {
  form.introduce("A world has a [great work](settlements.md#the-great-work) if it lists stages.");
  form.field("name", work.name, kName, "What players call it");
  form.list("stages", work.stages, kMaxRows, [](Form& row, Stage& stage) {
    row.introduce("The stages of the great work, in order.");
    row.required("name", stage.name, kName, "What players call it");
    row.explain("cost", "By good: what beginning it takes");
    describe_counts(row, "cost", stage.cost, kLot);
    row.field("work", stage.work, Whole{1, 1'000'000}, "The work that it takes");
    row.field("trials", stage.trials, Whole{0, 1'000},
              "How many trials the settlement must have weathered, in all, before it can begin");
  });
}

// Replaces `typed` with the one of `known` that it names in any letter case.
void resolve_name(std::string path, std::string& typed, std::string_view what,
                  const std::vector<std::string>& known, std::vector<Problem>& problems) {
  const auto found = std::ranges::find(known, text::fold(typed), text::fold);
  if (found != known.end()) {
    typed = *found;
  } else {
    problems.push_back(
        {std::move(path), fmt::format("no {} is called {}; {}", what, text::quote(typed),
                                      text::suggest(typed, known))});
  }
}

}  // namespace

void describe_stakes(Form& file, GameSettings& settings) {
  file.section("hardship", [&](Form& form) { describe_hardship(form, settings.hardship); });
  // The plain crop's keys are in [farming], so its row is never written.
  if (file.has("crops", has_own_crops(settings)))
    file.list("crops", settings.crops, kMaxRows, describe_crop);
  file.list("trials", settings.trials, kMaxRows, describe_trial);
  file.list("finds", settings.finds, kMaxRows, describe_find);
  file.list("goals", settings.goals, kMaxGoals, describe_goal);
  file.section("trader", [&](Form& form) { describe_trader(form, settings.trader); });
  file.section("great_work", [&](Form& form) { describe_great_work(form, settings.great_work); });
}

void resolve_stakes(GameSettings& settings, const sky::SkyConfig& rules, const sky::Kinds& kinds,
                    std::vector<Problem>& problems) {
  if (settings.crops.empty()) {
    const FarmingSettings& farming = settings.farming;
    settings.crops.push_back({.id = "crop",
                              .hours = farming.crop_hours,
                              .food = farming.crop_yield[Good::kFood],
                              .seeds = farming.crop_yield[Good::kSeeds],
                              .is_plain = true});
  }
  check_ids("crops", settings.crops, {}, problems);
  std::vector<std::string> events;
  events.reserve(rules.event_weather.size());
  for (const auto& event : rules.event_weather) events.push_back(event.event_id);
  for (std::size_t i = 0; i < settings.trials.size(); ++i)
    resolve_name(fmt::format("trials[{}].event", i), settings.trials[i].event,
                 "event with weather on the game's clock", events, problems);

  std::vector<std::string> biomes;
  biomes.reserve(rules.biomes.size());
  for (const auto& [id, biome] : rules.biomes) biomes.push_back(id);
  for (std::string& biome : settings.play.start_biomes)
    resolve_name("play.start_biomes", biome, "biome", biomes, problems);

  for (std::size_t i = 0; i < settings.finds.size(); ++i) {
    Find& find = settings.finds[i];
    if (find.biome)
      resolve_name(fmt::format("finds[{}].biome", i), *find.biome, "biome", biomes, problems);
    if (!find.weather) continue;
    if (const auto kind = kinds.find_typed(*find.weather)) {
      find.weather = kinds.of(*kind).name();
    } else {
      problems.push_back({fmt::format("finds[{}].weather", i), kind.error().message});
    }
  }
}

}  // namespace almanac::config
