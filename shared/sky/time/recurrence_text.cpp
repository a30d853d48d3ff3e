#include "shared/sky/time/recurrence_text.hpp"

#include "shared/base/text/integer.hpp"
#include "shared/base/text/unicode.hpp"
#include "shared/sky/time/date_words.hpp"

namespace almanac::sky {
namespace {

constexpr auto kOrdinals = words("first", "second", "third", "fourth", "fifth", "sixth");
constexpr int kLongestInterval = 1'000'000;

// Takes the first word if it is one of these.
bool skip(Words& typed, std::initializer_list<std::string_view> any) {
  if (typed.empty() || std::ranges::count(any, typed.front()) == 0) return false;
  typed = typed.subspan(1);
  return true;
}

// "second", "2nd" or "2" gives 1.
std::optional<int> read_ordinal(std::string_view word) {
  if (word == "last") return Monthly::kLast;
  if (const auto place = std::ranges::find(kOrdinals, word) - kOrdinals.begin();
      place < std::ssize(kOrdinals))
    return static_cast<int>(place);
  for (const std::string_view ending : {"st", "nd", "rd", "th"})
    word.remove_suffix(word.ends_with(ending) ? ending.size() : 0);
  const auto number = text::parse_integer<int>(word);
  return number > 0 ? std::optional(*number - 1) : std::nullopt;
}

template <class Item, class Name>
std::optional<std::size_t> take_name(Words& typed, const std::vector<Item>& items, Name name_of) {
  Match match = match_name(typed, items, name_of);
  if (match.length == 0) match = match_abbreviation(typed, items, name_of);
  typed = typed.subspan(match.length);
  return match.length > 0 ? std::optional(match.index) : std::nullopt;
}

std::optional<Monthly> read_monthly(Words typed, const Calendar& calendar) {
  skip(typed, {"the", "every"});
  const bool says_day = skip(typed, {"day"});
  const auto nth = typed.empty() ? std::nullopt : read_ordinal(typed.front());
  if (!nth) return std::nullopt;
  typed = typed.subspan(1);
  Monthly rule{*nth};
  const bool is_day = skip(typed, {"day"}) || says_day;
  if (!is_day) rule.weekday = take_name(typed, calendar.rules().weekdays, std::identity());
  if (typed.empty()) return is_day || rule.weekday ? std::optional(rule) : std::nullopt;
  skip(typed, {"of", "in"});
  if (Words rest = typed; skip(rest, {"every", "each", "the"}) &&
                          skip(rest, {"month", calendar.has_months() ? "month" : "season"}) &&
                          rest.empty())
    return rule;
  rule.month = take_name(typed, calendar.months(), &MonthRules::name);
  return rule.month && typed.empty() ? std::optional(rule) : std::nullopt;
}

// A fifth Friday is in some years' March and not in others'.
bool is_uncertain(const Monthly& rule, const Calendar& calendar) {
  if (!rule.weekday || rule.nth <= 0) return false;
  const std::int64_t week = std::ssize(calendar.rules().weekdays);
  for (std::size_t index = 0; index < calendar.months().size(); ++index) {
    const MonthRules& month = calendar.months()[index];
    for (const int days : {month.days, month.leap_days}) {
      if (rule.month.value_or(index) == index && month.in_week && days / week == rule.nth &&
          days % week > 0)
        return true;
    }
  }
  return false;
}

}  // namespace

std::optional<Result<DayRule>> parse_recurrence(std::string_view typed, const Calendar& calendar) {
  const auto all = words_of(typed);
  if (all.size() == 3 && all[0] == "every" && all[2] == "days") {
    const int days = text::parse_integer<int>(all[1]).value_or(0);
    if (days >= 1 && days <= kLongestInterval) return EveryFewDays{days};
    return refuse(Reason::kBadTime, "{} needs a number of days from 1 to {}", text::quote(typed),
                  kLongestInterval);
  }
  const auto rule = read_monthly(all, calendar);
  if (!rule) return std::nullopt;
  if (is_uncertain(*rule, calendar))
    return refuse(Reason::kBadTime,
                  "{} occurs only in some years; ask for an earlier one, or the last",
                  text::quote(typed));
  if (rule->times_a_year(calendar) == PerYear())
    return refuse(Reason::kBadTime, "{} never occurs: {} long enough", text::quote(typed),
                  rule->month ? "that month is not" : "no month is");
  return *rule;
}

}  // namespace almanac::sky
