#include "server/sim/game/settlement/traits.hpp"

#include "server/sim/game/settlement/moods.hpp"

namespace almanac::settlement {
namespace {

using play::Trait;

struct TraitFacts {
  Mood mood = Mood::kInTheirElement;
  std::optional<sky::State> state;  // the mood comes with this weather, or else with the cold
  int extra_chill = 0;
};

constexpr auto kTraitFacts = sky::table_of<Trait, TraitFacts>({
    {Trait::kLovesRain, {Mood::kInTheirElement, sky::State::kRain}},
    {Trait::kLovesSun, {Mood::kInTheirElement, sky::State::kClear}},
    {Trait::kLovesFog, {Mood::kInTheirElement, sky::State::kFog}},
    {Trait::kFearsStorms, {Mood::kUnderTheWeather, sky::State::kStorm}},
    {Trait::kFeelsTheCold, {.mood = Mood::kUnderTheWeather, .extra_chill = 1}},
    {Trait::kHardy, {.mood = Mood::kInTheirElement, .extra_chill = -1}},
});

}  // namespace

std::optional<Trait> trait_of(const config::GameSettings& rules, const Settler& settler) {
  if (rules.moods[Mood::kInTheirElement].ticks + rules.moods[Mood::kUnderTheWeather].ticks == 0)
    return std::nullopt;
  std::size_t sum = 0;
  for (const char letter : settler.name) sum += static_cast<unsigned char>(letter);
  return sky::kAll<Trait>[sum % sky::kCount<Trait>];
}

void feel_traits(const TickContext& context) {
  for (Settler& settler : context.settlement.settlers) {
    const auto trait = trait_of(context.rules, settler);
    if (!trait) return;
    const TraitFacts& facts = kTraitFacts[*trait];
    if (facts.state ? context.now.state() == facts.state : context.now.band == sky::Band::kCold)
      give(context, settler, facts.mood);
  }
}

int extra_chill(const TickContext& context, const Settler& settler) {
  const auto trait = trait_of(context.rules, settler);
  return trait ? kTraitFacts[*trait].extra_chill : 0;
}

}  // namespace almanac::settlement
