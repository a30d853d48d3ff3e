#include "shared/sky/time/real_time.hpp"

#include <algorithm>
#include <chrono>
#include <optional>

#include "shared/base/text/unicode.hpp"
#include "shared/base/types/micro.hpp"

namespace almanac::sky {
namespace {

constexpr std::size_t kMaxInstantBytes = 40;

// Takes the parts of an instant from the front of a text.
class InstantReader {
 public:
  explicit InstantReader(std::string_view typed) : rest_(typed) {}

  std::optional<UtcTime> read() {
    using namespace std::chrono;
    const year whole_year(number(4, 4, 9999));
    const month of_year(static_cast<unsigned>(number_after("-", 12)));
    const year_month_day date(whole_year, of_year,
                              day(static_cast<unsigned>(number_after("-", 31))));
    UtcTime time = sys_days(date) + hours(number_after("Tt ", 23));
    time += minutes(number_after(":", 59));
    if (take(":")) time += seconds_of_minute();
    time -= offset();
    return is_good_ && rest_.empty() && date.ok() ? std::optional(time) : std::nullopt;
  }

 private:
  bool take(std::string_view any_of) {
    const bool is_there = !rest_.empty() && any_of.find(rest_[0]) != std::string_view::npos;
    if (is_there) rest_.remove_prefix(1);
    return is_there;
  }

  bool has_digit() const { return !rest_.empty() && rest_[0] >= '0' && rest_[0] <= '9'; }

  int number(int least_digits, int most_digits, int most) {
    int value = 0;
    int digits = 0;
    for (; digits < most_digits && has_digit(); ++digits, rest_.remove_prefix(1))
      value = 10 * value + (rest_[0] - '0');
    is_good_ &= digits >= least_digits && value <= most;
    return value;
  }

  int number_after(std::string_view any_of, int most) {
    is_good_ &= take(any_of);
    return number(1, 2, most);
  }

  // A leap second counts as the start of the next minute.
  RealDuration seconds_of_minute() {
    RealDuration length = std::chrono::seconds(number(1, 2, 60));
    if (take(".")) {
      is_good_ &= has_digit();
      for (int ms = 100; has_digit(); ms /= 10) length += RealDuration(ms * number(1, 1, 9));
    }
    return std::min(length, kMinute);
  }

  // "Z", or a sign and hours, which minutes and then seconds may follow.
  RealDuration offset() {
    if (take("Zz")) return {};
    const int sign = rest_.starts_with('-') ? -1 : 1;
    is_good_ &= take("+-");
    RealDuration length = number(2, 2, 23) * kHour;
    for (const RealDuration unit : {kMinute, kMinute / 60}) {
      if (take(":") || has_digit()) length += number(2, 2, 59) * unit;
    }
    return sign * length;
  }

  std::string_view rest_;
  bool is_good_ = true;
};

}  // namespace

bool is_real_instant(std::string_view typed) {
  typed = text::trim(typed);
  return typed.find_first_not_of("0123456789") == 4 && typed[4] == '-';
}

Result<UtcTime> parse_instant(std::string_view typed) {
  if (typed.size() <= kMaxInstantBytes) {
    if (const auto time = InstantReader(text::trim(typed)).read()) return *time;
  }
  return refuse(Reason::kBadTime,
                "{} is not a real date and time with its offset from UTC, such as "
                "2027-01-02T20:00+01:00 or 2027-01-02T19:00Z",
                text::quote(typed));
}

std::string format_instant(UtcTime time) {
  // The calendar repeats every 400 years, and std::chrono's stops at the year 32,767.
  constexpr std::int64_t kDaysPerCycle = 146'097;
  const std::int64_t day = floor_div(ms(time), kDay.count());
  const std::chrono::year_month_day date{
      std::chrono::sys_days(std::chrono::days(floor_mod(day, kDaysPerCycle)))};
  const std::chrono::hh_mm_ss clock(RealDuration(floor_mod(ms(time), kDay.count())));
  std::string fraction = fmt::format(".{:03}", clock.subseconds().count());
  fraction.erase(fraction.find_last_not_of(".0") + 1);
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}{}Z",
                     static_cast<int>(date.year()) + 400 * floor_div(day, kDaysPerCycle),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                     clock.hours().count(), clock.minutes().count(), clock.seconds().count(),
                     fraction);
}

}  // namespace almanac::sky
