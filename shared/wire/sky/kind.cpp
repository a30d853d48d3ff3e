#include "shared/wire/sky/kind.hpp"

namespace almanac::wire {
namespace {

sky::Traits decode_traits(const v1::Traits& traits) {
  return {.precipitates = traits.precipitates(),
          .freezes = traits.freezes(),
          .melts = traits.melts(),
          .lies = traits.lies(),
          .puts_out_fires = traits.puts_out_fires(),
          .drinkable = traits.drinkable(),
          .wets_ground = traits.wets_ground(),
          .lightning = traits.lightning(),
          .stops_outdoor_work = traits.stops_outdoor_work()};
}

}  // namespace

v1::Traits encode(const sky::Traits& traits) {
  v1::Traits out;
  out.set_precipitates(traits.precipitates);
  out.set_freezes(traits.freezes);
  out.set_melts(traits.melts);
  out.set_lies(traits.lies);
  out.set_puts_out_fires(traits.puts_out_fires);
  out.set_drinkable(traits.drinkable);
  out.set_wets_ground(traits.wets_ground);
  out.set_lightning(traits.lightning);
  out.set_stops_outdoor_work(traits.stops_outdoor_work);
  return out;
}

v1::WeatherKind encode(const sky::Kind& kind, const sky::WeatherRules& rules) {
  const sky::KindFacts& facts = kind.facts();
  const sky::Effects& effects = full_effects_of(kind, rules);
  v1::WeatherKind out;
  out.set_id(facts.id);
  out.set_like(encode(kind.state()));
  out.set_heavy(is_heavy(kind.look()));
  out.set_built_in(!kind.is_own());
  out.set_label(facts.label);
  out.set_begins(facts.begins);
  if (facts.colour) out.set_colour(format_rgb(*facts.colour));
  *out.mutable_traits() = encode(facts.traits);
  out.mutable_values()->insert(facts.values.begin(), facts.values.end());
  out.set_visibility_m(effects.visibility_m);
  out.set_movement_mult(effects.movement_mult);
  out.set_audio_masking(effects.audio_masking);
  out.set_particles(effects.particles);
  out.set_light(effects.light);
  out.set_wind_mps(effects.wind_mps);
  out.set_wetting(effects.wetting);
  out.set_heat_delta(heat_delta_of(kind, rules).value());
  if (kind.traits().precipitates) out.set_precip_mm_per_hour(mean_precip_of(kind, rules).value());
  out.set_growth_mult(growth_mult_of(kind, rules).value());
  return out;
}

sky::Kind decode(const KindFields& fields) {
  const sky::Look look = look_of(decode_or_default<sky::State>(fields.state), fields.heavy);
  const sky::KindFacts& usual = built_in_facts(look);
  sky::KindFacts facts = usual;
  if (!fields.id.empty() && fields.id != usual.id) {
    facts.id = text::printable(fields.id);
    facts.own.emplace();
  }
  if (!fields.label.empty()) facts.label = text::printable(fields.label);
  facts.colour = sky::parse_rgb(fields.colour);
  if (fields.traits != nullptr) facts.traits = decode_traits(*fields.traits);
  facts.values = fields.values;
  return facts == usual ? sky::Kind(look) : sky::Kind(look, std::move(facts));
}

}  // namespace almanac::wire
