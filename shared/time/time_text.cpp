#include "shared/time/time_text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>

#include "shared/text/suggest.hpp"
#include "shared/text/unicode.hpp"
#include "shared/time/real_time.hpp"
#include "shared/types/micro.hpp"

namespace almanac::sky {
namespace {

struct Unit {
  std::string_view name;
  GameDuration length;
};

constexpr GameDuration kSecond = std::chrono::seconds(1);
constexpr std::array kUnits{Unit{"d", kDay}, Unit{"h", kHour}, Unit{"m", kMinute},
                            Unit{"s", kSecond}, Unit{"ms", kInstant}};
constexpr std::array kLongUnits{
    Unit{"day", kDay},    Unit{"hour", kHour},     Unit{"hr", kHour},   Unit{"minute", kMinute},
    Unit{"min", kMinute}, Unit{"second", kSecond}, Unit{"sec", kSecond}};
constexpr std::array kNamedHours{Unit{"dawn", 6 * kHour}, Unit{"noon", 12 * kHour},
                                 Unit{"dusk", 18 * kHour}, Unit{"midnight", 0 * kHour}};
constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kRealPrefix = "real:";
constexpr std::size_t kMaxTypedBytes = 100;
constexpr std::size_t kMaxDigits = 19;
constexpr std::int64_t kMaxRealMs = 1'000'000'000'000'000'000;

tl::unexpected<Refusal> too_long(std::string_view typed) {
  return refuse(Reason::kOverLimit, "{} is past the limit of {} game years", text::quote(typed),
                kMaxYears);
}

// Cuts off and returns the leading characters that are among `these`.
std::string_view take(std::string_view& rest, std::string_view these) {
  const auto taken = rest.substr(0, rest.find_first_not_of(these));
  rest.remove_prefix(taken.size());
  return taken;
}

std::optional<int> parse_int(std::string_view digits) {
  int number = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number);
  if (error != std::errc() || end != digits.end() || digits.starts_with('-')) return std::nullopt;
  return number;
}

std::optional<GameDuration> unit_length(std::string_view word, GameDuration year) {
  for (const auto& unit : kUnits) {
    if (word == unit.name) return unit.length;
  }
  if (word.ends_with('s')) word.remove_suffix(1);
  if (word == "y" || word == "year") return year;
  for (const auto& unit : kLongUnits) {
    if (word == unit.name) return unit.length;
  }
  return std::nullopt;
}

// Multiplies a decimal number by a unit, exactly even for "0.1h". A number with too many digits
// gives a result that the caller refuses as too large.
Wide times(std::string_view digits, std::string_view decimals, GameDuration unit) {
  Wide number = 0;
  for (const char digit : digits.substr(0, kMaxDigits + 1)) number = number * 10 + (digit - '0');
  Wide fraction = 0;
  Wide divisor = 1;
  for (const char digit : decimals.substr(0, kMaxDigits)) {
    fraction = fraction * 10 + (digit - '0');
    divisor *= 10;
  }
  return number * unit.count() + (fraction * unit.count() + divisor / 2) / divisor;
}

std::optional<Wide> sum_units(std::string_view rest, GameDuration year) {
  if (rest == "0") return 0;
  if (rest.empty() || rest.size() > kMaxTypedBytes) return std::nullopt;
  Wide total = 0;
  while (!rest.empty()) {
    const bool had_zeros = !take(rest, "0").empty();
    const auto digits = take(rest, kDigits);
    const auto points = take(rest, ".");
    const auto decimals = take(rest, kDigits);
    take(rest, " ");
    const auto unit = unit_length(take(rest, "abcdefghijklmnopqrstuvwxyz"), year);
    take(rest, " ");
    const bool has_number = had_zeros || !digits.empty() || !decimals.empty();
    if (!has_number || points.size() > 1 || !unit) return std::nullopt;
    total += times(digits, decimals, *unit);
  }
  return total;
}

Result<GameTime> next_season_day(Season season, std::string_view day_text,
                                 const TimeContext& context) {
  const auto& calendar = context.calendar;
  const auto day = parse_int(day_text);
  const std::int64_t year = calendar.date(context.now).year;
  const Interval this_year = calendar.season_span(year, season);
  if (!day || *day < 1 || *day > this_year.days()) {
    return refuse(Reason::kBadTime, "a season's days run from 1 to {}, not {}", this_year.days(),
                  text::quote(day_text));
  }
  const GameDuration offset = (*day - 1) * kDay;
  if (this_year.start + offset > context.now) return this_year.start + offset;
  return calendar.season_span(year + 1, season).start + offset;
}

Result<GameTime> moment_of_instant(std::string_view typed, const TimeContext& context) {
  const auto instant = parse_instant(typed);
  if (!instant) return pass_on(instant);
  if (!context.utc || context.game_ms_per_second <= 0) {
    return refuse(Reason::kBadTime, "{} is a real time, and no clock is running to convert it",
                  text::quote(typed));
  }
  if (*instant < *context.utc && !context.is_anchored) {
    return refuse(Reason::kInThePast,
                  "{} was {} ago, and only an anchored world knows its game time",
                  text::quote(typed), format_rough_duration(*context.utc - *instant));
  }
  return context.now + at_pace(*instant - *context.utc, context.game_ms_per_second);
}

Result<GameTime> read_moment(std::string_view typed, const TimeContext& context) {
  if (is_real_instant(typed)) return moment_of_instant(typed, context);
  const auto lower = text::ascii_lower(text::trim(typed));
  const std::string_view word = lower;
  if (word == "now") return context.now;
  if (word.starts_with('+') || word.starts_with('-') || word.starts_with(kRealPrefix)) {
    const auto offset = parse_duration(word.substr(word.starts_with(kRealPrefix) ? 0 : 1), context);
    if (!offset) return pass_on(offset);
    return word.starts_with('-') ? context.now - *offset : context.now + *offset;
  }
  const auto colon = word.find(':');
  const bool has_colon = colon != std::string_view::npos;
  if (const auto season = parse<Season>(word.substr(0, colon))) {
    return next_season_day(*season, has_colon ? word.substr(colon + 1) : "1", context);
  }
  const auto time_of_day = parse_time_of_day(word);
  if (time_of_day) {
    const auto today = context.now - into(context.now, kDay) + *time_of_day;
    return today > context.now ? today : today + kDay;
  }
  if (word.find_first_of(kDigits) == 0) {
    if (has_colon || word.ends_with("am") || word.ends_with("pm")) return pass_on(time_of_day);
    const auto since_start = parse_duration(word, context);
    if (!since_start) return pass_on(since_start);
    return kFirstMoment + *since_start;
  }
  return refuse(Reason::kBadTime, "{} is not a moment such as 45d15h, +6h, 06:00 or winter:12; {}",
                text::quote(typed),
                text::suggest(word.substr(0, colon), {"now", "dawn", "noon", "dusk", "midnight",
                                                      "spring", "summer", "autumn", "winter"}));
}

std::string format_units(GameDuration duration, int most_units) {
  if (duration < GameDuration(0)) return "-" + format_units(-duration, most_units);
  std::string written;
  for (const auto& unit : kUnits) {
    const auto count = duration / unit.length;
    if (count > 0) written += fmt::format("{}{}", count, unit.name);
    duration %= unit.length;
    if (!written.empty() && --most_units == 0) break;
  }
  return written.empty() ? "0m" : written;
}

}  // namespace

GameDuration at_pace(RealDuration real, double game_ms_per_second) {
  constexpr double kMaxMs = 1e18;
  return GameDuration(std::llround(
      std::clamp(static_cast<double>(real.count()) * game_ms_per_second / 1000, -kMaxMs, kMaxMs)));
}

Result<Length> parse_length(std::string_view typed, const Calendar& calendar) {
  const auto lower = text::ascii_lower(text::trim(typed));
  std::string_view rest = lower;
  if (rest.starts_with('+')) rest.remove_prefix(1);
  if (rest.starts_with('-')) {
    return refuse(Reason::kBadTime, "a duration cannot be negative: {}", text::quote(typed));
  }
  const bool is_real = rest.starts_with(kRealPrefix);
  if (is_real) rest.remove_prefix(kRealPrefix.size());

  const auto total = sum_units(rest, is_real ? 365 * kDay : calendar.year_length());
  if (!total) {
    return refuse(Reason::kBadTime,
                  "{} is not a duration such as 90m, 6h, 1d12h or real:48h "
                  "(each number needs a unit: ms, s, m, h, d or y)",
                  text::quote(typed));
  }
  if (*total > (is_real ? kMaxRealMs : ms(calendar.last_moment()))) return too_long(typed);
  return Length{std::chrono::milliseconds(static_cast<std::int64_t>(*total)), is_real};
}

std::string format_length(Length length) {
  return fmt::format("{}{}", length.is_real ? kRealPrefix : "", format_duration(length.duration));
}

Result<GameDuration> parse_duration(std::string_view typed, const TimeContext& context) {
  const auto length = parse_length(typed, context.calendar);
  if (!length) return pass_on(length);
  if (!length->is_real) return length->duration;
  if (context.game_ms_per_second <= 0) {
    return refuse(Reason::kBadTime, "{} has no length in game time while the clock has no pace",
                  text::quote(typed));
  }
  const GameDuration converted = at_pace(length->duration, context.game_ms_per_second);
  if (converted.count() > ms(context.calendar.last_moment())) return too_long(typed);
  return converted;
}

Result<GameTime> parse_moment(std::string_view typed, const TimeContext& context) {
  const auto moment = read_moment(typed, context);
  if (!moment) return pass_on(moment);
  return check_moment(*moment, context.calendar);
}

Result<GameDuration> parse_time_of_day(std::string_view typed) {
  const auto word = text::ascii_lower(text::trim(typed));
  for (const auto& hour : kNamedHours) {
    if (word == hour.name) return hour.length;
  }
  const auto colon = word.find(':');
  if (colon != std::string::npos && word.size() == colon + 3) {
    const auto hour = parse_int(word.substr(0, colon));
    const auto minute = parse_int(word.substr(colon + 1));
    if (hour && minute && *hour < 24 && *minute < 60) return *hour * kHour + *minute * kMinute;
  }
  return refuse(Reason::kBadTime, "{} is not a time of day from 00:00 to 23:59",
                text::quote(typed));
}

Result<GameTime> check_moment(GameTime moment, const Calendar& calendar) {
  if (moment < kFirstMoment) {
    return refuse(Reason::kBadTime, "that moment is before the world's first day");
  }
  if (moment > calendar.last_moment()) {
    return refuse(Reason::kOverLimit, "that moment is past the limit of {} game years", kMaxYears);
  }
  return moment;
}

std::string format_duration(GameDuration duration) { return format_units(duration, kUnits.size()); }

std::string format_rough_duration(GameDuration duration) { return format_units(duration, 2); }

std::string format_time_of_day(GameDuration since_midnight) {
  return fmt::format("{:02}:{:02}", since_midnight / kHour, since_midnight % kHour / kMinute);
}

std::string format_date(const Date& date) {
  return fmt::format("{} {}, year {}, {}", label(date.season), date.day_of_season + 1,
                     date.year + 1, format_time_of_day(into(date.time, kDay)));
}

}  // namespace almanac::sky
