#include "shared/sky/config/schema.hpp"

#include "shared/sky/config/calendar_schema.hpp"
#include "shared/sky/config/codecs.hpp"
#include "shared/sky/config/cyclone_schema.hpp"
#include "shared/sky/config/map_schema.hpp"
#include "shared/sky/config/place_schema.hpp"

namespace almanac::config {
namespace {

void describe_identity(Form& form, WorldSettings& world) {
  constexpr Whole kPlots{1, sky::kMaxPlotsPerSide};
  form.field("name", world.name, kName, "Shown to players");
  form.field(
      "seed", world.seed, SeedNumber{},
      {"Decides all natural weather and terrain. The server's `--seed` takes precedence. *Fixed*",
       "random"});
  form.field("width_plots", world.map.width_plots, kPlots,
             "The map's width, in plots of 40 by 30 tiles. *Fixed*");
  form.field("height_plots", world.map.height_plots, kPlots, "The map's height, in plots. *Fixed*");
  form.field("metres_per_tile", world.metres_per_tile, Number{0.01, 1000},
             "A tile's width, which converts visibility in metres to tiles");
}

// A start can be any date, so a reader only notes it here, and reads it once the calendar is known.
void describe_clock(Form& form, Settings& settings, sky::CalendarRules& calendar,
                    const toml::node*& start) {
  ClockSettings& clock = settings.clock;
  form.field("day_length_minutes", clock.day_length_minutes, Fixed{0.01, 1e6},
             "Real minutes in a day at a scale of 1");
  form.field(
      "days_per_season", calendar.days_per_season, Whole{1, sky::kMaxDaysPerSeason},
      "A season's length, unless the [calendar](time.md#the-calendar) gives the lengths. *Fixed*");
  form.list_key("start", clock.start, StartMoment{}, "When a new world begins");
  form.value(
      "start",
      [&](const toml::node& node) {
        start = &node;
        return Result<void>();
      },
      [&] { return StartMoment::write(clock.start); });
  form.field("night_scale", clock.night_scale, Fixed{0.01, 100},
             "Multiplies the clock's rate [while the sun is down](time.md#shorter-nights)");
  form.field("empty_scale", clock.empty_scale, Fixed{0, 100},
             "Multiplies the clock's rate while no player is in the game; 0 stops the clock");
  form.field("downtime", clock.downtime, Choice<Downtime>{},
             "With `pause`, the clock stands still while the server is down. With `catch_up`, the "
             "next start skips the time missed");
  form.field("anchor", clock.anchor, Instant{},
             "[Ties the clock to real time](time.md#an-anchored-clock), with day 0 beginning at "
             "this instant");
  form.field("time_zone", clock.time_zone, TimeZoneName{*settings.extension},
             "With an anchor: the zone whose daylight saving the clock follows");
}

void describe_zone(Form& form, sky::ZoneRules& zone) {
  form.introduce("A zone is an area of the map with one biome.");
  form.required(
      "id", zone.id, kName,
      "Not `default` or `all`. The id seeds the zone's weather, so a new id gives different "
      "weather, unless you give `was` or change only the case of the letters A to Z");
  if (form.has("was", !zone.was.empty()))
    form.field(
        "was", zone.was, Ids{},
        {"The zone's previous id, which [renames it](world-file.md#renaming-a-zone)", "none"});
  form.field("name", zone.name, kName, {"What players read in place of the id", "the id"});
  form.required("biome", zone.biome, kName, "The id of the biome that sets its climate");
  const bool is_polygon = std::holds_alternative<sky::Polygon>(zone.shape);
  const bool has_rect = form.has("rect", !is_polygon && !zone.colour);
  const bool has_polygon = form.has("polygon", is_polygon);
  if (std::ranges::count(
          std::array{has_rect, has_polygon, form.has("colour", zone.colour.has_value())}, true) !=
      1)
    form.complain("rect", "expected exactly one of rect, polygon and colour");
  if (has_rect)
    form.field("rect", zone.shape, RectShape{},
               {"The zone's shape, in tiles, with x east and y south. A point on a northern or "
                "western edge is inside; one on the other edges is not",
                "this, `polygon` or `colour` is required"});
  if (has_polygon)
    form.field("polygon", zone.shape, PolygonShape{},
               {"Any other shape, of up to 1,000 vertices", "none"});
  form.field("colour", zone.colour, Colour{},
             "In place of a shape: the zone lies where the picture `map.zones` has this colour");
  form.field("priority", zone.priority, kPriority, "Where zones overlap, the higher wins");
  form.field("latitude", zone.latitude, kLatitude,
             {"In degrees; negative is south", "the world's"});
}

}  // namespace

void describe_zones(Form& file, std::vector<sky::ZoneRules>& zones) {
  file.list("zones", zones, sky::kMaxZones, describe_zone);
}

void describe_world(Form& file, Settings& settings) {
  file.section("world", [&](Form& form) { describe_identity(form, settings.world); });
  sky::MapRules& map = settings.sky.map_rules;
  if (file.has("map", map != sky::MapRules()))
    file.section("map", [&](Form& form) { describe_map(form, map); });
  if (file.gives("map") && has_own_area(settings)) settings.extension->adopt_own_area();
  sky::CalendarRules calendar = settings.clock.calendar.rules();
  const toml::node* start = nullptr;
  file.section("world_clock", [&](Form& form) { describe_clock(form, settings, calendar, start); });
  const bool had_seasons = !calendar.seasons.empty();
  if (file.has("calendar", !settings.clock.calendar.is_built_in()))
    file.section("calendar", [&](Form& form) { describe_calendar(form, calendar); });
  if (!had_seasons && !calendar.seasons.empty()) adopt_seasons(settings, calendar.seasons);
  file.section("weather",
               [&](Form& form) { describe_weather(form, settings.sky.weather, calendar); });
  settings.clock.calendar = sky::Calendar(std::move(calendar));
  if (start != nullptr) {
    const auto moment = StartMoment{settings.clock.calendar}.read(*start);
    settings.clock.start = moment.value_or(kFirstMoment);
    if (!moment) file.complain("world_clock.start", moment.error().message);
  }
  file.section("biomes", [&](Form& form) { describe_biomes(form, settings); });
  settings.extension->describe(file, settings.clock.calendar.rules());
  describe_zones(file, settings.sky.zones);
  describe_places(file, settings);
  describe_cyclones(file, settings);
  describe_events(file, settings);
}

}  // namespace almanac::config
