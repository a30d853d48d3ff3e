#include "shared/climate/station/dates.hpp"

#include <algorithm>
#include <charconv>

#include "shared/base/text/unicode.hpp"
#include "shared/climate/station/numbers.hpp"

namespace almanac::station {
namespace {

namespace chrono = std::chrono;
using Days = std::vector<chrono::sys_days>;

constexpr auto kMonths =
    sky::words("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec");
constexpr chrono::sys_days kSpreadsheetsDayZero = chrono::year(1899) / 12 / 30;

struct Part {
  int number = 0;
  std::size_t digits = 0;  // 0 for a month's name
};

// Weekdays, "th" and other words are skipped.
std::vector<Part> parts_of(std::string_view lower) {
  std::vector<Part> parts;
  while (!lower.empty() && parts.size() < 3) {
    const auto digits = lower.substr(0, lower.find_first_not_of("0123456789"));
    const auto letters = lower.substr(0, lower.find_first_not_of("abcdefghijklmnopqrstuvwxyz"));
    if (!digits.empty())
      std::from_chars(digits.begin(), digits.end(),
                      parts.emplace_back(Part{0, digits.size()}).number);
    if (const auto* month = std::ranges::find(kMonths, letters.substr(0, 3));
        month != kMonths.end())
      parts.push_back({static_cast<int>(month - kMonths.begin()) + 1});
    lower.remove_prefix(std::max({digits.size(), letters.size(), std::size_t{1}}));
  }
  return parts;
}

WrittenDate written(chrono::year_month_day date) {
  return {{int{date.year()}, static_cast<int>(unsigned{date.month()}),
           static_cast<int>(unsigned{date.day()})},
          DateOrder::kYearMonthDay};
}

WrittenDate ordinal(int year, int day) {
  return {.numbers = {year, 1, 1}, .order = DateOrder::kYearMonthDay, .day_of_year = day};
}

// Five digits are a spreadsheet's day number, unless every date also reads as YYDDD. Day numbers
// from 35000 to 49999 are those of recent years, while such a YY would be in the future.
bool is_year_and_day(const WrittenDate& date) {
  const int number = date.five_digits.value_or(0);
  return number % 1'000 >= 1 && number % 1'000 <= 366 && (number < 35'000 || number >= 50'000);
}

std::optional<chrono::sys_days> day_of(const WrittenDate& date, DateOrder order) {
  order = date.order.value_or(order);
  auto [year, month, day] = date.numbers;
  if (order == DateOrder::kYearMonthDay && date.ends_in_year) return std::nullopt;
  if (order != DateOrder::kYearMonthDay) std::swap(year, day);
  if (order == DateOrder::kMonthDayYear) std::swap(month, day);
  if (year < 100) year += year < 50 ? 2000 : 1900;
  if (year < 1600 || year > 2600 || month > 12 || day > 31) return std::nullopt;
  const auto whole = chrono::year(year) / month / day;
  if (!whole.ok()) return std::nullopt;
  const auto found = chrono::sys_days(whole) + chrono::days(date.day_of_year.value_or(1) - 1);
  return chrono::year_month_day(found).year() == whole.year() ? std::optional(found) : std::nullopt;
}

// Reads the dates in that order, stopping at the first that is invalid.
Days read_in(std::span<const WrittenDate> dates, DateOrder order) {
  Days days;
  const bool is_yyddd = std::ranges::all_of(dates, is_year_and_day);
  for (const WrittenDate& date : dates) {
    const int number = date.five_digits.value_or(0);
    const auto day = day_of(is_yyddd ? ordinal(number / 1'000, number % 1'000) : date, order);
    if (!day) break;
    days.push_back(*day);
  }
  return days;
}

// Counts pairs of consecutive days. Dates read in the wrong order jump about, and so score low.
std::size_t count_neighbours(const Days& days) {
  std::size_t count = 0;
  for (std::size_t i = 1; i < days.size(); ++i)
    count += chrono::abs(days[i] - days[i - 1]) == chrono::days(1) ? 1 : 0;
  return count;
}

}  // namespace

std::optional<WrittenDate> read_date(std::string_view cell) {
  const auto parts = parts_of(text::ascii_lower(cell.substr(0, 64)));
  if (parts.empty()) return std::nullopt;
  const auto [first, digits] = parts[0];
  if (digits == 8)
    return WrittenDate{{first / 10'000, first / 100 % 100, first % 100}, DateOrder::kYearMonthDay};
  if (digits == 7 && parts.size() < 3) return ordinal(first / 1'000, first % 1'000);
  if (digits == 4 && parts.size() > 1 && parts[1].digits == 3)
    return ordinal(first, parts[1].number);
  if (digits == 5 && parts.size() < 3) {
    WrittenDate date = written(kSpreadsheetsDayZero + chrono::days(first));
    date.five_digits = first;
    return date;
  }
  if ((digits == 9 || digits == 10) && first > 0 && parts.size() == 1)
    return written(chrono::floor<chrono::days>(chrono::sys_seconds(chrono::seconds(first))));
  if (parts.size() < 3 || parts[2].digits == 0) return std::nullopt;
  WrittenDate date{{first, parts[1].number, parts[2].number}, {}, parts[2].digits == 4};
  if (digits == 0) date.order = DateOrder::kMonthDayYear;
  if (parts[1].digits == 0) date.order = DateOrder::kDayMonthYear;
  if (digits == 4) date.order = DateOrder::kYearMonthDay;
  return date;
}

std::string join_date(std::string_view year, std::string_view month, std::string_view day) {
  const auto plain = [](std::string_view cell) {
    const auto number = read_whole(cell);
    return number ? std::to_string(*number) : std::string(cell);
  };
  return fmt::format("{}-{}-{}", plain(year), plain(month), plain(day));
}

std::optional<std::string> join_ordinal_date(std::string_view year, std::string_view day) {
  const auto year_number = read_whole(year);
  const auto day_number = read_whole(day);
  if (day_number && !read_number(year, true)) return std::string(year);
  if (!year_number || !day_number || *day_number >= 1'000) return std::nullopt;
  return fmt::format("{:04}-{:03}", *year_number, *day_number);
}

Result<Days> settle_dates(std::span<const WrittenDate> dates, std::optional<DateOrder> given) {
  std::vector<Days> readings;
  for (const DateOrder order : sky::kAll<DateOrder>) {
    if (given.value_or(order) != order) continue;
    if (auto days = read_in(dates, order); std::ranges::find(readings, days) == readings.end())
      readings.push_back(std::move(days));
  }
  std::ranges::sort(readings, std::greater(), [](const Days& days) {
    return std::pair(days.size(), count_neighbours(days));
  });
  const Days& best = readings[0];
  if (best.size() < dates.size()) {
    const auto& [numbers, order, ends_in_year, line, day_of_year, five_digits] = dates[best.size()];
    if (day_of_year)
      return refuse(Reason::kBadArgument,
                    "line {}: the year {} has no day {}; January 1 must be day 1", line, numbers[0],
                    *day_of_year);
    return refuse(
        Reason::kBadArgument, "line {}: {}/{}/{} is not a date{}", line, numbers[0], numbers[1],
        numbers[2],
        order ? "" : ", with its day and month in the order of the others; see --date-order");
  }
  const bool has_rival = readings.size() > 1 && readings[1].size() == best.size();
  if (has_rival && (2 * count_neighbours(best) < best.size() ||
                    2 * count_neighbours(readings[1]) > count_neighbours(best))) {
    const auto& date = dates[static_cast<std::size_t>(std::ranges::mismatch(best, readings[1]).in1 -
                                                      best.begin())];
    return refuse(Reason::kBadArgument,
                  "line {}: in {}/{}/{} and the other dates, either number could be the day or the "
                  "month; give --date-order dmy, mdy or ymd",
                  date.line, date.numbers[0], date.numbers[1], date.numbers[2]);
  }
  return best;
}

}  // namespace almanac::station
