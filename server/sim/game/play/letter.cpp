#include "server/sim/game/play/letter.hpp"

#include "server/sim/game/play/prospects.hpp"
#include "server/sim/game/play/warning_text.hpp"
#include "server/sim/game/settlement/goals.hpp"
#include "server/sim/game/settlement/hardship.hpp"
#include "server/sim/game/settlement/traits.hpp"
#include "server/sim/game/settlement/trials.hpp"
#include "shared/base/text/integer.hpp"
#include "shared/base/text/unicode.hpp"

namespace almanac::play {
namespace {

constexpr auto kSignatures = sky::table_of<Trait, std::string_view>({
    {Trait::kLovesRain, "who is hoping for rain"},
    {Trait::kFearsStorms, "who still jumps at thunder"},
    {Trait::kFeelsTheCold, "from under two blankets"},
    {Trait::kHardy, "who does not mind the cold"},
    {Trait::kLovesSun, "who is waiting for the sun"},
    {Trait::kLovesFog, "who is out in every mist"},
});

std::string in_round_figures(std::chrono::milliseconds length) {
  const auto [count, unit] = length >= 2 * kDay    ? std::pair(length / kDay, "days")
                             : length >= 2 * kHour ? std::pair(length / kHour, "hours")
                                                   : std::pair(length / kMinute, "minutes");
  return fmt::format("{} {}", count, unit);
}

std::string how_long(Absence absence) {
  if (absence.game >= 2 * kHour)
    return fmt::format("You have been gone {}.", in_round_figures(absence.game));
  return fmt::format("You have been gone {} by your clock, and hardly a moment by ours.",
                     in_round_figures(absence.real));
}

std::string best_and_worst(std::span<const ChronicleEntry> missed) {
  if (missed.empty()) return "";
  const auto weight = [](const ChronicleEntry& entry) { return kTopicFacts[entry.topic].weight; };
  const auto [worst, best] = std::ranges::minmax_element(missed, {}, weight);
  return (weight(*best) > 0 ? fmt::format(" The best of it: {}.", best->text) : "") +
         (weight(*worst) < 0 ? fmt::format(" The worst: {}.", worst->text)
                             : " Nothing bad befell us.");
}

std::string thanks(std::span<const ChronicleEntry> missed) {
  constexpr std::size_t kMostThanked = 3;
  std::vector<std::string> deeds;
  for (const ChronicleEntry& entry : missed) {
    if (entry.topic == Topic::kHelp && deeds.size() < kMostThanked) deeds.push_back(entry.text);
  }
  return deeds.empty() ? "" : fmt::format("We had help: {}.", fmt::join(deeds, "; "));
}

std::string coming_weather(const settlement::TickContext& context, Interval span) {
  std::optional<sky::Spell> worst;
  const auto severity = [](const sky::Weather& weather) { return sky::severity_of(weather.kind); };
  for_each_spell(context.timeline, centre_of(context.ground.record().id), span,
                 [&](const sky::Spell& spell) {
                   if (severity(spell.weather) > (worst ? severity(worst->weather) : 0))
                     worst = spell;
                   return true;
                 });
  auto words =
      !worst ? "The sky looks quiet for now."
      : worst->span.start == span.start
          ? fmt::format("The worst weather in sight is here now: {}.",
                        worst->weather.kind.in_sentence())
          : fmt::format("The worst weather in sight is {}, {}.", worst->weather.kind.in_sentence(),
                        when(worst->span.start, span.start));
  if (const auto trial = next_trial(context))
    words += fmt::format(" We expect {} {}.", trial->rules->name,
                         when(trial->preparing.end, span.start));
  return words;
}

std::string request(const settlement::TickContext& context, const Prospects& prospects) {
  if (!prospects.warnings.empty()) return prospects.warnings.front().text;
  if (const auto held = provisions_of(context)) {
    const terrain::Goods needed = terrain::goods_of(
        {{terrain::Good::kFood, held->food_needed}, {terrain::Good::kWood, held->firewood_needed}});
    if (const auto lacking = terrain::shortfall(needed, context.settlement.stock);
        lacking != terrain::Goods())
      return fmt::format("Bring us {} for the winter.", terrain::describe(lacking));
  }
  for (const GoalReport& goal : goals_of(context)) {
    if (!goal.is_met && !goal.must_wait) return goal.text + ".";
  }
  return "Come and sit with us a while.";
}

}  // namespace

std::vector<std::string> write_letter(game::Game& game, const game::Player& player,
                                      terrain::PlotId plot, Absence absence,
                                      std::span<const ChronicleEntry> missed) {
  const Prospects prospects = prospects_of(game, player, {plot});
  const settlement::TickContext context = game.settlement_sims().context_on(plot);
  const auto& settlers = context.settlement.settlers;
  if (settlers.empty()) return {};
  const settlement::Settler& writer =
      settlers[static_cast<std::size_t>(context.settlement.day()) % settlers.size()];
  const auto trait = trait_of(context.rules, writer);
  std::vector<std::string> letter{
      fmt::format("Dear {},", player.name),
      how_long(absence) + best_and_worst(missed),
      thanks(missed),
      coming_weather(context, game.view().ahead(prospects.forecast_hours)),
      "We ask one thing of you. " + request(context, prospects),
      trait ? fmt::format("{}, {}", writer.name, kSignatures[*trait]) : writer.name};
  std::erase(letter, "");
  return letter;
}

std::vector<std::string> write_ending(game::Game& game, const game::Player& player,
                                      terrain::PlotId plot) {
  const settlement::TickContext context = game.settlement_sims().context_on(plot);
  const settlement::SettlementState& state = context.settlement;
  std::vector<std::string> names;
  names.reserve(state.settlers.size());
  for (const settlement::Settler& settler : state.settlers) names.push_back(settler.name);
  const int gone = state.last_departure();
  return {
      fmt::format("Dear {},", player.name),
      fmt::format("{} is finished. We came to an empty glade {} ago, and you have seen us through.",
                  text::capitalize(context.rules.great_work.name),
                  text::count_of(state.day() - 1, "day")),
      fmt::format("We weathered {} and kept {}. {}",
                  text::count_of(state.trials_weathered, "trial"),
                  text::count_of(state.festivals_kept, "festival"),
                  gone == 0 ? "Not one of us had to leave."
                            : fmt::format("We remember the {} who left.", gone)),
      "You have won. Stay as long as you like: the seasons will keep turning.", text::list(names)};
}

}  // namespace almanac::play
