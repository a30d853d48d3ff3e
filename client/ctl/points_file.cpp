#include "client/ctl/points_file.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "shared/base/text/unicode.hpp"
#include "shared/climate/station/rows.hpp"

namespace almanac::ctl {
namespace {

constexpr std::string_view kSeparators = ",;\t|";
constexpr int kMaxLinesAboveTitles = 100;

struct Layout {
  char separator = ',';
  std::size_t x = 0;
  std::size_t y = 1;
  station::Row titles;  // empty if the file has none
  std::string_view body;
  int first_line = 1;  // of the body
  std::optional<std::size_t> altitude_m;
  std::optional<std::size_t> biome_id;

  std::size_t width() const { return std::max<std::size_t>(titles.size(), 2); }
};

station::Row cells_of(std::string_view line, char separator) {
  station::Row cells;
  station::for_each_row(line, separator, [&](const station::Row& row, int /*line*/) {
    cells = row;
    return false;
  });
  return cells;
}

std::string without_punctuation(std::string_view title) {
  std::string words = text::ascii_lower(text::trim(title));
  std::erase_if(words, [](char each) {
    return std::string_view(" _-()[]").find(each) != std::string_view::npos;
  });
  return words;
}

// Such as "x", "X" or "x (tiles)", and "altitude_m", "altitudeM" or "Altitude (m)".
std::vector<std::size_t> columns_titled(const station::Row& titles, std::string_view name) {
  const std::string wanted = without_punctuation(name);
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < titles.size(); ++i) {
    const std::string_view title = titles[i];
    if (without_punctuation(title) == wanted ||
        without_punctuation(title.substr(0, title.find_first_of("(["))) == wanted)
      found.push_back(i);
  }
  return found;
}

Result<Layout> find_layout(std::string_view csv) {
  std::string_view rest = csv;
  for (int line = 1; line <= kMaxLinesAboveTitles && !rest.empty(); ++line) {
    const auto bytes = station::take_line(rest);
    for (const char separator : kSeparators) {
      auto titles = cells_of(bytes, separator);
      const auto x = columns_titled(titles, "x");
      const auto y = columns_titled(titles, "y");
      if (x.empty() || y.empty()) continue;
      for (const std::string_view title : {"x", "y", "altitude_m", "biome_id"}) {
        if (columns_titled(titles, title).size() > 1)
          return refuse(Reason::kBadArgument, "line {} has two columns titled {}", line, title);
      }
      const auto find = [&](std::string_view title) {
        auto found = columns_titled(titles, title);
        if (found.empty()) found = columns_titled(titles, title.substr(0, title.find('_')));
        return found.empty() ? std::nullopt : std::optional(found[0]);
      };
      return Layout{separator,       x[0], y[0], titles, rest, line + 1, find("altitude_m"),
                    find("biome_id")};
    }
  }
  // A comma may be a decimal mark, so any other separator comes first.
  const auto other = csv.find_first_of(kSeparators.substr(1));
  return Layout{.separator = other == std::string_view::npos ? ',' : csv[other], .body = csv};
}

// The row of sums that a spreadsheet puts under a table.
bool is_totals(const station::Row& row) {
  constexpr auto kLabels =
      std::to_array<std::string_view>({"total", "totals", "grand total", "sum"});
  return std::ranges::count(kLabels, text::ascii_lower(text::trim(row[0]))) > 0;
}

class PointReader {
 public:
  explicit PointReader(const Layout& layout) : layout_(layout) {}

  Result<void> add(const station::Row& row) {
    const auto is_empty = [](const std::string& cell) { return cell.empty(); };
    if (std::ranges::all_of(row, is_empty) || row == layout_.titles || is_totals(row)) return {};
    const auto x = coordinate(row, layout_.x, "x");
    const auto y = coordinate(row, layout_.y, "y");
    if (row[0].starts_with('#') && !x && !y) return {};
    if (!x || !y) return pass_on(x ? y : x);
    const auto width = static_cast<std::ptrdiff_t>(std::min(row.size(), layout_.width()));
    if (!std::all_of(row.begin() + width, row.end(), is_empty)) {
      return refuse(Reason::kBadArgument,
                    "it has {} cells for {} columns; give every column a title, such as "
                    "x,y,altitude_m, and put "
                    "any decimal comma in quotes",
                    row.size(), width);
    }
    sky::Location& point = points.emplace_back(sky::Position{*x, *y});
    if (const auto index = layout_.biome_id; index && *index < row.size())
      point.biome_id = text::trim(row[*index]);
    if (const auto index = layout_.altitude_m;
        index && *index < row.size() && !row[*index].empty()) {
      const auto altitude_m = coordinate(row, *index, "altitude_m");
      if (!altitude_m) return pass_on(altitude_m);
      point.altitude_m = *altitude_m;
    }
    return {};
  }

  std::vector<sky::Location> points;
  Result<void> certainty;  // a refusal while every mark so far may be for thousands

 private:
  Result<double> coordinate(const station::Row& row, std::size_t index, std::string_view axis) {
    const std::string cell = index < row.size() ? row[index] : "";
    std::string plain = cell.substr(cell.starts_with('+') ? 1 : 0);
    if (constexpr std::string_view kMinus = "−"; plain.starts_with(kMinus))
      plain.replace(0, kMinus.size(), "-");
    const auto mark = plain.find_first_of(".,");
    const char written_mark = mark == std::string::npos ? '\0' : plain[mark];
    std::ranges::replace(plain, ',', '.');
    double value = 0;
    const auto [end, error] = std::from_chars(plain.data(), plain.data() + plain.size(), value);
    if (error != std::errc() || end != plain.data() + plain.size() || !std::isfinite(value)) {
      return refuse(Reason::kBadArgument, "{} is {}, not a plain number such as -1200.5{}", axis,
                    cell.empty() ? "empty" : text::quote(cell),
                    layout_.titles.empty() ? "; if the columns have titles, name two x and y" : "");
    }
    if (written_mark == '\0') return value;
    // The comma is the usual decimal mark where semicolons separate cells, and the point elsewhere.
    const bool may_be_thousands = written_mark == (layout_.separator == ';' ? '.' : ',') &&
                                  mark + 4 == plain.size() && std::abs(value) >= 1 &&
                                  std::abs(value) < 1'000;
    const auto doubt = [&] {
      return refuse(Reason::kBadArgument,
                    "{} is {}, whose mark may be for thousands; write none for those, and one kind "
                    "of decimal mark",
                    axis, text::quote(cell));
    };
    if (decimal_mark_ != '\0' && decimal_mark_ != written_mark) return doubt();
    if (!may_be_thousands) certainty = {};
    if (may_be_thousands && decimal_mark_ == '\0') certainty = doubt();
    decimal_mark_ = written_mark;
    return value;
  }

  const Layout& layout_;
  char decimal_mark_ = '\0';  // the first that was seen
};

}  // namespace

Result<std::vector<sky::Location>> read_points(std::string_view csv) {
  if (csv.find('\0') != std::string_view::npos)
    return refuse(Reason::kBadArgument, "it is not text; unpack it, or save it as CSV");
  const auto layout = find_layout(csv);
  if (!layout) return pass_on(layout);
  PointReader reader(*layout);
  Result<void> read;
  int last = 0;
  const auto open_quote =
      station::for_each_row(layout->body, layout->separator, [&](const auto& row, int line) {
        last = line;
        read = reader.add(row);
        return read.has_value();
      });
  if (!read)
    return refuse(read.error().reason, "line {}: {}", layout->first_line + last,
                  read.error().message);
  if (!reader.certainty) return pass_on(reader.certainty);
  if (open_quote)
    return refuse(Reason::kBadArgument, "line {}: a quote is never closed",
                  layout->first_line + *open_quote);
  if (reader.points.empty())
    return refuse(Reason::kBadArgument, "it has no points; give one on each line, as in 660,495");
  return std::move(reader.points);
}

}  // namespace almanac::ctl
