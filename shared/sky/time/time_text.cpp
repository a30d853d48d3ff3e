#include "shared/sky/time/time_text.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "shared/base/text/suggest.hpp"
#include "shared/base/text/unicode.hpp"
#include "shared/base/types/micro.hpp"
#include "shared/sky/time/real_time.hpp"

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

bool is_years(std::string_view word) {
  return word == "y" || word == "ys" || word == "year" || word == "years";
}

std::optional<GameDuration> unit_length(std::string_view word) {
  for (const auto& unit : kUnits) {
    if (word == unit.name) return unit.length;
  }
  if (word.ends_with('s')) word.remove_suffix(1);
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

// Whole years are kept apart, since their length depends on where they begin.
struct Sum {
  Wide years = 0;
  Wide ms = 0;
};

std::optional<Sum> sum_units(std::string_view rest, GameDuration year) {
  Sum total;
  if (rest == "0") return total;
  if (rest.empty() || rest.size() > kMaxTypedBytes) return std::nullopt;
  while (!rest.empty()) {
    const bool had_zeros = !take(rest, "0").empty();
    const auto digits = take(rest, kDigits);
    const auto points = take(rest, ".");
    const auto decimals = take(rest, kDigits);
    take(rest, " ");
    const auto word = take(rest, "abcdefghijklmnopqrstuvwxyz");
    const auto unit = is_years(word) ? year : unit_length(word);
    take(rest, " ");
    const bool has_number = had_zeros || !digits.empty() || !decimals.empty();
    if (!has_number || points.size() > 1 || !unit) return std::nullopt;
    if (is_years(word)) total.years += times(digits, "", kInstant);
    total.ms += times(is_years(word) ? "" : digits, decimals, *unit);
  }
  return total;
}

enum class Direction { kForward = 1, kBack = -1 };

Result<Length> read_length(std::string_view typed, const Calendar& calendar, GameTime from,
                           Direction direction) {
  const auto lower = text::ascii_lower(text::trim(typed));
  std::string_view rest = lower;
  if (rest.starts_with('+')) rest.remove_prefix(1);
  if (rest.starts_with('-')) {
    return refuse(Reason::kBadTime, "a duration cannot be negative: {}", text::quote(typed));
  }
  const bool is_real = rest.starts_with(kRealPrefix);
  if (is_real) rest.remove_prefix(kRealPrefix.size());

  const GameDuration year = (is_real ? 365 : calendar.days_per_year().common) * kDay;
  const auto sum = sum_units(rest, year);
  if (!sum) {
    return refuse(Reason::kBadTime,
                  "{} is not a duration such as 90m, 6h, 1d12h or real:48h "
                  "(each number needs a unit: ms, s, m, h, d or y)",
                  text::quote(typed));
  }
  Wide total = sum->ms + sum->years * year.count();
  if (!is_real && sum->years <= kMaxYears) {
    const auto years = static_cast<std::int64_t>(sum->years) * static_cast<int>(direction);
    total = sum->ms + std::chrono::abs(calendar.years_after(from, years) - from).count();
  } else if (!is_real) {
    return too_long(typed);
  }
  if (total > (is_real ? kMaxRealMs : ms(calendar.last_moment()))) return too_long(typed);
  return Length{std::chrono::milliseconds(static_cast<std::int64_t>(total)), is_real};
}

Result<GameDuration> read_duration(std::string_view typed, const TimeContext& context,
                                   GameTime from, Direction direction) {
  const auto length = read_length(typed, context.calendar, from, direction);
  if (!length) return pass_on(length);
  if (!length->is_real) return length->duration;
  if (context.game_ms_per_second <= 0) {
    return refuse(Reason::kBadTime, "{} has no length in game time while the clock has no pace",
                  text::quote(typed));
  }
  const GameDuration converted =
      std::chrono::abs(context.game_time_in(length->duration * static_cast<int>(direction), from));
  if (converted.count() > ms(context.calendar.last_moment())) return too_long(typed);
  return converted;
}

Result<GameTime> moment_of_instant(std::string_view typed, const TimeContext& context) {
  const auto instant = parse_instant(typed);
  if (!instant) return pass_on(instant);
  if (!context.utc || context.game_ms_per_second <= 0) {
    return refuse(Reason::kBadTime, "{} is a real time, and no clock is running to convert it",
                  text::quote(typed));
  }
  if (context.anchored_time) return context.anchored_time(*instant);
  if (*instant < *context.utc) {
    return refuse(Reason::kInThePast,
                  "{} was {} ago, and only an anchored world knows its game time",
                  text::quote(typed), format_rough_duration(*context.utc - *instant));
  }
  return context.now + context.game_time_in(*instant - *context.utc, context.now);
}

Result<GameTime> read_moment(std::string_view typed, const TimeContext& context) {
  if (is_real_instant(typed)) return moment_of_instant(typed, context);
  const auto lower = text::ascii_lower(text::trim(typed));
  const std::string_view word = lower;
  if (word == "now") return context.now;
  if (word.starts_with('+') || word.starts_with('-') || word.starts_with(kRealPrefix)) {
    const auto offset =
        read_duration(word.substr(word.starts_with(kRealPrefix) ? 0 : 1), context, context.now,
                      word.starts_with('-') ? Direction::kBack : Direction::kForward);
    if (!offset) return pass_on(offset);
    return word.starts_with('-') ? context.now - *offset : context.now + *offset;
  }
  const auto time_of_day = parse_time_of_day(word);
  if (time_of_day) {
    const auto today = context.now - into(context.now, kDay) + *time_of_day;
    return today > context.now ? today : today + kDay;
  }
  const auto since_start = read_duration(word, context, kFirstMoment, Direction::kForward);
  if (since_start) return kFirstMoment + *since_start;
  if (auto date = parse_date(text::trim(typed), context.calendar, context.now)) return *date;
  if (word.find_first_of(kDigits) == 0)
    return looks_like_time_of_day(word) ? pass_on(time_of_day) : pass_on(since_start);
  auto choices = date_words(context.calendar);
  choices.insert(choices.begin(), {"now", "dawn", "noon", "dusk", "midnight"});
  const Calendar& calendar = context.calendar;
  return refuse(Reason::kBadTime, "{} is not a moment such as 45d15h, +6h, 06:00 or {}; {}",
                text::quote(typed),
                text::printable(calendar.has_months() ? calendar.months().front().name + " 12"
                                                      : calendar.seasons().back().id + ":12"),
                text::suggest(word.substr(0, word.find_first_of(": ,")), choices));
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

GameDuration TimeContext::game_time_in(RealDuration real, GameTime from) const {
  const GameDuration by_day = at_pace(real, game_ms_per_second);
  if (!nights) return by_day;
  // Past either end of the calendar, the caller's own check must still refuse the result.
  const GameTime reached =
      nights->after(std::clamp(from, kFirstMoment, calendar.last_moment()), by_day);
  const int beyond = reached == calendar.last_moment()                     ? 1
                     : reached == kFirstMoment && by_day < GameDuration(0) ? -1
                                                                           : 0;
  return reached - from + beyond * kInstant;
}

Result<Length> parse_length(std::string_view typed, const Calendar& calendar) {
  return read_length(typed, calendar, kFirstMoment, Direction::kForward);
}

std::string format_length(Length length) {
  return fmt::format("{}{}", length.is_real ? kRealPrefix : "", format_duration(length.duration));
}

Result<GameDuration> parse_duration(std::string_view typed, const TimeContext& context) {
  return read_duration(typed, context, context.now, Direction::kForward);
}

Result<GameTime> parse_moment(std::string_view typed, const TimeContext& context) {
  const auto moment = read_moment(typed, context);
  if (!moment) return pass_on(moment);
  return check_moment(*moment, context.calendar);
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

}  // namespace almanac::sky
