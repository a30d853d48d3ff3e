#include "shared/config/event_schema.hpp"

#include "shared/config/codecs.hpp"
#include "shared/text/unicode.hpp"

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
  static std::string write(const EventDays& value) { return Text::write(value.typed); }
};

void describe_event_time(Form& form, RecurringEvent& event) {
  int given = 0;
  for (const auto& [key, clock] : {std::pair{"game_hour", EventClock::kGame},
                                   {"utc_hour", EventClock::kUtc},
                                   {"local_time", EventClock::kLocal}}) {
    if (!form.has(key, event.clock == clock)) continue;
    ++given;
    event.clock = clock;
    if (clock == EventClock::kLocal) {
      form.field(key, event.at, WeeklyTime{});
    } else {
      form.field(key, event.at.time_of_day, TimeOfDay{});
    }
  }
  if (event.on && event.clock != EventClock::kGame)
    form.complain("on", "this key is for the game's calendar, and goes only with game_hour");
  if (given > 1 || (given == 0 && !form.has("on", false)))
    form.complain("game_hour", "expected exactly one of game_hour, utc_hour and local_time");
  if (event.clock == EventClock::kLocal) {
    form.required("time_zone", event.time_zone, TimeZoneName{});
  } else if (form.has("time_zone", false)) {
    form.complain("time_zone", "this key goes only with local_time");
  }
}

void describe_event_weather(Form& form, EventWeather& weather, const sky::Calendar& calendar) {
  form.required("zone", weather.zone, kName);
  form.required("kind", weather.kind, kName);
  form.required("for", weather.length, AnyLength{calendar});
  form.field("intensity", weather.intensity, kChance);
  form.field("priority", weather.priority, kPriority);
}

void describe_event(Form& form, RecurringEvent& event, const sky::Calendar& calendar) {
  form.required("id", event.id, kName);
  form.field("on", event.on, Days{calendar});
  describe_event_time(form, event);
  form.field(
      "warning", event.warning,
      Duration{std::chrono::seconds(1), event.on ? calendar.longest_year() : kDay - kMinute});
  form.field("on_skip", event.on_skip, Choice<SkipPolicy>{});
  form.field("message", event.message, kLine);
  if (!form.has("weather", event.weather.has_value())) return;
  form.table("weather", Form::Layout::kInline, [&](Form& row) {
    describe_event_weather(row, event.weather ? *event.weather : event.weather.emplace(), calendar);
  });
}

}  // namespace

void describe_events(Form& file, std::vector<RecurringEvent>& events,
                     const sky::Calendar& calendar) {
  file.list("events", events, kMaxEvents,
            [&](Form& form, RecurringEvent& event) { describe_event(form, event, calendar); });
}

std::vector<sky::EventWeatherRules> weather_on_calendar(const std::vector<RecurringEvent>& events) {
  std::vector<sky::EventWeatherRules> found;
  for (const RecurringEvent& event : events) {
    if (!event.weather || event.clock != EventClock::kGame) continue;
    const auto& [zone, kind, length, intensity, priority] = *event.weather;
    found.push_back({event.id, event.days(), event.at.time_of_day, zone, kind, length.duration,
                     intensity, priority});
  }
  return found;
}

}  // namespace almanac::config
