#include "shared/sky/config/codecs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "shared/base/text/unicode.hpp"
#include "shared/sky/time/time_text.hpp"

namespace almanac::config {
namespace {

constexpr std::size_t kMaxVertices = 1'000;
constexpr Number kCoordinate{-1e9, 1e9};

std::optional<double> number_in(const toml::node& node) {
  if (node.is_integer()) return static_cast<double>(node.as_integer()->get());
  if (node.is_floating_point()) return node.as_floating_point()->get();
  return std::nullopt;
}

Result<std::vector<double>> read_coordinates(const toml::node& node, std::size_t count,
                                             std::string_view shape) {
  const toml::array* list = node.as_array();
  if (list == nullptr || list->size() != count) return expected(shape, node);
  std::vector<double> numbers;
  for (const toml::node& each : *list) {
    const auto number = kCoordinate.read(each);
    if (!number) return pass_on(number);
    numbers.push_back(*number);
  }
  return numbers;
}

Result<GameDuration> parse_hour(std::string_view typed) {
  typed = text::trim(typed);
  const bool is_number = typed.find_first_not_of("0123456789") == std::string_view::npos;
  const auto whole_hour = sky::parse_time_of_day(fmt::format("{}:00", typed));
  return is_number && whole_hour ? whole_hour : sky::parse_time_of_day(typed);
}

}  // namespace

std::string describe(const toml::node& node) {
  if (const auto number = number_in(node)) return fmt::format("{}", *number);
  if (node.is_string()) return "the text " + text::quote(node.as_string()->get());
  if (node.is_boolean()) return Flag::write(node.as_boolean()->get());
  if (node.is_array()) return fmt::format("a list of {}", node.as_array()->size());
  return node.is_table() ? "a table" : "a date or time without quotes";
}

tl::unexpected<Refusal> expected(std::string_view what, const toml::node& found) {
  return refuse(Reason::kBadWorldFile, "expected {}, but found {}", what, describe(found));
}

Result<double> Number::read(const toml::node& node) const {
  const auto number = number_in(node);
  if (number && *number >= least && *number <= most) return *number;
  return expected(fmt::format("a number from {} to {}", least, most), node);
}

std::string Number::write(double value) { return fmt::format("{}", value); }

Result<sky::Micro> Fixed::read(const toml::node& node) const {
  return Number{least, most}.read(node).map([](double number) { return sky::Micro(number); });
}

std::string Fixed::write(sky::Micro value) { return Number::write(value.value()); }

Result<int> Whole::read(const toml::node& node) const {
  const auto number = number_in(node);
  if (number && *number >= least && *number <= most && std::trunc(*number) == *number) {
    return static_cast<int>(*number);
  }
  return expected(fmt::format("a whole number from {} to {}", least, most), node);
}

std::string Whole::write(int value) { return std::to_string(value); }

Result<Seed> SeedNumber::read(const toml::node& node) {
  constexpr double kLargestExact = 0x1p53;
  if (node.is_integer() && node.as_integer()->get() >= 0) {
    return static_cast<Seed>(node.as_integer()->get());
  }
  const auto number = number_in(node);
  if (number && *number >= 0 && *number < kLargestExact && std::trunc(*number) == *number) {
    return static_cast<Seed>(static_cast<std::uint64_t>(*number));
  }
  return expected("a whole number from 0 to 2^63 - 1", node);
}

std::string SeedNumber::write(Seed value) { return std::to_string(raw(value)); }

Result<bool> Flag::read(const toml::node& node) {
  if (!node.is_boolean()) return expected("true or false", node);
  return node.as_boolean()->get();
}

std::string Flag::write(bool value) { return value ? "true" : "false"; }

Result<std::string> Text::read(const toml::node& node) const {
  if (!node.is_string()) return expected("text in quotes", node);
  return text::clean_line("this text", node.as_string()->get(), max_length);
}

// Text has no control characters, so only these two need an escape.
std::string Text::write(const std::string& value) {
  std::string quoted = "\"";
  for (const char byte : value) {
    if (byte == '"' || byte == '\\') quoted += '\\';
    quoted += byte;
  }
  return quoted + '"';
}

Result<std::string> check_id(std::string_view typed) {
  auto id = text::clean_line("an id", typed, text::kMaxNameLength);
  const auto is_letter = [](unsigned char byte) { return byte >= 0x80 || std::isalpha(byte) != 0; };
  const auto fits = [&](unsigned char byte) {
    return is_letter(byte) || std::isdigit(byte) != 0 || byte == '_' || byte == '-' || byte == ' ';
  };
  if (!id || (is_letter(static_cast<unsigned char>(id->front())) && std::ranges::all_of(*id, fits)))
    return id;
  return refuse(Reason::kBadWorldFile,
                "expected an id that starts with a letter, and goes on with letters, digits, _ and "
                "-, but found {}",
                text::quote(typed));
}

Result<std::string> Id::read(const toml::node& node) {
  if (!node.is_string()) return expected("text in quotes", node);
  return check_id(node.as_string()->get());
}

Result<sky::Rgb> Colour::read(const toml::node& node) {
  if (const auto colour = sky::parse_rgb(text::trim(node.value_or(std::string_view()))))
    return *colour;
  return expected(R"(a colour in quotes, such as "#55504c")", node);
}

Result<sky::HeatCurve> Curve::read(const toml::node& node) const {
  const toml::array* list = node.as_array();
  if (list == nullptr ? !node.is_number() : list->size() != 3) {
    return expected("one number or [start, mid, end]", node);
  }
  std::array<sky::Micro, 3> points;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const auto point = each.read(list == nullptr ? node : (*list)[i]);
    if (!point) return pass_on(point);
    points[i] = *point;
  }
  return sky::HeatCurve{points[0], points[1], points[2]};
}

std::string Curve::write(const sky::HeatCurve& value) {
  return fmt::format("[{}, {}, {}]", value.start.value(), value.mid.value(), value.end.value());
}

Result<sky::Shape> RectShape::read(const toml::node& node) {
  const auto numbers = read_coordinates(node, 4, "[x, y, width, height]");
  if (!numbers) return pass_on(numbers);
  const sky::Rect rect{(*numbers)[0], (*numbers)[1], (*numbers)[2], (*numbers)[3]};
  if (rect.empty()) {
    return refuse(Reason::kBadWorldFile, "expected a width and height above 0, but found {} by {}",
                  rect.width, rect.height);
  }
  return rect;
}

std::string RectShape::write(const sky::Shape& value) {
  const auto& rect = std::get<sky::Rect>(value);
  return fmt::format("[{}, {}, {}, {}]", rect.x, rect.y, rect.width, rect.height);
}

Result<sky::Shape> PolygonShape::read(const toml::node& node) {
  const toml::array* corners = node.as_array();
  if (corners == nullptr || corners->size() < 3 || corners->size() > kMaxVertices) {
    return expected(fmt::format("a list of 3 to {} vertices", kMaxVertices), node);
  }
  sky::Polygon polygon;
  for (const toml::node& corner : *corners) {
    const auto numbers = read_coordinates(corner, 2, "each vertex as [x, y]");
    if (!numbers) return pass_on(numbers);
    polygon.push_back({(*numbers)[0], (*numbers)[1]});
  }
  if (!sky::has_area(polygon)) {
    return refuse(Reason::kBadWorldFile, "expected an area, but all the vertices are on one line");
  }
  return polygon;
}

std::string PolygonShape::write(const sky::Shape& value) {
  std::vector<std::string> corners;
  for (const auto corner : std::get<sky::Polygon>(value)) {
    corners.push_back(fmt::format("[{}, {}]", corner.x, corner.y));
  }
  return fmt::format("[{}]", fmt::join(corners, ", "));
}

Result<GameTime> StartMoment::read(const toml::node& node) const {
  if (!node.is_string()) return expected(R"(a moment in quotes, such as "8h" or "summer:3")", node);
  const auto typed = text::trim(node.as_string()->get());
  const bool is_offset = typed.starts_with('+') || text::ascii_lower(typed) == "now";
  return sky::parse_moment(
      typed, {.calendar = calendar, .now = is_offset ? kFirstMoment : kFirstMoment - kInstant});
}

std::string StartMoment::write(GameTime value) { return Duration::write(value - kFirstMoment); }

Result<GameDuration> TimeOfDay::read(const toml::node& node) {
  if (node.is_string()) return parse_hour(node.as_string()->get());
  if (const auto* time = node.as_time(); time != nullptr && time->get().second == 0) {
    return time->get().hour * kHour + time->get().minute * kMinute;
  }
  if (const auto hour = Whole{0, 23}.read(node)) return *hour * kHour;
  return expected(R"(an hour from 0 to 23, or a time such as "09:30")", node);
}

std::string TimeOfDay::write(GameDuration value) {
  return Text::write(sky::format_time_of_day(value));
}

Result<LocalTime> WeeklyTime::read(const toml::node& node) {
  const auto typed = text::trim(node.value_or(std::string_view()));
  const auto space = typed.find(' ');
  if (space == std::string_view::npos || std::isalpha(static_cast<unsigned char>(typed[0])) == 0)
    return TimeOfDay::read(node).map([](GameDuration hour) { return LocalTime{{}, hour}; });
  constexpr std::size_t kShortest = 3;
  auto word = text::ascii_lower(typed.substr(0, space));
  if (word.ends_with(',')) word.pop_back();
  if (word.find_first_of(",/-") != std::string::npos)
    return refuse(Reason::kBadTime, "{} has several weekdays; make an event for each",
                  text::quote(typed));
  const auto day = std::ranges::find_if(sky::kAll<sky::Weekday>, [&](sky::Weekday each) {
    return word.size() >= kShortest && name(each).starts_with(word);
  });
  if (day == sky::kAll<sky::Weekday>.end()) return pass_on(sky::parse<sky::Weekday>(word));
  return parse_hour(typed.substr(space)).map([&](GameDuration hour) {
    return LocalTime{*day, hour};
  });
}

std::string WeeklyTime::write(const LocalTime& value) {
  const auto day = value.weekday ? text::capitalize(name(*value.weekday).substr(0, 3)) + " " : "";
  return Text::write(day + sky::format_time_of_day(value.time_of_day));
}

Result<UtcTime> Instant::read(const toml::node& node) {
  if (node.is_string()) return sky::parse_instant(node.as_string()->get());
  if (const auto* bare = node.as_date_time())
    return sky::parse_instant((std::ostringstream() << bare->get()).str());
  return expected(R"(a real date and time, such as "2026-01-01T00:00:00+01:00")", node);
}

std::string Instant::write(UtcTime value) { return Text::write(sky::format_instant(value)); }

Result<std::string> TimeZoneName::read(const toml::node& node) const {
  constexpr Text kZoneName{64};
  return kZoneName.read(node).and_then([&](const std::string& name) {
    return checker.check_time_zone(name).map([&] { return name; });
  });
}

Result<sky::Length> AnyLength::read(const toml::node& node) const {
  constexpr std::string_view kRange =
      R"(a duration above 0 and up to a year, such as "3h" or "real:2h")";
  if (!node.is_string()) return expected(kRange, node);
  auto length = sky::parse_length(node.as_string()->get(), calendar);
  if (length && (length->duration < kInstant ||
                 length->duration > (length->is_real ? 366 * kDay : calendar.longest_year())))
    return expected(kRange, node);
  return length;
}

std::string AnyLength::write(sky::Length value) { return Text::write(sky::format_length(value)); }

Result<std::vector<std::string>> Ids::read(const toml::node& node) {
  if (node.is_array()) return List<Text>{kName, sky::kMaxFormerIds}.read(node);
  return kName.read(node).map([](std::string id) { return std::vector{std::move(id)}; });
}

std::string Ids::write(const std::vector<std::string>& value) {
  return value.size() == 1 ? Text::write(value.front()) : List<Text>{kName, 0}.write(value);
}

Result<GameDuration> Duration::read(const toml::node& node) const {
  const auto range = fmt::format("a duration in quotes, from {} to {}", write(least), write(most));
  if (!node.is_string()) return expected(range, node);
  auto duration = sky::parse_duration(node.as_string()->get(), {});
  if (duration && (*duration < least || *duration > most)) return expected(range, node);
  return duration;
}

std::string Duration::write(GameDuration value) { return Text::write(sky::format_duration(value)); }

}  // namespace almanac::config
