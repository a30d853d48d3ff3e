#include "shared/sky/config/cyclone_schema.hpp"

#include <cmath>
#include "shared/sky/config/calendar_schema.hpp"
#include "shared/sky/config/codecs.hpp"
#include "shared/sky/config/consistency.hpp"
#include "shared/sky/overrides/travel.hpp"
#include "shared/sky/weather/tracks.hpp"

namespace almanac::config {
namespace {

constexpr std::size_t kMaxCycloneTables = 16;
constexpr std::size_t kMaxListed = 100;

// Both are means over a season, for all tables together.
constexpr double kMostAliveAtOnce = 16;
constexpr double kMostBornInADay = 24;

void describe_cyclone(Form& form, sky::CycloneRules& rules, const sky::Calendar& calendar) {
  form.introduce(
      "Each gives the world one sort of [cyclone](storms.md), such as hurricanes or tornadoes.");
  form.required("id", rules.id, kName,
                "It seeds their births and tracks, so a new id gives other storms");
  form.field("label", rules.label, kName,
             {"What players read before a storm's name", "made from the id"});
  form.field("kind", rules.kind, kName, "The kind of weather in its wall and its bands");
  if (form.has("born_in", !rules.born_in.empty()))
    form.field("born_in", rules.born_in, List<Text>{kName, kMaxListed},
               {"The zones in which they are born. Without `map.heights`, every other zone is land",
                "anywhere on the map"});
  form.field("born_under", rules.born_under, kName,
             {"They are born only where the natural weather is of this kind", "any weather"});
  rules.per_season.values.resize(calendar.seasons().size());
  if (!form.has("per_season", true)) form.complain("per_season", "this key is required");
  form.explain("per_season",
               {"By season: how many are born in it, on average", "required", "each 0 to 1000"});
  describe_by_season(form, "per_season", calendar.rules(), rules.per_season, Fixed{0, 1'000});
  form.field("radius_tiles", rules.radius_tiles, Fixed{sky::kLeastCycloneRadius, sky::kMaxRadius},
             "From its centre to the edge of its wind");
  form.field("eye_tiles", rules.eye_tiles, Fixed{sky::kLeastEye, sky::kMaxRadius},
             {"From its centre to the wall of its eye: at most half of `radius_tiles`",
              "a twelfth of `radius_tiles`"});
  form.field("wind_mps", rules.wind_mps, Fixed{1, sky::kMaxGivenWindMps},
             "At the wall of the eye, at its peak");
  form.field("life_hours", rules.life_hours, Fixed{0.01, 1'000}, "From its birth to its death");
  form.field(
      "speed_tiles_per_hour", rules.speed_tiles_per_hour, Fixed{0, sky::kMaxSpeed},
      {"How fast its centre moves, give or take a fifth", "a third of the fronts' speed, or 15"});
  if (form.has("names", !rules.names.empty()))
    form.field("names", rules.names, List<Text>{kName, kMaxListed},
               {"They are given in turn, and then again from the first", "none"});
}

// Names the table that takes a season past a limit.
std::optional<Problem> check_crowding(const Settings& settings) {
  const sky::Calendar& calendar = settings.clock.calendar;
  for (const sky::SeasonIndex season : calendar.season_indexes()) {
    // In the other hemisphere, the same count falls in another season.
    const int days =
        std::min(calendar.season_starting_in(0, calendar.local_season(season, 1)).span.days(),
                 calendar.season_starting_in(0, calendar.local_season(season, -1)).span.days());
    double born = 0;
    double alive = 0;
    for (std::size_t i = 0; const sky::CycloneRules& rules : settings.sky.cyclones) {
      const double a_day = rules.per_season[season].value() / days;
      born += a_day;
      alive += a_day * rules.life_hours.value() / 24;
      const auto key = fmt::format("cyclones[{}].per_season.{}", i++, calendar[season].id);
      if (alive > kMostAliveAtOnce)
        return Problem{key, fmt::format("{:.0f} storms would be alive at once, and the limit is "
                                        "{}; lower this, or life_hours",
                                        std::ceil(alive), kMostAliveAtOnce)};
      if (born > kMostBornInADay)
        return Problem{key, fmt::format("{:.0f} storms would be born in a day, and the limit is {}",
                                        std::ceil(born), kMostBornInADay)};
    }
  }
  return std::nullopt;
}

}  // namespace

void describe_cyclones(Form& file, Settings& settings) {
  file.list("cyclones", settings.sky.cyclones, kMaxCycloneTables,
            [&](Form& form, sky::CycloneRules& rules) {
              describe_cyclone(form, rules, settings.clock.calendar);
            });
}

void check_cyclones(const Settings& settings, const sky::Kinds& kinds,
                    std::vector<Problem>& problems) {
  const auto& all = settings.sky.cyclones;
  if (all.empty()) return;
  check_ids("cyclones", all, {"override"}, problems);
  const sky::ZoneList zones(Seed{}, settings.sky.zones);
  for (std::size_t i = 0; i < all.size(); ++i) {
    const sky::CycloneRules& rules = all[i];
    const auto check = [&](std::string_view key, const auto& result) {
      if (!result)
        problems.push_back({fmt::format("cyclones[{}].{}", i, key), result.error().message});
    };
    check("kind", kinds.find_typed(rules.kind));
    if (rules.born_under) check("born_under", kinds.find_typed(*rules.born_under));
    if (rules.eye_tiles) check("eye_tiles", sky::check_eye(*rules.eye_tiles, rules.radius_tiles));
    const auto unknown = std::ranges::find_if(
        rules.born_in, [&](const std::string& id) { return !zones.find_typed(id); });
    if (unknown != rules.born_in.end() && !settings.provenance.omits_zones)
      check("born_in", Result<void>(zones.unknown(*unknown)));
  }
  if (auto crowded = check_crowding(settings)) problems.push_back(std::move(*crowded));
}

}  // namespace almanac::config
