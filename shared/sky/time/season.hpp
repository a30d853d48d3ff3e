// The four built-in seasons, a world's own, and tables with a value for each season.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "shared/base/text/unicode.hpp"
#include "shared/base/types/ids.hpp"
#include "shared/base/types/table.hpp"

namespace almanac::sky {

// Every season of a world is like one of these, which gives it its defaults, moods and colours.
enum class Season { kSpring, kSummer, kAutumn, kWinter };
constexpr std::string_view noun_for(Season) { return "season"; }

// For the screen: "Spring".
inline std::string label(Season season) { return text::capitalize(name(season)); }

constexpr Season next_season(Season season) {
  return kAll<Season>[(static_cast<std::size_t>(season) + 1) % kCount<Season>];
}

// A season's place in its calendar's list.
enum class SeasonIndex : std::uint8_t {};

// The place of a built-in season in a calendar that has no seasons of its own.
constexpr SeasonIndex built_in_index(Season season) { return static_cast<SeasonIndex>(season); }

// Counts seasons from day 0, across years: with four, the first summer is 1 and the second is 5.
enum class SeasonNumber : std::int64_t {};

// A day of the year. Both count from 0. In a calendar with no months, each season stands for one.
struct MonthDay {
  std::size_t month = 0;
  int day = 0;

  auto operator<=>(const MonthDay&) const = default;
};

struct SeasonRules {
  std::string id;
  std::string name;
  Season like = Season::kSummer;
  std::optional<MonthDay> starts;  // with months
  std::optional<int> days;         // with none

  static SeasonRules built_in(Season season) {
    return {std::string(sky::name(season)), label(season), season};
  }

  // For the middle of a sentence: "spring", or "The Long Dry".
  std::string in_sentence() const { return name == label(like) ? text::ascii_lower(name) : name; }

  bool operator==(const SeasonRules&) const = default;
};

// One value for each of a calendar's seasons. It starts with the four built-in ones.
template <class Value>
struct BySeason {
  BySeason() = default;
  BySeason(std::initializer_list<Value> built_in) : values(built_in) {}

  Value& operator[](SeasonIndex season) { return values[raw(season)]; }
  const Value& operator[](SeasonIndex season) const { return values[raw(season)]; }

  // Turns the built-in seasons' values into one for each of `seasons`: that of the one it is like.
  void adopt(const std::vector<SeasonRules>& seasons) {
    const auto built_in = std::exchange(values, {});
    for (const SeasonRules& season : seasons)
      values.push_back(built_in.at(static_cast<std::size_t>(season.like)));
  }

  bool operator==(const BySeason&) const = default;

  std::vector<Value> values = std::vector<Value>(kCount<Season>);
};

}  // namespace almanac::sky
