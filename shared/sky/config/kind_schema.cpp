#include "shared/sky/config/kind_schema.hpp"

#include <map>
#include <ranges>

#include "shared/base/text/suggest.hpp"
#include "shared/base/text/unicode.hpp"

namespace almanac::config {
namespace {

struct EffectKey {
  std::string_view name;
  Number range;
  const char* meaning;
};

// In the order of sky::kEffects.
constexpr std::array<EffectKey, sky::kEffects.size()> kEffectKeys{{
    {"visibility_m", {0, 1e6}, "How far one can see"},
    {"movement_mult", {0.01, 100}, "Multiplies walking speed"},
    {"audio_masking", kShare, "How much the weather drowns out sound"},
    {"particles", kFactor, "How densely to draw rain or snow, where ordinary rain is 1"},
    {"light", kShare, "Multiplies the sky's light"},
    {"wind_mps", kFactor, "The wind's usual speed"},
    {"wetting", kFactor, "How much an hour adds to the ground's wetness, which runs from 0 to 1"},
}};

// In the order of sky::kTraitKeys.
constexpr auto kTraitMeanings = std::to_array<const char*>({
    "It is water, which makes a day wet and fills streams",
    "It falls as snow below `rain_min_c`",
    "It falls as rain above `snow_max_c`",
    "It covers the ground, and if it is water, adds to the depth of snow",
    "It puts out campfires",
    "Players can catch and drink it",
    "It makes stone slippery",
    "Lightning strikes",
    "Settlers take shelter, and [some crops](settlements.md#crops) are flattened",
});
static_assert(kTraitMeanings.size() == sky::kTraitKeys.size());

std::optional<sky::Look> built_in_look(std::string_view id) {
  const auto key = sky::name_key(id);
  const auto found =
      std::ranges::find(sky::kAll<sky::Look>, key, [](sky::Look look) { return sky::name(look); });
  return found == sky::kAll<sky::Look>.end() ? std::nullopt : std::optional(*found);
}

struct Like {
  const std::string& id;

  Result<sky::Look> read(const toml::node& node) const {
    if (!node.is_string()) return expected("a name in quotes", node);
    const std::string& typed = node.as_string()->get();
    const auto& names = sky::kNames<sky::Look>;
    const auto look = built_in_look(typed);
    const bool is_itself = sky::name_key(typed) == sky::name_key(id);
    if (built_in_look(id)) {
      return refuse(Reason::kBadWorldFile, "{} is built in, and cannot be like {}; remove this key",
                    text::quote(id), is_itself ? "itself" : "another kind");
    }
    if (look) return *look;
    return refuse(Reason::kBadWorldFile, "{} cannot be like {}, but only like a built-in state; {}",
                  text::quote(id), is_itself ? "itself" : text::quote(typed),
                  text::suggest(is_itself ? "" : typed, {names.begin(), names.end()}));
  }
  static std::string allowed() { return Choice<sky::Look>::allowed(); }
  static std::string write(sky::Look value) { return Choice<sky::Look>::write(value); }
};

void describe_own_effects(Form& form, sky::KindRules& kind) {
  for (std::size_t i = 0; i < kEffectKeys.size(); ++i)
    form.field(kEffectKeys[i].name, kind.effects[i], kEffectKeys[i].range,
               {kEffectKeys[i].meaning, "as its `like`"});
}

void describe_values(Form& form, sky::Values& values) {
  const auto held = std::views::keys(values);
  const auto keys = form.own_keys({held.begin(), held.end()});
  if (keys.size() > sky::kMaxValues) return form.refuse_table(keys.size(), sky::kMaxValues);
  for (const std::string& key : keys) {
    if (const auto id = check_id(key); !id) form.complain(key, id.error().message);
    form.field(key, values[key], Number{-1e15, 1e15});
  }
}

void describe_kind(Form& form, sky::KindRules& kind) {
  form.introduce(
      "A [kind of weather of your own](weather.md#kinds-of-your-own), or changes to a built-in "
      "one. The id starts with a letter.");
  if (!built_in_look(kind.id) && !form.has("like", true))
    form.complain("like", "this key is required: the built-in state that the kind starts from");
  form.field(
      "like", kind.like, Like{kind.id},
      {"Sets how the clients draw the kind, and is what a client that reads only `state` sees",
       "required, except for a built-in id"});
  form.field("label", kind.label, kName, {"What players read", "made from the id"});
  form.field("begins", kind.begins, kLine,
             {"The sentence that announces it, where `{zone}` stands for the zone's name",
              "a standard sentence"});
  form.field("colour", kind.colour, Colour{},
             {"The colour of its particles, its haze and the forecast", "as its `like`"});
  if (form.has("color", false))
    form.field("color", kind.colour, Colour{}, "Another spelling of `colour`");
  describe_own_effects(form, kind);
  form.field("heat_delta", kind.heat_delta, kHeat, {"The heat that it adds", "as its `like`"});
  form.field("growth_mult", kind.growth_mult, kGrowthMult,
             {"Multiplies how fast crops grow in it", "as its `like`"});
  form.field("precip_mm_per_hour", kind.precip_mm_per_hour, kPrecipRate,
             {"The water that it brings, if it `precipitates`",
              "as its `like`, or as rain if that is dry"});
  for (std::size_t i = 0; i < sky::kTraitKeys.size(); ++i)
    form.field(sky::kTraitKeys[i].name, kind.traits[i], Flag{},
               {kTraitMeanings.at(i), "[as its `like`](weather.md#traits)"});
  form.explain("values", {"Up to 32 numbers of your game's own, by name. Almanac passes them on in "
                          "`Sky.values`, and does not use them",
                          "none", "each -1e15 to 1e15"});
  if (form.has("values", !kind.values.empty()))
    form.table("values", Form::Layout::kInline,
               [&](Form& row) { describe_values(row, kind.values); });
  const auto look = built_in_look(kind.id);
  if (look && is_heavy(*look) && (kind.heat_delta || kind.growth_mult || kind.precip_mm_per_hour))
    form.complain(
        kind.heat_delta    ? "heat_delta"
        : kind.growth_mult ? "growth_mult"
                           : "precip_mm_per_hour",
        fmt::format("{} shares this with {}, so set it there", name(*look), name(state_of(*look))));
}

void describe_kind_tables(Form& form, sky::WeatherRules& weather) {
  if (form.is_listing()) {
    // The example stays out of `weather`, or it would show among the defaults of other tables.
    sky::KindRules example;
    return form.section("ID", [&](Form& table) { describe_kind(table, example); });
  }
  std::map<std::string, sky::KindRules> kinds;  // by name_key()
  std::vector<std::string> held;
  const auto hold = [&](const sky::KindRules& kind) {
    kinds.emplace(sky::name_key(held.emplace_back(kind.id)), kind);
  };
  for (const auto& kind : weather.built_in_kinds.values) {
    if (kind) hold(*kind);
  }
  std::ranges::for_each(weather.own_kinds, hold);
  const auto keys = form.own_keys(held);
  const auto own =
      static_cast<std::size_t>(std::ranges::count_if(keys, std::not_fn(built_in_look)));
  if (own > sky::kMaxOwnKinds) return form.refuse_table(own, sky::kMaxOwnKinds);

  for (const std::string& key : keys) {
    const auto id = check_id(key);
    if (!id) form.complain(key, id.error().message);
    const auto [kind, is_new] =
        kinds.try_emplace(sky::name_key(key), sky::KindRules{id.value_or(key)});
    if (!is_new && held.empty()) form.complain(key, "this kind is given twice");
    form.section(key, [&rules = kind->second](Form& table) { describe_kind(table, rules); });
  }
  weather.own_kinds.clear();
  for (auto& [key, kind] : kinds) {
    if (const auto look = built_in_look(key)) {
      kind.id = key;
      weather.built_in_kinds[*look] = std::move(kind);
    } else {
      weather.own_kinds.push_back(std::move(kind));
    }
  }
}

}  // namespace

void describe_kinds(Form& form, sky::WeatherRules& weather) {
  form.section("kinds", [&](Form& kinds) { describe_kind_tables(kinds, weather); });
}

void describe_effects(Form& form, sky::WeatherRules& weather) {
  form.introduce(
      "What each kind of weather does to sight, movement, sound, light, wind and the ground.");
  for (const auto look : sky::kAll<sky::Look>) {
    form.table(name(look), Form::Layout::kInline, [&](Form& row) {
      for (std::size_t i = 0; i < kEffectKeys.size(); ++i)
        row.field(kEffectKeys[i].name, weather.effects[look].*sky::kEffects[i],
                  kEffectKeys[i].range, kEffectKeys[i].meaning);
    });
  }
  for (sky::KindRules& kind : weather.own_kinds) {
    if (form.has(kind.id, false))
      form.section(kind.id, [&](Form& row) { describe_own_effects(row, kind); });
  }
}

void settle_built_in_kinds(sky::WeatherRules& weather) {
  const auto settle = [](auto& given, auto& place) {
    place = std::exchange(given, {}).value_or(place);
  };
  for (const auto look : sky::kAll<sky::Look>) {
    auto& kind = weather.built_in_kinds[look];
    if (!kind) continue;
    for (std::size_t i = 0; i < sky::kEffects.size(); ++i)
      settle(kind->effects[i], weather.effects[look].*sky::kEffects[i]);
    settle(kind->heat_delta, weather.heat_delta[state_of(look)]);
    settle(kind->growth_mult, weather.growth_mult[state_of(look)]);
    settle(kind->precip_mm_per_hour, weather.precip_mm_per_hour[state_of(look)]);
    if (*kind == sky::KindRules{kind->id}) kind.reset();
  }
}

}  // namespace almanac::config
