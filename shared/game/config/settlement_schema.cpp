#include "shared/game/config/game_schema.hpp"
#include "shared/sky/config/calendar_schema.hpp"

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
  form.introduce(
      "[Settlements](settlements.md) explains this table and those that follow. Settlers forage, "
      "gather and clear by the figures in `[play]`.");
  form.field("per_player", settlement.per_player, Whole{0, 1'000},
             "How many settlements one player can found");
  form.field("settlers", settlement.settlers, Whole{0, kMaxSettlers},
             "The population at the start");
  form.field("max_settlers", settlement.max_settlers, Whole{0, kMaxSettlers},
             "The most that the population can grow to");
  form.field("beds_per_dwelling", settlement.beds_per_dwelling, Whole{1, kMaxSettlers},
             "How many settlers sleep in one dwelling");
  form.field("winter_food", settlement.winter_food, kPoints,
             "The food that is saved in autumn for each settler");
  form.field("picks_in_winter", settlement.picks_in_winter, Flag{},
             "Whether settlers who are not starving gather berries in winter");
  form.explain("stock", "By good: what a new settlement has");
  describe_counts(form, "stock", settlement.stock, kStock);
  form.explain("stock_goal", "By good: settlers stop gathering it when the stock has this much");
  describe_counts(form, "stock_goal", settlement.stock_goal, kStock);
  form.field("builds_unordered", settlement.builds_unordered, Flag{},
             "If false, settlers build only what they are told to, and the beds that they lack");
  form.field("known", settlement.known,
             List<Choice<terrain::Building>>{{}, sky::kCount<terrain::Building>},
             {"The buildings that need no goal to unlock them", "", "a list of buildings"});
  form.field("rests_after_hours", settlement.rests_after_hours, Whole{0, 10'000},
             "How long after its last player leaves a settlement [rests](settlements.md#resting). "
             "0 for never");
  form.field("goals_per_season", settlement.goals_per_season, Whole{0, kMaxGoals},
             "How many of a season's [goals](settlements.md#goals) are drawn each year. 0 for all");
  form.field("hardest_year", settlement.hardest_year, Whole{1, 100},
             "The year of a settlement's life after which trials and goals grow no harder");
  form.explain("work", "By building: the work that it takes. One that is left out takes 100");
  form.table("work", Form::Layout::kInline, [&](Form& row) {
    for (const auto building : sky::kAll<terrain::Building>) {
      if (!facts_of(building).has_stages)
        row.field(sky::name(building), settlement.work[building], Whole{1, 1'000'000});
    }
  });
  form.section("costs", [&](Form& costs) {
    costs.introduce(
        "What each building costs. A good that your table for a building leaves out is 0. A "
        "granary, well, greenhouse, weather station or dyke exists only if it is `known`, or a "
        "[goal](settlements.md#goals) unlocks it.");
    for (const auto building : sky::kAll<terrain::Building>) {
      if (facts_of(building).has_stages) continue;
      describe_counts(costs, sky::name(building), settlement.costs[building], kStock);
    }
  });
}

void describe(Form& form, SettlerSettings& settlers) {
  form.field("tiles_per_tick", settlers.tiles_per_tick, Whole{1, 30},
             "Walking speed, which is multiplied by the weather's `movement_mult`");
  form.field("rest_ticks", settlers.rest_ticks, kTicks, "The ticks in which rest loses one point");
  form.field("sustenance_ticks", settlers.sustenance_ticks, kTicks,
             "The ticks in which sustenance loses one point");
  form.field("beauty_ticks", settlers.beauty_ticks, kTicks,
             "The ticks in which beauty loses one point");
  form.field("urgent_below", settlers.urgent_below, kPoints,
             "Below this, a need gives its bad mood. Low rest or sustenance also makes a settler "
             "drop their task");
  form.field("bed_hour", settlers.bed_hour, kHourOfDay, "When settlers go to bed");
  form.field("rising_hour", settlers.rising_hour, kHourOfDay, "When they get up");
  form.field("rest_in_bed", settlers.rest_in_bed, Whole{2, 100},
             "The rest gained in a tick of sleep in a bed");
  form.field("rest_outdoors", settlers.rest_outdoors, Whole{2, 100},
             "The rest gained in a tick of sleep with no bed");
  form.field("meal", settlers.meal, kSomePoints, "The sustenance that one food gives");
  form.field("eat_below", settlers.eat_below, kPoints, "The sustenance below which a settler eats");
  form.field("hungry_below", settlers.hungry_below, kPoints,
             "The sustenance below which a settler has the mood Hungry");
  form.field("forage_ticks", settlers.forage_ticks, kTicks, "How often a settler forages");
  form.field("forage_below", settlers.forage_below, kPoints,
             "The sustenance below which a settler forages");
  form.field("delighted_from", settlers.delighted_from, kPoints,
             "The beauty that gives the mood Surrounded by beauty");
  form.field("base_work", settlers.base_work, kPoints,
             "The work done in a tick, before skill and morale are added");
  form.field("task_work", settlers.task_work, kTicks,
             "The work that a gathering or a clearing takes");
  form.field("experience_per_level", settlers.experience_per_level, kTicks,
             "A skill's next level costs this times its present level");
  form.field("gathering_experience", settlers.gathering_experience, kStock,
             "Earned by a gathering");
  form.field("building_experience", settlers.building_experience, kStock, "Earned by a building");
  form.field("composing_experience", settlers.composing_experience, kStock,
             "Earned by a tick of composing");
}

void describe(Form& form, MoraleSettings& morale) {
  form.field("base", morale.base, kPoints, "Morale with no moods");
  form.field("inspired_from", morale.inspired_from, kPoints,
             "A settler becomes inspired at this morale or more");
  form.field("stressed_to", morale.stressed_to, kPoints,
             "A settler becomes stressed at this morale or less");
  form.field("breaking_to", morale.breaking_to, kPoints,
             "A settler is breaking at this morale or less");
  form.field("hysteresis", morale.hysteresis, kPoints,
             "A settler stays in a tier until morale is more than this far outside it");
  form.field("inspired_work", morale.inspired_work, kChange,
             "What being inspired adds to the work done in a tick");
  form.field("stressed_work", morale.stressed_work, kChange, "What being stressed adds to it");
  form.field("breaking_work", morale.breaking_work, kChange, "What breaking adds to it");
  if (morale.breaking_to > morale.stressed_to || morale.stressed_to >= morale.inspired_from)
    form.complain("stressed_to", "expected a figure from breaking_to up to under inspired_from");
}

void describe(Form& form, sky::Table<Mood, MoodRule>& moods) {
  form.introduce(
      "The value and length of each [mood](settlements.md#moods), as in `caught_in_rain = { value "
      "= -1, ticks = 50 }`.");
  for (const Mood mood : sky::kAll<Mood>) {
    form.table(sky::name(mood), Form::Layout::kInline, [&](Form& row) {
      row.field("value", moods[mood].value, kChange, "What the mood adds to morale");
      row.field("ticks", moods[mood].ticks, Whole{0, kTicks.most},
                "How long it lasts. 0 turns it off");
    });
  }
}

void describe(Form& form, BeautySettings& beauty, const sky::CalendarRules& calendar) {
  form.introduce("The beauty that a settler gains in a tick on or beside each kind of tile.");
  form.explain("young_forest", "By season: the gain from young forest");
  describe_by_season(form, "young_forest", calendar, beauty.young_forest, kPoints);
  form.explain("ancient_forest", "By season: the gain from ancient forest");
  describe_by_season(form, "ancient_forest", calendar, beauty.ancient_forest, kPoints);
  form.field("shallow_water", beauty.shallow_water, kPoints, "The gain from shallow water");
  form.field("deep_water", beauty.deep_water, kPoints, "The gain from deep water");
  form.field("deepest_water", beauty.deepest_water, kPoints, "The gain from the deepest water");
  form.field("garden", beauty.garden, kPoints, "The gain from a garden");
}

void describe(Form& form, MusicSettings& music) {
  form.field("young_forest_ticks", music.young_forest_ticks, kTicks,
             "The ticks that a point of inspiration takes in young forest");
  form.field("ancient_forest_ticks", music.ancient_forest_ticks, kTicks,
             "The same in ancient forest");
  form.field("waterside_ticks", music.waterside_ticks, kTicks, "The same beside water");
  form.field("fog_ticks", music.fog_ticks, kTicks, "The same in fog");
  form.field("fog_music_above", music.fog_music_above, Whole{0, 10},
             "The music skill above which fog gives the mood Mysterious fog");
  form.field("inspiration_needed", music.inspiration_needed, kPoints,
             "The points that a piece costs");
  form.field("most_ticks", music.most_ticks, kTicks,
             "How long composing takes, before skill shortens it");
  form.field("ticks_saved_per_level", music.ticks_saved_per_level, kStock,
             "What each level of music takes off that");
  form.field("least_ticks", music.least_ticks, kTicks, "The shortest that composing can take");
  form.field("morale_per_depth", music.morale_per_depth, kSomePoints,
             "The points of morale that add 1 to a piece's depth");
  form.field("music_per_depth", music.music_per_depth, kSomePoints,
             "The levels of music that add 1 to a piece's depth");
}

void describe(Form& form, SpiritSettings& spirit, const sky::CalendarRules& calendar) {
  form.field("harmony_to", spirit.harmony_to, kPoints, "The top of the tier Harmony");
  form.field("tension_to", spirit.tension_to, kPoints, "The top of Tension");
  form.field("displeasure_to", spirit.displeasure_to, kPoints,
             "The top of Displeasure. Above it is Anger");
  form.explain("clearing", "By season: what clearing a tile adds to the spirit's anger");
  describe_by_season(form, "clearing", calendar, spirit.clearing, kPoints);
  form.explain("dawn_calm", "By season: what each dawn takes off");
  describe_by_season(form, "dawn_calm", calendar, spirit.dawn_calm, kPoints);
  form.explain("garden_calm", "By season: what each garden also takes off at dawn");
  describe_by_season(form, "garden_calm", calendar, spirit.garden_calm, kPoints);
  form.field("displeased_forage_percent", spirit.displeased_forage_percent, kPoints,
             "How much of its usual yield foraging gives in displeasure and anger");
  form.field("blights", spirit.blights, Flag{},
             "Whether berry bushes bear nothing in displeasure and anger");
  if (spirit.harmony_to > spirit.tension_to || spirit.tension_to > spirit.displeasure_to)
    form.complain("tension_to", "expected a figure from harmony_to up to displeasure_to");
}

void describe(Form& form, RevelSettings& revels, const sky::CalendarRules& calendar) {
  form.field("least_settlers", revels.least_settlers, Whole{1, kMaxSettlers},
             "The population that a revel needs");
  form.explain("food", "By season: the food that must be in stock");
  describe_by_season(form, "food", calendar, revels.food, kStock);
  form.field("ticks_between", revels.ticks_between, Whole{0, 1'000'000},
             "The shortest time between revels");
  form.field("gathering_ticks", revels.gathering_ticks, kSomePoints,
             "How long it takes to assemble");
  form.field("piece_ticks", revels.piece_ticks, kSomePoints,
             "How long it takes to perform one piece");
  form.field("aftermath_ticks", revels.aftermath_ticks, kSomePoints,
             "How long it takes to wind down");
  form.field("food_per_guest", revels.food_per_guest, kPoints, "What each settler eats");
  form.field("pieces", revels.pieces, Whole{1, 5}, "The most pieces that are performed");
  form.field("fine_depth", revels.fine_depth, kPoints,
             "The total depth of the pieces that makes a fine revel");
  form.field("newcomers", revels.newcomers, Whole{0, kMaxSettlers},
             "How many settlers a fine revel attracts");
  form.field("anchor_days", revels.anchor_days, Whole{1, sky::kMaxDaysPerSeason},
             "The length of each season's festival window (its anchor)");
  form.field("hour", revels.hour, kHourOfDay, "The hour at which settlers hold a festival's revel");
  form.field("season_end_days", revels.season_end_days, Whole{0, sky::kMaxDaysPerSeason},
             "How many of a season's last days give the mood Season's End");
}

void describe(Form& form, WaterSettings& water) {
  form.introduce(
      "Amounts are for one day, in units of [depth or ice](settlements.md#water-and-ice).");
  form.field("rain", water.rain, kDepth, "The depth that a full day of rain adds");
  form.field("storm", water.storm, kDepth, "The depth that a full day of storm adds");
  form.field("snow_share", water.snow_share, Fixed{0, 10},
             "What a day of snow adds, as a share of `rain`");
  form.field("low_mult", water.low_mult, Fixed{0, 10},
             "Multiplies precipitation at `low_elevation`");
  form.field("high_mult", water.high_mult, Fixed{0, 10},
             "Multiplies precipitation at `high_elevation`. Between the two, the multiplier "
             "follows a straight line");
  form.field("low_elevation", water.low_elevation, kIce, "The elevation of `low_mult`");
  form.field("high_elevation", water.high_elevation, kIce,
             "The elevation of `high_mult`, which must be the higher");
  form.field("spring", water.spring, kDepth, "What a spring adds");
  form.field("river_head", water.river_head, kDepth, "What flows in at the head of the stream");
  form.field("tiles_per_spring", water.tiles_per_spring, Whole{1, terrain::kPlotTiles},
             "How many tiles of water there are to a spring");
  form.field("evaporation", water.evaporation, kDepth, "What a tile with no ice loses");
  form.field("summer_evaporation", water.summer_evaporation, kDepth,
             "How much more it loses in summer");
  form.field(
      "swell", water.swell, Whole{0, 40},
      "The most that water can rise above its banks");  // so that the ford can always be waded
  form.field("shallow_ice", water.shallow_ice, kIce,
             "The ice that a freezing day adds on shallow water");
  form.field("deep_ice", water.deep_ice, kIce, "The ice that a freezing day adds on deep water");
  form.field("thaw", water.thaw, kIce, "The ice that a thawing day removes");
  form.field("ice_cap", water.ice_cap, kIce, "The thickest ice");
  form.field("bearing_ice", water.bearing_ice, Whole{1, 255}, "The ice that can be walked on");
  form.field("deep_snow", water.deep_snow, Whole{1, 255},
             "The depth of snow on ice that slows walking");
  form.field("look_back_days", water.look_back_days, Whole{1, 100},
             "How many past days decide the ice on plots with no settlement");
  if (water.low_elevation >= water.high_elevation)
    form.complain("high_elevation", "expected a figure above low_elevation");
}

}  // namespace

void describe_settlements(Form& file, GameSettings& settings, const sky::CalendarRules& calendar) {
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
