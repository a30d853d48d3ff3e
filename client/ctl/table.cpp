#include "client/ctl/table.hpp"

#include <algorithm>

#include "shared/base/text/unicode.hpp"

namespace almanac::ctl {

std::string table(const std::vector<Row>& rows, std::string_view indent) {
  constexpr int kGap = 2;
  std::vector<int> widths;
  for (const Row& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    // A row's last cell does not widen its column, because nothing follows it.
    for (std::size_t i = 0; i + 1 < row.size(); ++i) {
      widths[i] = std::max(widths[i], text::width(text::printable(row[i])));
    }
  }
  std::string lines;
  for (const Row& row : rows) {
    std::string line(indent);
    for (std::size_t i = 0; i < row.size(); ++i) {
      const auto cell = text::printable(row[i]);
      line += cell;
      const int spaces = std::max(0, widths[i] - text::width(cell)) + kGap;
      line.append(static_cast<std::size_t>(spaces), ' ');
    }
    lines += line.erase(line.find_last_not_of(' ') + 1) + '\n';
  }
  return lines;
}

}  // namespace almanac::ctl
