#include "shared/sky/kinds/kinds.hpp"

#include "shared/base/text/suggest.hpp"

namespace almanac::sky {
namespace {

// A kind that is not water has none of water's traits, unless its rules give them.
Traits traits_from(const KindRules& rules, Traits like) {
  const auto is_denied = [&](bool Traits::*member) {
    const auto key = std::ranges::find(kTraitKeys, member, &TraitKey::member) - kTraitKeys.begin();
    return like.*member && rules.traits.at(static_cast<std::size_t>(key)) == false;
  };
  const bool is_dry = is_denied(&Traits::precipitates) || (rules.like && is_denied(&Traits::melts));
  for (std::size_t i = 0; i < kTraitKeys.size(); ++i) {
    bool& trait = like.*kTraitKeys[i].member;
    trait = rules.traits[i].value_or(trait && !(is_dry && kTraitKeys[i].is_of_water));
  }
  return like;
}

KindFacts with_rules(KindFacts facts, const KindRules& rules) {
  if (rules.label) {
    facts.label = *rules.label;
    facts.begins = fmt::format("{} begins in {}.", facts.label, kZonePlaceholder);
  }
  facts.begins = rules.begins.value_or(facts.begins);
  if (rules.colour) facts.colour = rules.colour;
  facts.traits = traits_from(rules, facts.traits);
  for (const auto& [key, value] : rules.values) facts.values[key] = value;
  return facts;
}

// A heavy form starts from what the file says of its state.
Kind built_in_kind(Look look, const WeatherRules& weather) {
  const auto& rules = weather.built_in_kinds[look];
  const auto& of_state = weather.built_in_kinds[usual_look(state_of(look))];
  if (!rules && !of_state) return look;
  KindFacts facts = built_in_facts(look);
  if (is_heavy(look) && of_state) {
    KindRules inherited = *of_state;
    if (inherited.label) inherited.label = "Heavy " + text::ascii_lower(*inherited.label);
    facts = with_rules(std::move(facts), inherited);
  }
  return {look, rules ? with_rules(std::move(facts), *rules) : facts};
}

Kind own_kind(KindRules rules, const WeatherRules& weather) {
  const Look like = rules.like.value_or(Look::kClear);
  if (!rules.label) rules.label = text::capitalize(spaced(rules.id));
  KindFacts facts = with_rules({.id = rules.id, .traits = traits_of(like)}, rules);
  Effects effects = weather.effects[like];
  if (traits_of(like).wets_ground && !facts.traits.wets_ground) effects.wetting = 0;
  for (std::size_t i = 0; i < kEffects.size(); ++i)
    effects.*kEffects[i] = rules.effects[i].value_or(effects.*kEffects[i]);
  facts.own = {effects, rules.heat_delta.value_or(weather.heat_delta[state_of(like)]),
               rules.growth_mult.value_or(weather.growth_mult[state_of(like)]),
               rules.precip_mm_per_hour.value_or(
                   weather.precip_mm_per_hour[traits_of(like).precipitates ? state_of(like)
                                                                           : State::kRain])};
  return {like, std::move(facts)};
}

}  // namespace

Kinds::Kinds(const WeatherRules& rules)
    : heavy_intensity_(rules.heavy_intensity), numbers_(kAll<State>.begin(), kAll<State>.end()) {
  for (const Look look : kAll<Look>) built_in_[look] = built_in_kind(look, rules);
  for (const KindRules& kind : rules.own_kinds) {
    own_.push_back(own_kind(kind, rules));
    own_numbers_.emplace(kind.id, numbers_.emplace_back(numbers_.size()));
  }
}

std::optional<KindNumber> Kinds::find_own(std::string_view id) const {
  const auto found = own_numbers_.find(id);
  return found == own_numbers_.end() ? std::nullopt : std::optional(found->second);
}

Result<KindChoice> Kinds::find_typed(std::string_view typed) const {
  std::vector<KindChoice> choices;
  for (const KindNumber number : numbers_) {
    choices.push_back({number});
    if (of(number, true) != of(number)) choices.push_back({number, true});
  }
  const auto key = name_key(typed);
  std::vector<std::string> names;
  for (const KindChoice choice : choices) {
    if (name_key(names.emplace_back(of(choice).name())) == key) return choice;
  }
  for (const KindChoice choice : choices) {
    if (name_key(of(choice).label()) == key) return choice;
  }
  return refuse(Reason::kUnknownName, "no kind of weather is called {}; {}", text::quote(typed),
                text::suggest(typed, names));
}

// At no intensity an effect is a quarter of the way from calm weather to its full figure. Rain and
// snow reach that figure where they turn heavy, and go on to their heavy form's.
double scaled_effect(double Effects::*effect, const Kind& kind, Micro intensity,
                     const WeatherRules& rules) {
  const auto figure = [&](Look look) { return Micro(rules.effects[look].*effect); };
  // Twice as much in the air halves the visibility, so it is its inverse that grows evenly.
  const auto blend = [&](Micro least, Micro most, std::int64_t part, std::int64_t whole) {
    if (effect != &Effects::visibility_m || least == Micro() || most == Micro())
      return between(least, most, part, whole);
    const double share = static_cast<double>(part) / static_cast<double>(whole);
    return Micro(1 / ((1 - share) / least.value() + share / most.value()));
  };
  const auto along = [&](Micro least, Micro most, Micro from, Micro to) {
    if (intensity >= to) return most.value();
    return blend(least, most, (intensity - from).millionths(), (to - from).millionths()).value();
  };
  const bool is_sunny = kind.state() == State::kClear || kind.state() == State::kDrought;
  const Micro calm = figure(is_sunny ? Look::kClear : Look::kCloudy);
  const auto [usual, heavy] = kStateLooks[kind.state()];
  if (kind.is_own() || !heavy) {
    const Micro full(full_effects_of(kind, rules).*effect);
    return along(blend(calm, full, 1, 4), full, Micro(), Micro(1));
  }
  if (intensity >= rules.heavy_intensity)
    return along(figure(usual), figure(*heavy), rules.heavy_intensity, Micro(1));
  return along(blend(calm, figure(usual), 1, 4), figure(usual), Micro(), rules.heavy_intensity);
}

}  // namespace almanac::sky
