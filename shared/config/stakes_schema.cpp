#include "shared/config/stakes_schema.hpp"

#include "shared/config/play_schema.hpp"
#include "shared/text/suggest.hpp"

namespace almanac::config {
namespace {

constexpr std::size_t kMaxRows = 16;
constexpr Fixed kThreshold{-100, 100};
constexpr Whole kCropHours{0, 1'000};

void describe_crop(Form& form, terrain::CropKind& crop) {
  form.required("id", crop.id, Id{});
  form.field("look", crop.look, Choice<terrain::CropLook>{});
  form.field("hours", crop.hours, Whole{1, kCropHours.most});
  form.field("food", crop.food, Whole{0, terrain::kMaxCarried});
  form.field("seeds", crop.seeds, Whole{0, terrain::kMaxCarried});
  form.field("grows_above_c", crop.grows_above_c, kThreshold);
  form.field("grows_below_c", crop.grows_below_c, kThreshold);
  form.field("dies_below_c", crop.dies_below_c, kThreshold);
  form.field("storm_hours", crop.storm_hours, kCropHours);
  form.field("dry_hours", crop.dry_hours, kCropHours);
  form.field("wilt_hours", crop.wilt_hours, kCropHours);
  form.field("keeps_hours", crop.keeps_hours, kCropHours);
  if (crop.grows_below_c <= crop.grows_above_c)
    form.complain("grows_below_c", "expected a figure above grows_above_c");
}

void describe_hardship(Form& form, HardshipSettings& hardship) {
  constexpr Whole kLength{0, 100'000};
  form.field("firewood", hardship.firewood, Fixed{0, 100});
  form.field("burns_below_c", hardship.burns_below_c, kThreshold);
  form.field("chills_below_c", hardship.chills_below_c, kThreshold);
  form.field("spoil_percent", hardship.spoil_percent, kPoints);
  form.field("ill_ticks", hardship.ill_ticks, kLength);
  form.field("leave_ticks", hardship.leave_ticks, kLength);
  form.field("least_settlers", hardship.least_settlers, Whole{0, kMaxSettlers});
  form.field("leave_percent", hardship.leave_percent, kPoints);
  if (hardship.leave_ticks > 0 && hardship.ill_ticks == 0)
    form.complain("leave_ticks", "only the ill leave, so this needs ill_ticks too");
}

void describe_trial(Form& form, Trial& trial) {
  form.required("event", trial.event, kName);
  form.required("name", trial.name, kName);
  form.field("prepare_hours", trial.prepare_hours, Whole{1, 240});
  form.field("rounds", trial.rounds, Whole{1, 100});
  describe_counts(form, "cost", trial.cost, Whole{0, terrain::kMaxCarried});
  form.field("damage", trial.damage, kPoints);
  describe_counts(form, "ruins", trial.ruins, kPoints);
}

void describe_find(Form& form, Find& find) {
  form.required("good", find.feature, Choice<terrain::Feature>{});
  if (!facts_of(find.feature).is_find) {
    std::vector<std::string> goods;
    for (const auto feature : sky::kAll<terrain::Feature>) {
      if (facts_of(feature).is_find) goods.emplace_back(sky::name(feature));
    }
    form.complain("good", "the weather can bring only " + text::list(goods));
  }
  form.field("biome", find.biome, kName);
  form.field("weather", find.weather, kName);
  form.field("after_hours", find.after_hours, Whole{1, 72});
  form.field("lasts_hours", find.lasts_hours, Whole{1, 72});
  form.field("spots", find.spots, Whole{1, 50});
  form.field("amount", find.amount, Whole{1, terrain::kMaxCarried});
}

void describe_goal(Form& form, Goal& goal) {
  form.required("season", goal.season, Choice<sky::Season>{});
  form.required("text", goal.text, Text{60});
  form.required("measure", goal.measure, Choice<Measure>{});
  form.field("amount", goal.amount, Whole{1, terrain::kMaxStocked});
  if (goal.measure == Measure::kStock) form.required("good", goal.good, Choice<terrain::Good>{});
  if (goal.measure == Measure::kBuildings)
    form.required("building", goal.building, Choice<terrain::Building>{});
  form.field("unlocks", goal.unlocks, Choice<terrain::Building>{});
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

void describe_stakes(Form& file, Settings& settings) {
  file.section("hardship", [&](Form& form) { describe_hardship(form, settings.hardship); });
  file.list("crops", settings.crops, kMaxRows, describe_crop);
  file.list("trials", settings.trials, kMaxRows, describe_trial);
  file.list("finds", settings.finds, kMaxRows, describe_find);
  file.list("goals", settings.goals, kMaxGoals, describe_goal);
}

void resolve_stakes(Settings& settings, const sky::Kinds& kinds, std::vector<Problem>& problems) {
  std::vector<std::string> events;
  events.reserve(settings.sky.event_weather.size());
  for (const auto& event : settings.sky.event_weather) events.push_back(event.event_id);
  for (std::size_t i = 0; i < settings.trials.size(); ++i)
    resolve_name(fmt::format("trials[{}].event", i), settings.trials[i].event,
                 "event with weather on the game's clock", events, problems);

  std::vector<std::string> biomes;
  biomes.reserve(settings.sky.biomes.size());
  for (const auto& [id, biome] : settings.sky.biomes) biomes.push_back(id);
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
