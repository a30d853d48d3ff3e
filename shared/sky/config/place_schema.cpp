#include "shared/sky/config/place_schema.hpp"

#include "shared/sky/config/codecs.hpp"
#include "shared/sky/config/consistency.hpp"
#include "shared/sky/zones/zone_list.hpp"

namespace almanac::config {
namespace {

constexpr std::size_t kMaxPlaceProblems = 20;

struct MapPoint {
  static constexpr List<Number> kPair{{-1e9, 1e9}, 2};

  static Result<sky::Position> read(const toml::node& node) {
    const auto pair = kPair.read(node);
    if (!pair || pair->size() != 2) return expected("a position such as [640, 480]", node);
    return sky::Position{pair->front(), pair->back()};
  }
  static std::string write(sky::Position value) { return kPair.write({value.x, value.y}); }
  static std::string allowed() { return "`[x, y]`, on the map"; }
};

void describe_alert(Form& form, sky::AlertRule& alert, const sky::Calendar& calendar) {
  form.introduce("Each sends one [alert](alerts.md) before each spell of its weather.");
  form.required("kind", alert.kind, kName,
                "A kind of weather, `heavy_rain` or `blizzard`, each at most once. `rain` includes "
                "heavy rain");
  form.required("warning", alert.warning, AnyLength{calendar},
                "How long before, in game time unless it starts with `real:`. It cannot pass "
                "`weather.forecast_horizon_hours`");
}

void describe_place(Form& form, sky::NamedPlace& place, const sky::Calendar& calendar) {
  form.introduce(
      "A point with a name, such as a town. Its id is taken wherever a zone's is taken "
      "as a place.");
  form.required("id", place.id, kName, "Not that of a zone");
  form.field("name", place.name, kName, {"What players read in place of the id", "the id"});
  form.required("pos", place.pos, MapPoint{}, "Where it is, in tiles");
  form.field("altitude_m", place.altitude_m, Number{sky::kLowestAltitudeM, sky::kHighestAltitudeM},
             {"Its height above the sea", "the ground's"});
  form.field("biome", place.biome, kName,
             {"For an engine that has biomes of its own", "the zone's"});
  form.list("alerts", place.alerts, sky::kMaxAlertsOfPlace,
            [&](Form& row, sky::AlertRule& alert) { describe_alert(row, alert, calendar); });
}

void check_alerts(const Settings& settings, const sky::Kinds& kinds, std::size_t index,
                  std::vector<Problem>& problems) {
  const auto& alerts = settings.sky.places[index].alerts;
  const GameDuration horizon = settings.sky.weather.forecast_horizon_hours * kHour;
  std::set<std::string> seen;
  for (std::size_t i = 0; i < alerts.size(); ++i) {
    const auto complain = [&](std::string_view key, std::string message) {
      problems.push_back(
          {fmt::format("places[{}].alerts[{}].{}", index, i, key), std::move(message)});
    };
    if (const auto kind = kinds.find_typed(alerts[i].kind); !kind) {
      complain("kind", kind.error().message);
    } else if (const std::string name(kinds.of(*kind).name()); !seen.insert(name).second) {
      complain("kind", fmt::format("this place already has an alert for {}", name));
    }
    const auto [length, is_real] = alerts[i].warning;
    const auto lead = is_real ? sky::at_pace(length, game_ms_per_second(settings.clock)) : length;
    if (lead > horizon)
      complain("warning",
               fmt::format("this is {} of game time, and the forecast reaches only {} hours; "
                           "shorten it, or raise weather.forecast_horizon_hours",
                           sky::format_rough_duration(lead), horizon / kHour));
  }
}

}  // namespace

void describe_places(Form& file, Settings& settings) {
  file.list("places", settings.sky.places, sky::kMaxPlaces,
            [&](Form& form, sky::NamedPlace& place) {
              describe_place(form, place, settings.clock.calendar);
            });
}

void check_places(const Settings& settings, const sky::Kinds& kinds,
                  std::vector<Problem>& problems) {
  const auto& places = settings.sky.places;
  if (places.empty()) return;
  check_ids("places", places, {sky::ZoneId::unzoned().key(), sky::ZoneId::all().key()}, problems);
  const sky::ZoneList zones(Seed{}, settings.sky.zones);
  const sky::Rect& map = settings.sky.map;
  for (std::size_t i = 0; i < places.size() && problems.size() < kMaxPlaceProblems; ++i) {
    const sky::NamedPlace& place = places[i];
    if (const auto zone = zones.find_typed(place.id); zone && zone != sky::ZoneNumber::kUnzoned)
      problems.push_back({fmt::format("places[{}].id", i),
                          fmt::format("{} already leads to a zone", text::quote(place.id))});
    if (!map.contains(place.pos))
      problems.push_back(
          {fmt::format("places[{}].pos", i),
           fmt::format("{}, {} is off the map, which reaches from {}, {} to {}, {}", place.pos.x,
                       place.pos.y, map.x, map.y, map.x + map.width, map.y + map.height)});
    check_alerts(settings, kinds, i, problems);
  }
}

}  // namespace almanac::config
