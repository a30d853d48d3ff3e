#include "shared/sky/time/date_text.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <span>

#include "shared/base/text/integer.hpp"
#include "shared/base/text/suggest.hpp"
#include "shared/base/text/unicode.hpp"
#include "shared/sky/time/date_words.hpp"
#include "shared/sky/time/recurrence_text.hpp"
#include "shared/sky/time/time_of_day.hpp"

namespace almanac::sky {
namespace {

struct TypedDay {
  DayRule rule;
  std::optional<int> year;
  std::optional<std::size_t> weekday;  // given before a full date
};

class DayReader {
 public:
  DayReader(const Calendar& calendar, std::string_view typed)
      : calendar_(calendar), typed_(typed), favours_seasons_(says_season(typed)) {}

  // Unset unless the words have the form of a day.
  std::optional<Result<TypedDay>> read(Words typed) const {
    if (typed.empty()) return std::nullopt;
    if (const auto era = words_of(calendar_.rules().era);
        typed.size() > era.size() + 1 && std::ranges::equal(era, typed.last(era.size())))
      typed = typed.first(typed.size() - era.size());
    const auto& weekdays = calendar_.rules().weekdays;
    Match weekday = match_name(typed, weekdays, std::identity());
    if (weekday.length == typed.size()) return TypedDay{OnWeekday{weekday.index}};
    if (auto dated = read_date(typed, false)) return dated;
    if (auto phase = read_phase(typed)) return phase;
    if (auto dated = read_date(typed, true)) return dated;
    if (weekday.length == 0) weekday = match_abbreviation(typed, weekdays, std::identity());
    if (weekday.length == typed.size()) return TypedDay{OnWeekday{weekday.index}};
    if (weekday.length == 0) return std::nullopt;
    auto dated = read_date(typed.subspan(weekday.length), false);
    if (!dated) dated = read_date(typed.subspan(weekday.length), true);
    if (dated && *dated) (*dated)->weekday = weekday.index;
    return dated;
  }

 private:
  // A month and a season may share a name. A colon after it, as in "dry:3", means the season.
  static bool says_season(std::string_view typed) {
    const auto colon = typed.find(':');
    return colon != std::string_view::npos && colon > 0 &&
           !text::parse_integer<int>(typed.substr(colon - 1, 1));
  }

  Match match_season(Words typed) const {
    const Match by_id = match_name(typed, calendar_.seasons(), &SeasonRules::id);
    const Match by_name = match_name(typed, calendar_.seasons(), &SeasonRules::name);
    if (by_id.length + by_name.length > 0) return by_name.length > by_id.length ? by_name : by_id;
    const auto like = typed.empty() ? std::nullopt : calendar_.find_season(typed[0]);
    return like ? Match{raw(*like), 1} : Match{};
  }

  std::optional<Result<TypedDay>> read_date(Words typed, bool is_abbreviated) const {
    const auto& months = calendar_.rules().months;
    const auto match_month = [&](Words from) {
      return is_abbreviated ? match_abbreviation(from, months, &MonthRules::name)
                            : match_name(from, months, &MonthRules::name);
    };
    const Match month = match_month(typed);
    const Match season = is_abbreviated ? Match{} : match_season(typed);
    const bool is_season =
        season.length > month.length || (season.length == month.length && favours_seasons_);
    const Match name = is_season ? season : month;
    if (name.length > 0) {
      Words rest = typed.subspan(name.length);
      const bool has_day =
          !rest.empty() && std::isdigit(static_cast<unsigned char>(rest[0][0])) != 0;
      return finish(is_season, name.index, has_day ? rest[0] : "1", rest.subspan(has_day ? 1 : 0));
    }
    if (typed.empty() || !text::parse_integer<int>(typed[0])) return std::nullopt;
    const Match after_day = match_month(typed.subspan(1));
    if (after_day.length == 0) return std::nullopt;
    return finish(false, after_day.index, typed[0], typed.subspan(1 + after_day.length));
  }

  std::optional<Result<TypedDay>> finish(bool is_season, std::size_t index, std::string_view days,
                                         Words rest) const {
    if (rest.size() == 2 && rest[0] == "year") rest = rest.subspan(1);
    const auto year = rest.size() == 1 ? text::parse_integer<int>(rest[0]) : std::nullopt;
    if (!rest.empty() && !year) return std::nullopt;
    const auto season = static_cast<SeasonIndex>(index);
    const MonthRules* month = is_season ? nullptr : &calendar_.months()[index];
    const auto [shortest, longest] = lengths_of(is_season ? season : SeasonIndex{});
    const int most = is_season ? shortest : std::max(month->days, month->leap_days);
    if (days.find_first_not_of("0123456789.") != std::string_view::npos)
      return refuse(Reason::kBadTime, "{} has {} for its day; write a plain number",
                    text::quote(typed_), text::quote(days));
    const auto dots = days.find("..");
    const int first = text::parse_integer<int>(days.substr(0, dots)).value_or(0);
    const int last = dots == std::string_view::npos
                         ? first
                         : text::parse_integer<int>(days.substr(dots + 2)).value_or(0);
    if (is_season && last > shortest && last <= longest)
      return refuse(Reason::kBadTime, "{} occurs only in some years; name that day by its month",
                    text::quote(typed_));
    if (first < 1 || last < first || last > most) {
      return refuse(Reason::kBadTime, "{} {}: the days of {} run from 1 to {}", text::quote(typed_),
                    first >= 1 && first <= most && last > most ? "ends too late" : "never occurs",
                    text::printable(is_season ? calendar_[season].id : month->name), most);
    }
    const DayRange range{first - 1, last - 1};
    return TypedDay{is_season ? DayRule(InSeason{season, range}) : InMonth{index, range}, year};
  }

  // The fewest and the most days that a season has.
  std::pair<int, int> lengths_of(SeasonIndex season) const {
    const auto& leap_years = calendar_.rules().leap_years;
    std::pair range{kMaxDaysPerYear, 0};
    // A season touches two years at most. Leap years never follow each other, so these years have
    // every pairing.
    const std::int64_t leap =
        leap_years.empty() ? 0 : calendar_.years().holding(0, {.common = 0, .leap = 1}).number;
    const std::int64_t rarest =
        leap_years.size() < 2 ? 0 : leap_years[1] - calendar_.rules().first_year;
    for (const std::int64_t year : {leap - 1, leap, leap + 1, rarest}) {
      const int days = calendar_.season_starting_in(year, season).span.days();
      range = {std::min(range.first, days), std::max(range.second, days)};
    }
    return range;
  }

  std::optional<Result<TypedDay>> read_phase(Words typed) const {
    const auto& moons = calendar_.moons();
    for (std::size_t moon = 0; moon < moons.size(); ++moon) {
      for (const MoonPhase phase : kAll<MoonPhase>) {
        if (!names_phase(typed, moon, phase)) continue;
        if (moons[moon].has_every_phase() || phase == MoonPhase::kNew || phase == MoonPhase::kFull)
          return TypedDay{OnPhase{moon, phase}};
        return refuse(Reason::kBadTime,
                      "{} may never occur: a moon of under 8 days is only sure to be new and full",
                      text::quote(typed_));
      }
    }
    return std::nullopt;
  }

  bool names_phase(Words typed, std::size_t moon, MoonPhase phase) const {
    const auto is = [&](std::string_view one, std::string_view other) {
      const auto phrase = fmt::format("{} {}", one, other);
      return std::ranges::equal(typed, words_of(phrase)) ||
             std::ranges::equal(typed, words_of(phrase + " moon"));
    };
    const auto is_of = [&](const std::string& title) {
      return is(title, name(phase)) || is(name(phase), title);
    };
    return std::ranges::count(typed, words_of(name(phase)).front()) > 0 &&
           ((moon == 0 && is_of("")) || is_of(calendar_.moons()[moon].id) ||
            is_of(calendar_.moons()[moon].name));
  }

  const Calendar& calendar_;
  const std::string_view typed_;
  const bool favours_seasons_;
};

Result<std::int64_t> day_of(const TypedDay& day, int shown_year, const Calendar& calendar,
                            std::string_view typed) {
  const std::int64_t year = std::int64_t{shown_year} - calendar.rules().first_year;
  if (year > kMaxYears)
    return refuse(Reason::kOverLimit, "that moment is past the limit of {} game years", kMaxYears);
  const auto* date = std::get_if<InMonth>(&day.rule);
  if (date == nullptr) return window_of(day.rule, calendar, year).first;
  const MonthRules& month = calendar.months()[date->month];
  const int days = month.length(calendar.years()[year].is_leap);
  if (date->days.first < days)
    return calendar.day_of(calendar.years()[year], {date->month, date->days.first});
  return refuse(Reason::kBadTime, "{} never occurs: {} has {} days in {}", text::quote(typed),
                text::printable(month.name), days, shown_year);
}

Result<std::int64_t> day_in_year(const TypedDay& day, int shown_year, const Calendar& calendar,
                                 std::string_view typed) {
  if (shown_year >= calendar.rules().first_year) return day_of(day, shown_year, calendar, typed);
  return refuse(Reason::kBadTime, "that moment is before the world's first day: its year is {}",
                shown_year);
}

Result<void> check_weekday(const TypedDay& day, const Date& date, std::string_view typed) {
  if (!day.weekday || day.weekday == date.weekday) return {};
  return refuse(Reason::kBadTime, "{} has the wrong weekday for {}", text::quote(typed),
                text::printable(format_day(date)));
}

Result<GameTime> moment_of(const TypedDay& day, GameDuration hour, const Calendar& calendar,
                           GameTime now, std::string_view typed) {
  if (window_of(day.rule, calendar, 0).length > 1)
    return refuse(Reason::kBadTime, "{} is a range of days, which only an event can have",
                  text::quote(typed));
  const auto next = [&] {
    const auto today = floor_div(ms(now - hour), kDay.count());
    return window_of(day.rule, calendar, latest_window(day.rule, calendar, today) + 1).first;
  };
  const auto number = day.year ? day_in_year(day, *day.year, calendar, typed) : next();
  if (!number) return pass_on(number);
  const Date date = calendar.date(start_of_day(*number) + hour);
  return check_weekday(day, date, typed).map([&] { return date.time; });
}

}  // namespace

Result<void> check_signs(std::string_view typed, const Calendar& calendar) {
  std::string rest = " " + text::fold(typed) + " ";
  if (rest.find('-') == std::string::npos) return {};
  auto names = date_words(calendar);
  for (const SeasonRules& season : calendar.seasons()) names.push_back(season.name);
  for (const Moon& moon : calendar.moons()) names.insert(names.end(), {moon.id, moon.name});
  // The hyphens in a name are no signs. One name may lie within another, so the longest go first.
  std::ranges::stable_sort(names, std::greater(), &std::string::size);
  for (const std::string& name : names) {
    const auto at = rest.find(text::fold(name));
    if (at != std::string::npos && name.find('-') != std::string::npos)
      rest.replace(at, text::fold(name).size(), "x");
  }
  const auto is_among = [](char byte, std::string_view these) {
    return these.find(byte) != std::string_view::npos;
  };
  constexpr std::string_view kSeparators = " -_,:.";
  constexpr std::string_view kNumerals = "0123456789";
  for (auto at = rest.find('-'); at != std::string::npos; at = rest.find('-', at + 1)) {
    const bool follows_number =
        is_among(rest[at - 1], kNumerals) || std::string_view(rest).substr(0, at).ends_with("year");
    if (is_among(rest[at - 1], kSeparators) || is_among(rest[at + 1], kSeparators) ||
        (follows_number && is_among(rest[at + 1], kNumerals)))
      return refuse(Reason::kBadTime,
                    "{} has a minus sign, but a date's day and year cannot be negative; separate "
                    "its parts with spaces, and write a range of days as 10..12",
                    text::quote(typed));
  }
  return {};
}

Result<DayRule> parse_day_rule(std::string_view typed, const Calendar& calendar) {
  const auto words = words_of(typed);
  const auto day = DayReader(calendar, typed).read(words);
  if (!day) {
    if (auto rule = parse_recurrence(typed, calendar)) return std::move(*rule);
    return refuse(Reason::kBadTime, "{} is not a day of this calendar, such as \"{} 1\"; {}",
                  text::quote(typed), text::printable(calendar.months().front().name),
                  text::suggest(words.empty() ? "" : words.front(), date_words(calendar)));
  }
  if (!*day) return pass_on(*day);
  if (!(*day)->year && !(*day)->weekday) return (*day)->rule;
  if (!(*day)->year)
    return refuse(Reason::kBadTime, "{} must come round every year, so leave out its weekday",
                  text::quote(typed));
  const auto first = day_in_year(**day, *(*day)->year, calendar, typed);
  if (!first) return pass_on(first);
  const auto number = latest_window((*day)->rule, calendar, *first);
  return check_weekday(**day, calendar.date(start_of_day(*first)), typed).map([&] {
    return DayRule(Once{window_of((*day)->rule, calendar, number)});
  });
}

Result<std::size_t> first_weekday_from(std::string_view typed, const Calendar& calendar) {
  const auto day = DayReader(calendar, typed).read(words_of(typed));
  if (day && !*day) return pass_on(*day);
  if (!day || !(*day)->year || !(*day)->weekday)
    return refuse(Reason::kBadTime, "expected one of the weekdays, a day and a year, but found {}",
                  text::quote(typed));
  const auto number = day_of(**day, *(*day)->year, calendar, typed);
  if (!number) return pass_on(number);
  if (calendar.week_days_before(*number + 1) == calendar.week_days_before(*number))
    return refuse(Reason::kBadTime, "{} is not in the week", text::quote(typed));
  return static_cast<std::size_t>(
      floor_mod(static_cast<std::int64_t>(*(*day)->weekday) - calendar.week_days_before(*number),
                std::ssize(calendar.rules().weekdays)));
}

std::optional<Result<GameTime>> parse_date(std::string_view typed, const Calendar& calendar,
                                           GameTime now) {
  if (typed.size() > kMaxDateBytes) return std::nullopt;
  const auto finish = [&](const Result<TypedDay>& day, GameDuration hour) -> Result<GameTime> {
    if (const auto signs = check_signs(typed, calendar); !signs) return pass_on(signs);
    return day ? moment_of(*day, hour, calendar, now, typed) : pass_on(day);
  };
  // A time of day is the last word or two, as in "18:00" and "6 pm".
  std::size_t cut = typed.size();
  for (int words = 0; words < 2 && cut != std::string_view::npos && cut > 0; ++words) {
    cut = typed.find_last_of(" ,", cut - 1);
    if (cut == std::string_view::npos) break;
    const auto hour = parse_time_of_day(typed.substr(cut + 1));
    if (!hour) continue;
    auto before = words_of(typed.substr(0, cut));
    if (!before.empty() && before.back() == "at") before.pop_back();
    if (const auto day = DayReader(calendar, typed).read(before)) return finish(*day, *hour);
  }
  const auto last_word = typed.substr(typed.find_last_of(" ,") + 1);
  if (last_word.size() < typed.size() && looks_like_time_of_day(last_word) &&
      !parse_time_of_day(last_word) &&
      DayReader(calendar, typed).read(words_of(typed.substr(0, typed.size() - last_word.size()))))
    return pass_on(parse_time_of_day(last_word));
  const auto day = DayReader(calendar, typed).read(words_of(typed));
  return day ? std::optional(finish(*day, GameDuration(0))) : std::nullopt;
}

std::vector<std::string> date_words(const Calendar& calendar) {
  std::vector<std::string> names = calendar.rules().weekdays;
  for (const MonthRules& month : calendar.rules().months) names.push_back(month.name);
  for (const SeasonRules& season : calendar.seasons()) names.push_back(season.id);
  return names;
}

std::string describe_seasons(const Calendar& calendar) {
  std::vector<std::string> lengths;
  for (const SeasonIndex season : calendar.season_indexes())
    lengths.push_back(std::to_string(calendar.season_starting_in(0, season).span.days()));
  const bool are_equal = std::ranges::count(lengths, lengths.front()) == std::ssize(lengths);
  const auto days = are_equal ? lengths.front() : text::list(lengths);
  return fmt::format("{} of {} day{}", lengths.size() == 1 ? "one season" : "seasons", days,
                     days == "1" ? "" : "s");
}

std::string format_month_day(const Date& date) {
  return fmt::format("{} {}", date.month_name(), date.month_day.day + 1);
}

std::string format_day(const Date& date) {
  const std::string& era = date.calendar.rules().era;
  return fmt::format(FMT_COMPILE("{}{}{} {}, {}{}{}{}"), date.weekday_name(),
                     date.weekday ? ", " : "", date.month_name(), date.month_day.day + 1,
                     date.calendar.has_months() ? "" : "year ", date.shown_year(),
                     era.empty() ? "" : " ", era);
}

std::string format_date(const Date& date) {
  return fmt::format("{}, {}", format_day(date), format_time_of_day(into(date.time, kDay)));
}

}  // namespace almanac::sky
