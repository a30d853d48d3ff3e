#include "shared/config/schema.hpp"

#include "shared/config/calendar_schema.hpp"
#include "shared/config/codecs.hpp"
#include "shared/config/event_schema.hpp"
#include "shared/config/play_schema.hpp"
#include "shared/config/settlement_schema.hpp"
#include "shared/config/stakes_schema.hpp"
#include "shared/config/weather_schema.hpp"

namespace almanac::config {
namespace {

constexpr std::size_t kMaxZones = 10'000;

void describe_map(Form& form, WorldSettings& world) {
  constexpr Whole kPlots{1, terrain::kMaxPlotsPerSide};
  form.field("name", world.name, kName);
  form.field("seed", world.seed, SeedNumber{});
  form.field("width_plots", world.map.width_plots, kPlots);
  form.field("height_plots", world.map.height_plots, kPlots);
  form.field("metres_per_tile", world.metres_per_tile, Number{0.01, 1000});
}

// A start can be any date, so a reader only notes it here, and reads it once the calendar is known.
void describe_clock(Form& form, ClockSettings& clock, sky::CalendarRules& calendar,
                    const toml::node*& start) {
  form.field("day_length_minutes", clock.day_length_minutes, Fixed{0.01, 1e6});
  form.field("days_per_season", calendar.days_per_season, Whole{1, sky::kMaxDaysPerSeason});
  form.value(
      "start",
      [&](const toml::node& node) {
        start = &node;
        return Result<void>();
      },
      [&] { return StartMoment::write(clock.start); });
  form.field("night_scale", clock.night_scale, Fixed{0.01, 100});
  form.field("empty_scale", clock.empty_scale, Fixed{0, 100});
  form.field("downtime", clock.downtime, Choice<Downtime>{});
  form.field("anchor", clock.anchor, Instant{});
  form.field("time_zone", clock.time_zone, TimeZoneName{});
}

void describe_zone(Form& form, sky::ZoneRules& zone) {
  form.required("id", zone.id, kName);
  if (form.has("was", !zone.was.empty())) form.field("was", zone.was, Ids{});
  form.field("name", zone.name, kName);
  form.required("biome", zone.biome, kName);
  if (form.is_first_of("rect", "polygon", std::holds_alternative<sky::Rect>(zone.shape))) {
    form.field("rect", zone.shape, RectShape{});
  } else {
    form.field("polygon", zone.shape, PolygonShape{});
  }
  form.field("priority", zone.priority, kPriority);
  form.field("latitude", zone.latitude, kLatitude);
}

}  // namespace

void describe_zones(Form& file, std::vector<sky::ZoneRules>& zones) {
  file.list("zones", zones, kMaxZones, describe_zone);
}

void describe_world(Form& file, Settings& settings) {
  file.section("world", [&](Form& form) { describe_map(form, settings.world); });
  sky::CalendarRules calendar = settings.clock.calendar.rules();
  const toml::node* start = nullptr;
  file.section("world_clock",
               [&](Form& form) { describe_clock(form, settings.clock, calendar, start); });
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
  describe_game(file, settings);
  describe_settlements(file, settings);
  describe_stakes(file, settings);
  describe_zones(file, settings.sky.zones);
  describe_events(file, settings.events, settings.clock.calendar);
}

}  // namespace almanac::config
