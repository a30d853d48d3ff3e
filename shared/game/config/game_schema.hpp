// The world file's keys for the game, with their ranges.
#pragma once

#include "shared/game/config/game_settings.hpp"
#include "shared/sky/config/codecs.hpp"
#include "shared/sky/config/form.hpp"
#include "shared/sky/kinds/kinds.hpp"

namespace almanac::config {

inline constexpr Whole kPoints{0, 100};

// If the file has this table, the entries that it leaves out are 0 and not their defaults.
template <class Key>
void describe_counts(Form& form, std::string_view key, sky::Table<Key, int>& counts, Whole range) {
  if (form.gives(key)) counts = {};
  form.table(key, Form::Layout::kInline, [&](Form& row) {
    for (const Key each : sky::kAll<Key>) row.field(sky::name(each), counts[each], range);
  });
}

// These keys belong in a biome's table.
void describe_ground(Form& biome, Ground& ground);

void describe_game(Form& file, GameSettings& settings, const sky::CalendarRules& calendar);
void describe_settlements(Form& file, GameSettings& settings, const sky::CalendarRules& calendar);

// The tables of crops, hardship, trials, finds and goals.
void describe_stakes(Form& file, GameSettings& settings);

// Checks the events, biomes and kinds of weather that those tables name, and spells each as it is
// spelt where it is defined.
void resolve_stakes(GameSettings& settings, const sky::SkyConfig& rules, const sky::Kinds& kinds,
                    std::vector<Problem>& problems);

}  // namespace almanac::config
