#include <charconv>

#include <nlohmann/json.hpp>

#include "client/ctl/calendar_page.hpp"
#include "client/ctl/commands.hpp"
#include "shared/cli/world_source.hpp"

namespace almanac::ctl {
namespace {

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
    return {std::move(settings), Seed{status.seed()}, game_time(status.time().game_ms())};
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
