// `calendar`: a month or a year, with its seasons, moons and events, as text and as JSON.
#include <charconv>

#include <nlohmann/json.hpp>

#include "client/ctl/commands.hpp"
#include "client/ctl/table.hpp"
#include "shared/cli/world_source.hpp"

namespace almanac::ctl {
namespace {

constexpr std::size_t kDaysPerRow = 10;  // with no week
constexpr std::size_t kCellWidth = 6;

struct CalendarPage {
  config::Settings settings;
  std::optional<Seed> seed;  // without it, an event on a range of days shows as that range
  GameTime now;
  Interval span;  // whole months
};

struct Occurrence {
  const config::RecurringEvent* event;
  int uncertain_days = 1;  // how many days from this one on it may fall on
};

std::vector<Occurrence> events_on(const CalendarPage& page, const sky::Date& date) {
  std::vector<Occurrence> found;
  for (const config::RecurringEvent& event : page.settings.events) {
    if (event.clock != config::EventClock::kGame) continue;
    const auto number = latest_window(event.days(), date.calendar, date.day);
    const auto [first, length] = window_of(event.days(), date.calendar, number);
    const GameTime time =
        page.seed ? event.schedule(*page.seed, date.calendar).time_of(number) : start_of_day(first);
    if (Interval{date.time, date.time + kDay}.contains(time))
      found.push_back({&event, page.seed ? 1 : length});
  }
  std::ranges::stable_sort(found, {},
                           [](const Occurrence& each) { return each.event->at.time_of_day; });
  return found;
}

bool is_day_of(const sky::Moon& moon, sky::MoonPhase phase, std::int64_t day) {
  return moon.day_of(moon.cycle_on(day), phase) == day;
}

std::string describe_event(const Occurrence& occurrence) {
  const config::RecurringEvent& event = *occurrence.event;
  auto line = fmt::format("{} {}", sky::format_time_of_day(event.at.time_of_day), event.id);
  if (occurrence.uncertain_days > 1)
    line += fmt::format(", on one of the {} days from here", occurrence.uncertain_days);
  if (event.weather.size() > 1)
    line += fmt::format(" (a script of {} steps)", event.weather.size());
  if (event.weather.size() == 1) {
    const auto* weather = &event.weather.front();
    line +=
        fmt::format(" ({} in {} for {})", weather->kind,
                    sky::ZoneId(weather->zone) == sky::ZoneId::all() ? "all zones" : weather->zone,
                    format_length(weather->length));
  }
  return event.message ? fmt::format("{}: {}", line, *event.message) : line;
}

// Events that come every day or every week are listed once, apart from these.
bool is_routine(const config::RecurringEvent& event) {
  return !event.on || std::holds_alternative<sky::OnWeekday>(event.on->rule);
}

struct DayNotes {
  std::vector<std::string> lines;
  bool has_event = false;
};

DayNotes notes_on(const CalendarPage& page, const sky::Date& date) {
  DayNotes notes;
  if (date.day_of_season == 0 && date.calendar.has_months())
    notes.lines.push_back("New season: " + date.season().name);
  if (date.month_day == date.calendar.rules().longest_day)
    notes.lines.emplace_back("The longest day");
  for (const sky::Moon& moon : date.calendar.moons()) {
    for (const auto phase : {sky::MoonPhase::kNew, sky::MoonPhase::kFull}) {
      if (!is_day_of(moon, phase, date.day)) continue;
      notes.lines.push_back(date.calendar.moons().size() == 1
                                ? label(phase)
                                : fmt::format("{} is {}", moon.name, name(phase)));
    }
  }
  for (const Occurrence& occurrence : events_on(page, date)) {
    if (is_routine(*occurrence.event)) continue;
    notes.lines.push_back(describe_event(occurrence));
    notes.has_event = true;
  }
  return notes;
}

std::string week_heading(const std::vector<std::string>& weekdays) {
  std::string heading;
  for (const std::string& weekday : weekdays) {
    auto letters = text::decode(text::printable(weekday));
    if (text::width(weekday) >= static_cast<int>(kCellWidth))
      letters.resize(std::min<std::size_t>(letters.size(), 3));
    while (text::width(text::encode(letters)) >= static_cast<int>(kCellWidth)) letters.pop_back();
    heading += fmt::format("{:>{}} ", text::encode(letters), kCellWidth - 1);
  }
  return heading.substr(0, heading.size() - 1) + "\n";
}

std::string month_text(const CalendarPage& page, Interval month) {
  const sky::Calendar& calendar = page.settings.clock.calendar;
  const sky::Date first = calendar.date(month.start);
  std::vector<std::string> seasons;
  for (Interval span{.end = month.start}; span.end < month.end;
       span = calendar.season_span(span.end))
    seasons.push_back(calendar.date(span.end).season().name);
  auto lines =
      text::printable(calendar.has_months()
                          ? fmt::format("{} {} ({})", first.month_name(), first.shown_year(),
                                        fmt::join(seasons, ", then "))
                          : fmt::format("{}, year {}", first.month_name(), first.shown_year())) +
      "\n";

  const auto& weekdays = calendar.rules().weekdays;
  const std::size_t columns = first.weekday ? weekdays.size() : kDaysPerRow;
  std::size_t column = first.weekday.value_or(0);
  if (first.weekday) lines += week_heading(weekdays) + std::string(column * kCellWidth, ' ');
  std::vector<Row> rows;
  for (GameTime time = month.start; time < month.end; time += kDay) {
    const sky::Date date = calendar.date(time);
    const auto [notes, has_event] = notes_on(page, date);
    const bool is_today = date.day == whole(page.now, kDay);
    lines +=
        fmt::format("{:>{}}{}", fmt::format("{}{}", is_today ? ">" : "", date.month_day.day + 1),
                    kCellWidth - 1, has_event ? '*' : ' ');
    if (++column % columns == 0 || time + kDay == month.end) {
      if (!has_event) lines.pop_back();
      lines += '\n';
    }
    for (const std::string& note : notes)
      rows.push_back(
          {&note == notes.data() ? fmt::format("{:>3}", date.month_day.day + 1) : "", note});
  }
  return lines + (rows.empty() ? "" : "\n" + table(rows, "  "));
}

// The month that holds a moment. In a calendar with no months, that is its season.
Interval month_span(const sky::Calendar& calendar, GameTime time) {
  const sky::Date date = calendar.date(time);
  const GameTime start = start_of_day(date.day - date.month_day.day);
  const bool is_leap = calendar.years()[date.year].is_leap;
  return {start, start + calendar.months()[date.month_day.month].length(is_leap) * kDay};
}

// A grid for each month, and under it a list of what happens.
std::string to_text(const CalendarPage& page) {
  const sky::Calendar& calendar = page.settings.clock.calendar;
  std::string lines;
  for (GameTime time = page.span.start; time < page.span.end; time = month_span(calendar, time).end)
    lines += month_text(page, month_span(calendar, time)) + "\n";
  for (const config::RecurringEvent& event : page.settings.events) {
    if (event.clock != config::EventClock::kGame || !is_routine(event)) continue;
    const auto day =
        event.on ? calendar.rules().weekdays[std::get<sky::OnWeekday>(event.on->rule).weekday]
                 : "day";
    lines += text::printable(fmt::format("Every {}, {}", day, describe_event({&event}))) + "\n";
  }
  return lines + fmt::format("Today (>) is {}. A * marks an event.\n",
                             text::printable(format_day(calendar.date(page.now))));
}

// An entry for each day.
wire::Json to_json(const CalendarPage& page) {
  const sky::Calendar& calendar = page.settings.clock.calendar;
  auto days = wire::Json::array();
  for (GameTime time = page.span.start; time < page.span.end; time += kDay) {
    const sky::Date date = calendar.date(time);
    auto moons = wire::Json::array();
    for (const sky::Moon& moon : calendar.moons())
      moons.push_back({{"id", moon.id},
                       {"phase", name(moon.phase_at(time))},
                       {"lit", moon.lit_at(time + kDay / 2)}});
    auto events = wire::Json::array();
    for (const auto& [event, uncertain_days] : events_on(page, date)) {
      events.push_back({{"id", event->id},
                        {"time", sky::format_time_of_day(event->at.time_of_day)},
                        {"within_days", uncertain_days},
                        {"message", event->message.value_or(event->id)},
                        {"kind_id", event->weather.empty() ? "" : event->weather.front().kind}});
    }
    days.push_back({{"game_ms", std::to_string(ms(time))},
                    {"year", date.shown_year()},
                    {"month", date.month_name()},
                    {"day", date.month_day.day + 1},
                    {"weekday", date.weekday_name()},
                    {"text", format_day(date)},
                    {"season_id", date.season().id},
                    {"moons", moons},
                    {"events", events}});
  }
  return {{"today", format_day(calendar.date(page.now))}, {"days", days}};
}

struct CalendarArguments {
  config::Source world;
  std::optional<Seed> seed;
  std::string when;
  std::optional<std::int64_t> year;
  CLI::Option* year_flag = nullptr;
};

CalendarPage open_calendar(Session& session, const CalendarArguments& arguments) {
  if (!arguments.world.is_given()) {
    auto settings = or_fail(config::WorldReader().read_stored(fetch_rules(session).toml()));
    const auto status = session.ask<v1::GetStatusResponse>(v1::GetStatusRequest());
    return {std::move(settings),
            status.is_seed_hidden() ? std::nullopt : std::optional(Seed{status.seed()}),
            game_time(status.time().game_ms())};
  }
  auto settings = or_fail(arguments.world.load());
  const auto seed = arguments.seed ? arguments.seed : settings.world.seed;
  const auto utc = std::chrono::floor<RealDuration>(std::chrono::system_clock::now());
  const GameTime now =
      settings.clock.anchor ? anchored_time(settings.clock, utc) : settings.clock.start;
  return {std::move(settings), seed, now};
}

Interval span_to_show(const CalendarPage& page, const CalendarArguments& arguments) {
  const sky::Calendar& calendar = page.settings.clock.calendar;
  const bool is_number = !arguments.when.empty() &&
                         arguments.when.find_first_not_of("0123456789") == std::string::npos;
  GameTime time = page.now;
  if (is_number || arguments.year) {
    std::int64_t shown = sky::kMaxYears * 2L;
    std::from_chars(arguments.when.data(), arguments.when.data() + arguments.when.size(), shown);
    const auto year =
        std::clamp<std::int64_t>(arguments.year.value_or(shown), -1, sky::kMaxYears * 3L) -
        calendar.rules().first_year;
    time = or_fail(sky::check_moment(calendar.start_of_year(year), calendar));
  }
  const bool is_one_month = !arguments.when.empty() && !is_number;
  if (is_one_month) {
    // The name of the present month means this one, and not its next occurrence.
    const auto date =
        parse_date(arguments.when, calendar, month_span(calendar, time).start - kInstant);
    time = or_fail(date ? *date
                        : sky::parse_moment(arguments.when, {.calendar = calendar, .now = time}));
  }
  const bool is_year =
      is_number || (arguments.year_flag->count() > 0 && !(is_one_month && arguments.year));
  return is_year ? calendar.year_span(time) : month_span(calendar, time);
}

}  // namespace

Action show_calendar(CLI::App& flags) {
  const auto arguments = std::make_shared<CalendarArguments>();
  flags
      .add_option("when,--month", arguments->when,
                  "A month, a moment, or a year's number (default: this month)")
      ->type_name("WHEN");
  arguments->year_flag =
      flags.add_option("--year", arguments->year, "The whole year: this one, or the one given")
          ->expected(0, 1)
          ->type_name("[N]");
  cli::add_world_source(flags, arguments->world, "--config",
                        "A world file, in place of the running server");
  cli::add_seed(flags, arguments->seed,
                "With a world file, the seed that picks a day from a range");
  return [arguments](Session& session) {
    CalendarPage page = open_calendar(session, *arguments);
    page.span = span_to_show(page, *arguments);
    std::cout << (session.options.json ? wire::json_line(to_json(page)) + "\n" : to_text(page));
  };
}

}  // namespace almanac::ctl
