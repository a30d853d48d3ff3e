// The world file's keys for [[events]], with their ranges.
#include "shared/base/text/unicode.hpp"
#include "shared/sky/config/codecs.hpp"
#include "shared/sky/config/schema.hpp"

namespace almanac::config {
namespace {

constexpr std::size_t kMaxEvents = 1'000;

struct Days {
  const sky::Calendar& calendar;

  Result<EventDays> read(const toml::node& node) const {
    return kLine.read(node).and_then([&](const std::string& typed) {
      return sky::parse_day_rule(typed, calendar).map([&](const sky::DayRule& rule) {
        return EventDays{typed, rule};
      });
    });
  }
  static std::string allowed() {
    return R"(a day such as `"Reaping 10"`, `"last Friday"` or `"full moon"`, or a whole date)";
  }
  static std::string write(const EventDays& value) { return Text::write(value.typed); }
};

struct HourKey {
  std::string_view name;
  EventClock clock;
  const char* meaning;
};

constexpr auto kHourKeys = std::to_array<HourKey>({
    {"game_hour", EventClock::kGame, "Its hour on the game's clock"},
    {"utc_hour", EventClock::kUtc, "Its hour in real UTC"},
    {"local_time", EventClock::kLocal, "Its real hour in `time_zone`, each day or on one weekday"},
});

void describe_event_time(Form& form, RecurringEvent& event, const Extension& extension) {
  int given = 0;
  for (const auto& [key, clock, meaning] : kHourKeys) {
    if (!form.has(key, event.clock == clock)) continue;
    ++given;
    event.clock = clock;
    if (clock == EventClock::kLocal) {
      form.field(key, event.at, WeeklyTime{}, {meaning, "none"});
    } else {
      form.field(key, event.at.time_of_day, TimeOfDay{}, {meaning, "none"});
    }
  }
  if (event.on && event.clock != EventClock::kGame)
    form.complain("on", "this key is for the game's calendar, and goes only with game_hour");
  if (given > 1 || (given == 0 && !form.has("on", false)))
    form.complain("game_hour", "expected exactly one of game_hour, utc_hour and local_time");
  if (event.clock == EventClock::kLocal) {
    form.required(
        "time_zone", event.time_zone, TimeZoneName{extension},
        {"Only with `local_time`. The event keeps its local hour through daylight saving. An hour "
         "that occurs twice counts once, and one that is left out comes an hour later",
         "required with `local_time`"});
  } else if (form.has("time_zone", false)) {
    form.complain("time_zone", "this key goes only with local_time");
  }
}

void describe_event_weather(Form& form, EventWeather& weather, const sky::Calendar& calendar) {
  form.introduce(
      "The weather that an event brings, if any. On the game's clock it is [part of the "
      "rules](time.md#festivals). In real time it is [scheduled ahead as an "
      "override](time.md#weather-on-a-real-clock). On the game's clock it may be a list of such "
      "tables, which is a [script](time.md#scripted-weather).");
  form.required("zone", weather.zone, kName, "The id of the zone that gets it, or `all`");
  form.required("kind", weather.kind, kName, "The kind of weather");
  form.required("for", weather.length, AnyLength{calendar},
                "How long it lasts. On the game's clock that is whole game minutes, and only an "
                "event in real time may use `real:`");
  form.field("intensity", weather.intensity, kChance,
             {"How strong it is", "0.5, or for a heavy kind halfway from `heavy_intensity` to 1"});
  form.field("priority", weather.priority, kPriority,
             "Where forced weather overlaps, the higher wins");
  form.field("after", weather.after, Duration{GameDuration(0), calendar.longest_year()},
             {"When it starts, in whole game minutes from the event's hour",
              "when the step before it ends"});
  form.field("temperature_c", weather.given.temperature_c,
             Fixed{-sky::kMaxGivenCelsius, sky::kMaxGivenCelsius},
             {"The temperature, at any hour and altitude", "the natural one"});
  form.field("wind_mps", weather.given.wind_mps, Fixed{0, sky::kMaxGivenWindMps},
             {"The wind's speed, with no lulls", "that of its kind"});
  form.field("wind_from_deg", weather.given.wind_from_deg, Fixed{0, 360},
             {"Where the wind blows from, clockwise from north", "the natural direction"});
}

void describe_event(Form& form, RecurringEvent& event, const Settings& settings) {
  const sky::Calendar& calendar = settings.clock.calendar;
  form.introduce(
      "Each sends clients an [event](time.md#events) each day, each week, or on a day of the "
      "calendar. It needs exactly one of `game_hour`, `utc_hour` and `local_time`, unless it has "
      "`on`.");
  form.required("id", event.id, kName, "The event's name");
  form.field("on", event.on, Days{calendar},
             {"A [day of the game's calendar](time.md#festivals). It goes only with `game_hour`",
              "every day"});
  describe_event_time(form, event, *settings.extension);
  form.field("warning", event.warning,
             Duration{std::chrono::seconds(1), event.on ? calendar.longest_year() : kDay - kMinute},
             "Also sends a warning this long before, such as `\"30m\"`, on the same clock as the "
             "hour. Under a day, or with `on` up to a year");
  form.field("on_skip", event.on_skip, Choice<SkipPolicy>{},
             "If a skip passes the event, `\"once\"` sends it once with a count of the times "
             "passed, and `\"drop\"` does not send it");
  form.field("message", event.message, kLine, {"The text that players see", "the id"});
  if (!form.has("weather", !event.weather.empty())) return;
  const auto describe_step = [&](Form& row, EventWeather& step) {
    describe_event_weather(row, step, calendar);
  };
  if (form.has_list("weather", event.weather.size() > 1))
    return form.list("weather", event.weather, sky::kMaxEventSteps, describe_step);
  event.weather.resize(1);
  form.table("weather", Form::Layout::kInline,
             [&](Form& row) { describe_step(row, event.weather.front()); });
}

}  // namespace

void describe_events(Form& file, Settings& settings) {
  file.list("events", settings.events, kMaxEvents,
            [&](Form& form, RecurringEvent& event) { describe_event(form, event, settings); });
}

std::vector<sky::EventWeatherRules> weather_on_calendar(const std::vector<RecurringEvent>& events) {
  std::vector<sky::EventWeatherRules> found;
  for (const RecurringEvent& event : events) {
    if (event.clock != EventClock::kGame) continue;
    const auto spans = event.weather_spans();
    for (std::size_t i = 0; i < spans.size(); ++i) {
      const auto& [zone, kind, length, intensity, priority, after, given] = event.weather[i];
      found.push_back({event.id, event.days(), event.at.time_of_day, zone, kind, length.duration,
                       intensity, priority, spans[i].start - kFirstMoment, given});
    }
  }
  return found;
}

}  // namespace almanac::config
