#include "shared/config/settlement_schema.hpp"

#include "shared/config/calendar_schema.hpp"
#include "shared/config/play_schema.hpp"

namespace almanac::config {
namespace {

constexpr Whole kSomePoints{1, 100};
constexpr Whole kChange{-100, 100};
constexpr Whole kTicks{1, 10'000};
constexpr Whole kStock{0, 10'000};
constexpr Whole kHourOfDay{0, 23};
constexpr Whole kIce{0, 255};
constexpr Fixed kDepth{0, 255};

void describe(Form& form, SettlementSettings& settlement) {
  form.field("per_player", settlement.per_player, Whole{0, 1'000});
  form.field("settlers", settlement.settlers, Whole{0, kMaxSettlers});
  form.field("max_settlers", settlement.max_settlers, Whole{0, kMaxSettlers});
  form.field("beds_per_dwelling", settlement.beds_per_dwelling, Whole{1, kMaxSettlers});
  form.field("winter_food", settlement.winter_food, kPoints);
  form.field("picks_in_winter", settlement.picks_in_winter, Flag{});
  describe_counts(form, "stock", settlement.stock, kStock);
  describe_counts(form, "stock_goal", settlement.stock_goal, kStock);
  form.section("costs", [&](Form& costs) {
    for (const auto building : sky::kAll<terrain::Building>) {
      describe_counts(costs, sky::name(building), settlement.costs[building], kStock);
    }
  });
}

void describe(Form& form, SettlerSettings& settlers) {
  form.field("tiles_per_tick", settlers.tiles_per_tick, Whole{1, 30});
  form.field("rest_ticks", settlers.rest_ticks, kTicks);
  form.field("sustenance_ticks", settlers.sustenance_ticks, kTicks);
  form.field("beauty_ticks", settlers.beauty_ticks, kTicks);
  form.field("urgent_below", settlers.urgent_below, kPoints);
  form.field("bed_hour", settlers.bed_hour, kHourOfDay);
  form.field("rising_hour", settlers.rising_hour, kHourOfDay);
  form.field("rest_in_bed", settlers.rest_in_bed, Whole{2, 100});
  form.field("rest_outdoors", settlers.rest_outdoors, Whole{2, 100});
  form.field("meal", settlers.meal, kSomePoints);
  form.field("eat_below", settlers.eat_below, kPoints);
  form.field("hungry_below", settlers.hungry_below, kPoints);
  form.field("forage_ticks", settlers.forage_ticks, kTicks);
  form.field("forage_below", settlers.forage_below, kPoints);
  form.field("delighted_from", settlers.delighted_from, kPoints);
  form.field("base_work", settlers.base_work, kPoints);
  form.field("task_work", settlers.task_work, kTicks);
  form.field("experience_per_level", settlers.experience_per_level, kTicks);
  form.field("gathering_experience", settlers.gathering_experience, kStock);
  form.field("building_experience", settlers.building_experience, kStock);
  form.field("composing_experience", settlers.composing_experience, kStock);
}

void describe(Form& form, MoraleSettings& morale) {
  form.field("base", morale.base, kPoints);
  form.field("inspired_from", morale.inspired_from, kPoints);
  form.field("stressed_to", morale.stressed_to, kPoints);
  form.field("breaking_to", morale.breaking_to, kPoints);
  form.field("hysteresis", morale.hysteresis, kPoints);
  form.field("inspired_work", morale.inspired_work, kChange);
  form.field("stressed_work", morale.stressed_work, kChange);
  form.field("breaking_work", morale.breaking_work, kChange);
  if (morale.breaking_to > morale.stressed_to || morale.stressed_to >= morale.inspired_from)
    form.complain("stressed_to", "expected a figure from breaking_to up to under inspired_from");
}

void describe(Form& form, sky::Table<Mood, MoodRule>& moods) {
  for (const Mood mood : sky::kAll<Mood>) {
    form.table(sky::name(mood), Form::Layout::kInline, [&](Form& row) {
      row.field("value", moods[mood].value, kChange);
      row.field("ticks", moods[mood].ticks, Whole{0, kTicks.most});
    });
  }
}

void describe(Form& form, BeautySettings& beauty, const sky::CalendarRules& calendar) {
  describe_by_season(form, "young_forest", calendar, beauty.young_forest, kPoints);
  describe_by_season(form, "ancient_forest", calendar, beauty.ancient_forest, kPoints);
  form.field("shallow_water", beauty.shallow_water, kPoints);
  form.field("deep_water", beauty.deep_water, kPoints);
  form.field("deepest_water", beauty.deepest_water, kPoints);
  form.field("garden", beauty.garden, kPoints);
}

void describe(Form& form, MusicSettings& music) {
  form.field("young_forest_ticks", music.young_forest_ticks, kTicks);
  form.field("ancient_forest_ticks", music.ancient_forest_ticks, kTicks);
  form.field("waterside_ticks", music.waterside_ticks, kTicks);
  form.field("fog_ticks", music.fog_ticks, kTicks);
  form.field("fog_music_above", music.fog_music_above, Whole{0, 10});
  form.field("inspiration_needed", music.inspiration_needed, kPoints);
  form.field("most_ticks", music.most_ticks, kTicks);
  form.field("ticks_saved_per_level", music.ticks_saved_per_level, kStock);
  form.field("least_ticks", music.least_ticks, kTicks);
  form.field("morale_per_depth", music.morale_per_depth, kSomePoints);
  form.field("music_per_depth", music.music_per_depth, kSomePoints);
}

void describe(Form& form, SpiritSettings& spirit, const sky::CalendarRules& calendar) {
  form.field("harmony_to", spirit.harmony_to, kPoints);
  form.field("tension_to", spirit.tension_to, kPoints);
  form.field("displeasure_to", spirit.displeasure_to, kPoints);
  describe_by_season(form, "clearing", calendar, spirit.clearing, kPoints);
  describe_by_season(form, "dawn_calm", calendar, spirit.dawn_calm, kPoints);
  describe_by_season(form, "garden_calm", calendar, spirit.garden_calm, kPoints);
  form.field("displeased_forage_percent", spirit.displeased_forage_percent, kPoints);
  form.field("blights", spirit.blights, Flag{});
  if (spirit.harmony_to > spirit.tension_to || spirit.tension_to > spirit.displeasure_to)
    form.complain("tension_to", "expected a figure from harmony_to up to displeasure_to");
}

void describe(Form& form, RevelSettings& revels, const sky::CalendarRules& calendar) {
  form.field("least_settlers", revels.least_settlers, Whole{1, kMaxSettlers});
  describe_by_season(form, "food", calendar, revels.food, kStock);
  form.field("ticks_between", revels.ticks_between, Whole{0, 1'000'000});
  form.field("gathering_ticks", revels.gathering_ticks, kSomePoints);
  form.field("piece_ticks", revels.piece_ticks, kSomePoints);
  form.field("aftermath_ticks", revels.aftermath_ticks, kSomePoints);
  form.field("food_per_guest", revels.food_per_guest, kPoints);
  form.field("pieces", revels.pieces, Whole{1, 5});
  form.field("fine_depth", revels.fine_depth, kPoints);
  form.field("newcomers", revels.newcomers, Whole{0, kMaxSettlers});
  form.field("anchor_days", revels.anchor_days, Whole{1, sky::kMaxDaysPerSeason});
  form.field("hour", revels.hour, kHourOfDay);
  form.field("season_end_days", revels.season_end_days, Whole{0, sky::kMaxDaysPerSeason});
}

void describe(Form& form, WaterSettings& water) {
  form.field("rain", water.rain, kDepth);
  form.field("storm", water.storm, kDepth);
  form.field("snow_share", water.snow_share, Fixed{0, 10});
  form.field("low_mult", water.low_mult, Fixed{0, 10});
  form.field("high_mult", water.high_mult, Fixed{0, 10});
  form.field("low_elevation", water.low_elevation, kIce);
  form.field("high_elevation", water.high_elevation, kIce);
  form.field("spring", water.spring, kDepth);
  form.field("river_head", water.river_head, kDepth);
  form.field("tiles_per_spring", water.tiles_per_spring, Whole{1, terrain::kPlotTiles});
  form.field("evaporation", water.evaporation, kDepth);
  form.field("summer_evaporation", water.summer_evaporation, kDepth);
  form.field("swell", water.swell, Whole{0, 40});  // so that the ford can always be waded
  form.field("shallow_ice", water.shallow_ice, kIce);
  form.field("deep_ice", water.deep_ice, kIce);
  form.field("thaw", water.thaw, kIce);
  form.field("ice_cap", water.ice_cap, kIce);
  form.field("bearing_ice", water.bearing_ice, Whole{1, 255});
  form.field("deep_snow", water.deep_snow, Whole{1, 255});
  form.field("look_back_days", water.look_back_days, Whole{1, 100});
  if (water.low_elevation >= water.high_elevation)
    form.complain("high_elevation", "expected a figure above low_elevation");
}

}  // namespace

void describe_settlements(Form& file, Settings& settings) {
  const sky::CalendarRules& calendar = settings.clock.calendar.rules();
  const auto section = [&](std::string_view key, auto& part, const auto&... more) {
    file.section(key, [&](Form& form) { describe(form, part, more...); });
  };
  section("settlement", settings.settlement);
  section("settlers", settings.settlers);
  section("morale", settings.morale);
  section("moods", settings.moods);
  section("beauty", settings.beauty, calendar);
  section("music", settings.music);
  section("spirit", settings.spirit, calendar);
  section("revels", settings.revels, calendar);
  section("water", settings.water);
}

}  // namespace almanac::config
