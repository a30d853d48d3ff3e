#include "shared/sky/config/calendar_schema.hpp"

#include "shared/base/text/unicode.hpp"
#include "shared/sky/config/codecs.hpp"

namespace almanac::config {
namespace {

// A biome's table holds its seasons beside these keys, and "real:" begins a real duration.
constexpr auto kReservedSeasonIds =
    sky::words("weather_weights", "transitions", "heat_bias", "snow_capable", "terrain_weights",
               "fertility", "precip_mult", "real");

// One day of every year: "Highsun 21", or "dry:3".
struct YearDay {
  const sky::Calendar& calendar;

  Result<sky::MonthDay> parse(const std::string& typed) const {
    const auto rule = sky::parse_day_rule(typed, calendar);
    if (!rule) return pass_on(rule);
    const auto [first, length] = window_of(*rule, calendar, 1);
    if (length == 1 && (std::holds_alternative<sky::InMonth>(*rule) ||
                        std::holds_alternative<sky::InSeason>(*rule)))
      return calendar.date(start_of_day(first)).month_day;
    return refuse(Reason::kBadWorldFile, "expected one day of a month or a season, but found {}",
                  text::quote(typed));
  }

  // Beside a month called "Adar 2", the second day of "Adar" must be spelt the other way round.
  std::string spell(sky::MonthDay date) const {
    if (!calendar.has_months())
      return fmt::format("{}:{}", calendar.seasons()[date.month].id, date.day + 1);
    const std::string& month = calendar.months()[date.month].name;
    auto usual = fmt::format("{} {}", month, date.day + 1);
    return parse(usual) == date ? usual : fmt::format("{} {}", date.day + 1, month);
  }

  Result<sky::MonthDay> read(const toml::node& node) const {
    auto date = kLine.read(node).and_then([&](const std::string& typed) {
      return sky::check_signs(typed, calendar).and_then([&] { return parse(typed); });
    });
    if (!date || parse(spell(*date)) == *date) return date;
    return refuse(Reason::kBadWorldFile, "{} could mean more than one day; rename a month",
                  text::quote(spell(*date)));
  }
  static std::string allowed() { return R"(a day such as `"Highsun 21"` or `"dry:3"`)"; }
  std::string write(sky::MonthDay value) const { return Text::write(spell(value)); }
};

void describe_month(Form& form, sky::MonthRules& month) {
  form.introduce("Without months, dates are days of a season: \"Summer 15, year 2\".");
  constexpr Whole kDays{0, sky::kMaxDaysPerYear};
  form.required("name", month.name, kName, "What players read");
  form.required("days", month.days, kDays,
                "Its length, which may be 0 for a month that only leap years have");
  if (form.has("leap_days", month.leap_days != month.days)) {
    form.field("leap_days", month.leap_days, kDays, {"Its length in a leap year", "its `days`"});
  } else {
    month.leap_days = month.days;
  }
  form.field(
      "in_week", month.in_week, Flag{},
      "If false, its days have no weekday, and the week goes on after them where it left off");
}

void describe_id_and_name(Form& form, std::string& id, std::string& name) {
  form.required("id", id, Id{}, "Its name in the world file, in commands and in the API");
  if (name.empty()) name = text::capitalize(sky::spaced(id));
  form.field("name", name, kName, {"What players read", "made from the id"});
}

void describe_season(Form& form, sky::SeasonRules& season, const sky::Calendar& of_months) {
  form.introduce(
      "These replace the four built-in seasons, and are listed in the order in which they start in "
      "the year. Every table by season takes their ids, as in `[biomes.coast.wet]`.");
  const bool is_new = season.id.empty();
  describe_id_and_name(form, season.id, season.name);
  if (std::ranges::count(kReservedSeasonIds, sky::name_key(season.id)) > 0)
    form.complain("id", fmt::format("{} is reserved", text::quote(season.id)));
  if (is_new) season.like = sky::parse<sky::Season>(season.id).value_or(season.like);
  form.field(
      "like", season.like, Choice<sky::Season>{},
      {"The built-in season that supplies its defaults, and its settlers' moods and festival",
       "the one with the same id, or else summer"});
  form.field("days", season.days, Whole{1, sky::kMaxDaysPerYear},
             {"Without months: its length", "none"});
  if (of_months.has_months() || form.is_listing()) {
    form.field("starts", season.starts, YearDay{of_months},
               "With months: its first day. The last season runs on over the new year, until the "
               "first starts again");
  } else if (form.has("starts", false)) {
    form.complain("starts", "with no months, give days instead");
  }
}

void describe_moon(Form& form, sky::Moon& moon) {
  form.introduce(
      "These replace the one moon of `weather.moon_cycle_days`. `moons = []` gives a world none.");
  describe_id_and_name(form, moon.id, moon.name);
  form.required("cycle_days", moon.cycle_days, Fixed{2, sky::kMaxDaysPerYear},
                "From one new moon to the next. It may be fractional");
  form.field("new_on_day", moon.new_on_day, Fixed{-1e6, 1e6},
             "The moon is exactly new this many days after noon on day 0");
  form.field("colour", moon.colour, Colour{}, "The colour of its disc and its light");
  if (form.has("color", false))
    form.field("color", moon.colour, Colour{}, {"Another spelling of `colour`", "none"});
}

void describe_moons(Form& form, std::optional<std::vector<sky::Moon>>& moons) {
  if (!form.has("moons", moons.has_value())) return;
  form.list("moons", moons ? *moons : moons.emplace(), sky::kMaxMoons, describe_moon);
  if (moons->empty())
    form.value(
        "moons", [](const toml::node&) { return Result<void>(); }, [] { return "[]"; });
}

// The calendar that these rules make so far, or the default one if they have a fault.
sky::Calendar checked(Form& form, const sky::CalendarRules& rules, bool& is_sound) {
  const auto fault = find_fault(rules);
  if (fault && is_sound) form.complain(fault->key, fault->message);
  is_sound = is_sound && !fault;
  return is_sound ? sky::Calendar(rules) : sky::Calendar();
}

// A date with its weekday, which is kept as the weekday of day 0.
struct KnownDate {
  const sky::Calendar& calendar;

  Result<std::size_t> read(const toml::node& node) const {
    return kLine.read(node).and_then([&](const std::string& typed) {
      return sky::check_signs(typed, calendar).and_then([&] {
        return sky::first_weekday_from(typed, calendar);
      });
    });
  }
  static std::string allowed() { return R"(a date such as `"Tuesday, May 4, 2027"`)"; }
  std::string write(std::size_t first) const {
    const sky::Date date = calendar.date(start_of_day(calendar.day_of_week_day(0)));
    return Text::write(fmt::format("{}, {}, year {}", calendar.rules().weekdays.at(first),
                                   YearDay{calendar}.spell(date.month_day), date.shown_year()));
  }
};

void describe_first_weekday(Form& form, sky::CalendarRules& rules, const sky::Calendar& calendar) {
  if (!form.has("known_date", rules.first_weekday != 0)) return;
  form.field("known_date", rules.first_weekday, KnownDate{calendar},
             {"Any date with its weekday, from which all other weekdays follow",
              "day 0 is the first of `weekdays`"});
}

}  // namespace

void describe_calendar(Form& form, sky::CalendarRules& rules) {
  form.introduce(
      "Replaces any part of the default [calendar](time.md#the-calendar). Its lengths are "
      "*fixed*.");
  form.field("hemisphere", rules.hemisphere, Choice<sky::Hemisphere>{},
             {"[Whose seasons and longest day these are](time.md#the-southern-hemisphere)",
              "`\"north\"`"});
  form.field("first_year", rules.first_year, Whole{0, sky::kMaxYears},
             "The number that is shown for the world's first year");
  if (form.has("weekdays", !rules.weekdays.empty()))
    form.field("weekdays", rules.weekdays, List<Text>{kName, sky::kMaxWeekdays},
               "The days of the week");
  if (form.has("era", !rules.era.empty()))
    form.field("era", rules.era, kName, {"It follows the year, as in \"1492 DR\"", "none"});
  if (form.has("leap_years", !rules.leap_years.empty()))
    form.field("leap_years", rules.leap_years,
               List<Whole>{{2, sky::kMaxLeapCycle}, sky::kMaxLeapRules},
               "`[4, 100, 400]` means every 4th shown year, but not every 100th, but every 400th. "
               "Each is a multiple of the one before");
  form.list("months", rules.months, sky::kMaxMonths, describe_month);

  // Seasons start on days of the months, and the longest day may be a day of a season.
  bool is_sound = true;
  const sky::Calendar of_months =
      checked(form,
              {.first_year = rules.first_year,
               .leap_years = rules.leap_years,
               .months = rules.months,
               .seasons = {{.id = "-", .name = "-", .like = sky::Season::kSummer}}},
              is_sound);
  form.list("seasons", rules.seasons, sky::kMaxSeasons, [&](Form& item, sky::SeasonRules& season) {
    describe_season(item, season, of_months);
  });
  describe_moons(form, rules.moons);
  form.field("longest_day", rules.longest_day, YearDay{checked(form, rules, is_sound)},
             {"Sets the sun's path", "the middle of the first season that is like summer"});
  describe_first_weekday(form, rules, checked(form, rules, is_sound));
  if (!is_sound) rules = {};
}

void adopt_seasons(Settings& settings, const std::vector<sky::SeasonRules>& seasons) {
  // A world's own seasons have no hidden multipliers: the weights that a file gives are the
  // weights.
  settings.sky.weather.season_weight_mult.values.assign(seasons.size(), {});
  settings.sky.weather.season_heat.adopt(seasons);
  settings.extension->adopt_seasons(seasons);
}

}  // namespace almanac::config
