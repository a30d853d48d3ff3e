// How each kind of value is read from TOML and written back. A refusal says what was expected,
// and allowed() says the same in Markdown, for the reference of keys.
#pragma once

#include <toml++/toml.h>

#include <string>

#include "shared/base/refusal/refusal.hpp"
#include "shared/sky/config/settings.hpp"

namespace almanac::config {

// Describes a value for an error message: "the text 'six'", "a table", "7.5".
std::string describe(const toml::node& node);

tl::unexpected<Refusal> expected(std::string_view what, const toml::node& found);

struct Number {
  double least;
  double most;

  Result<double> read(const toml::node& node) const;
  static std::string write(double value);
  std::string allowed() const { return fmt::format("{} to {}", least, most); }
};

struct Fixed {
  double least;
  double most;

  Result<sky::Micro> read(const toml::node& node) const;
  static std::string write(sky::Micro value);
  std::string allowed() const { return Number{least, most}.allowed(); }
};

// Reads 6.0 as 6.
struct Whole {
  int least;
  int most;

  Result<int> read(const toml::node& node) const;
  static std::string write(int value);
  std::string allowed() const { return fmt::format("{} to {}, whole", least, most); }
};

struct SeedNumber {
  static Result<Seed> read(const toml::node& node);
  static std::string write(Seed value);
  static std::string allowed() { return "a whole number"; }
};

struct Flag {
  static Result<bool> read(const toml::node& node);
  static std::string write(bool value);
  static std::string allowed() { return "`true` or `false`"; }
};

// One printable line.
struct Text {
  std::size_t max_length;

  Result<std::string> read(const toml::node& node) const;
  static std::string write(const std::string& value);
  std::string allowed() const { return fmt::format("up to {} characters", max_length); }
};

// Letters, digits, underscores, hyphens and spaces, with a letter first.
Result<std::string> check_id(std::string_view typed);

struct Id {
  static Result<std::string> read(const toml::node& node);
  static std::string write(const std::string& value) { return Text::write(value); }
  static std::string allowed() { return "an id"; }
};

// "#55504c"
struct Colour {
  static Result<sky::Rgb> read(const toml::node& node);
  static std::string write(sky::Rgb value) { return Text::write(format_rgb(value)); }
  static std::string allowed() { return R"(`"#rrggbb"`)"; }
};

template <class Codec>
struct List {
  using Item =
      typename decltype(std::declval<Codec>().read(std::declval<toml::node>()))::value_type;

  Codec each;
  std::size_t limit;

  Result<std::vector<Item>> read(const toml::node& node) const {
    const toml::array* list = node.as_array();
    if (list == nullptr || list->size() > limit)
      return expected(fmt::format("a list of at most {}", limit), node);
    std::vector<Item> items;
    for (const toml::node& item : *list) {
      auto value = each.read(item);
      if (!value) return pass_on(value);
      items.push_back(std::move(*value));
    }
    return items;
  }
  std::string write(const std::vector<Item>& items) const {
    std::string written;
    for (const Item& item : items) written += (written.empty() ? "" : ", ") + each.write(item);
    return "[" + written + "]";
  }
  std::string allowed() const {
    return fmt::format("a list of up to {}, each {}", limit, each.allowed());
  }
};

template <sky::Named Enum>
struct Choice {
  static Result<Enum> read(const toml::node& node) {
    if (!node.is_string()) return expected("a name in quotes", node);
    return sky::parse<Enum>(node.as_string()->get());
  }
  static std::string write(Enum value) { return Text::write(std::string(sky::name(value))); }
  static std::string allowed() {
    std::string names;
    for (const Enum each : sky::kAll<Enum>)
      names += fmt::format("{}`{}`", names.empty() ? "" : ", ", sky::name(each));
    return names;
  }
};

// One number, or [start, mid, end].
struct Curve {
  Fixed each;

  Result<sky::HeatCurve> read(const toml::node& node) const;
  static std::string write(const sky::HeatCurve& value);
  std::string allowed() const { return each.allowed() + ", or `[start, mid, end]`"; }
};

struct RectShape {
  static Result<sky::Shape> read(const toml::node& node);
  static std::string write(const sky::Shape& value);
  static std::string allowed() { return "`[x, y, width, height]`"; }
};

struct PolygonShape {
  static Result<sky::Shape> read(const toml::node& node);
  static std::string write(const sky::Shape& value);
  static std::string allowed() { return "`[[x, y], ...]`"; }
};

// The world's starting moment. A name such as "summer" means its first occurrence from day 0 on.
struct StartMoment {
  sky::Calendar calendar;

  Result<GameTime> read(const toml::node& node) const;
  static std::string write(GameTime value);
  static std::string allowed() { return "a [moment](time.md#typing-a-time)"; }
};

// 9, "9", "09:30" or "dawn".
struct TimeOfDay {
  static Result<GameDuration> read(const toml::node& node);
  static std::string write(GameDuration value);
  static std::string allowed() { return R"(an hour such as `9`, `"09:30"`, `"7pm"` or `"dawn"`)"; }
};

// "20:00" or "Sat 20:00".
struct WeeklyTime {
  static Result<LocalTime> read(const toml::node& node);
  static std::string write(const LocalTime& value);
  static std::string allowed() { return R"(an hour such as `"20:00"` or `"Sat 20:00"`)"; }
};

// "2026-01-01T00:00:00+01:00", with or without the quotes.
struct Instant {
  static Result<UtcTime> read(const toml::node& node);
  static std::string write(UtcTime value);
  static std::string allowed() { return R"(an instant such as `"2026-01-01T00:00:00+01:00"`)"; }
};

struct TimeZoneName {
  const Extension& checker;

  Result<std::string> read(const toml::node& node) const;
  static std::string write(const std::string& value) { return Text::write(value); }
  static std::string allowed() { return R"(a name such as `"Europe/Berlin"`)"; }
};

// "3h" or "real:2h", above 0 and at most a year.
struct AnyLength {
  sky::Calendar calendar;

  Result<sky::Length> read(const toml::node& node) const;
  static std::string write(sky::Length value);
  static std::string allowed() { return R"(a length such as `"3h"` or `"real:2h"`, up to a year)"; }
};

// One id, or a list of them.
struct Ids {
  static Result<std::vector<std::string>> read(const toml::node& node);
  static std::string write(const std::vector<std::string>& value);
  static std::string allowed() { return "an id, or a list of them"; }
};

struct Duration {
  GameDuration least;
  GameDuration most;

  Result<GameDuration> read(const toml::node& node) const;
  static std::string write(GameDuration value);
  static std::string allowed() { return "a [duration](time.md#typing-a-time)"; }
};

// Ranges that several parts of the file share.
inline constexpr Text kName{text::kMaxNameLength};
inline constexpr Text kLine{text::kMaxLineLength};
inline constexpr Fixed kChance{0, 1};
inline constexpr Fixed kHeat{-1000, 1000};
inline constexpr Number kLatitude{-90, 90};
inline constexpr Number kShare{0, 1};
inline constexpr Number kFactor{0, 100};
inline constexpr Whole kPriority{-1'000'000, 1'000'000};

}  // namespace almanac::config
