#include "shared/climate/station/rows.hpp"

#include <csv.h>

#include <memory>

#include "shared/base/text/unicode.hpp"

namespace almanac::station {
namespace {

constexpr std::size_t kMaxColumns = 16'384;
constexpr int kMaxLinesInARow = 20;
constexpr std::size_t kBufferStep = 1 << 20;

struct Reading {
  Row row;
  bool is_whole = false;
};

void on_cell(void* bytes, std::size_t size, void* reading) {
  Row& row = static_cast<Reading*>(reading)->row;
  if (row.size() < kMaxColumns)
    row.emplace_back(text::trim({static_cast<const char*>(bytes), size}));
}

void on_row(int /*ending*/, void* reading) { static_cast<Reading*>(reading)->is_whole = true; }

}  // namespace

std::string_view take_line(std::string_view& text) {
  const auto line = text.substr(0, std::min(text.find('\n'), text.size()) + 1);
  text.remove_prefix(line.size());
  return line;
}

std::optional<int> for_each_row(std::string_view text, char separator,
                                const std::function<bool(const Row&, int line)>& visit) {
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL);
  const std::unique_ptr<csv_parser, decltype(&csv_free)> owned(&parser, csv_free);
  csv_set_delim(&parser, static_cast<unsigned char>(separator));
  csv_set_blk_size(&parser, std::min(text.size() + 2, kBufferStep));
  Reading reading;
  for (int line = 0, first = 0; !text.empty(); ++line) {
    const auto bytes = take_line(text);
    csv_parse(&parser, bytes.data(), bytes.size(), on_cell, on_row, &reading);
    if (!bytes.ends_with('\n')) csv_parse(&parser, "\n", 1, on_cell, on_row, &reading);
    if (!reading.is_whole && (text.empty() || line - first >= kMaxLinesInARow)) return first;
    if (!reading.is_whole) continue;
    if (!visit(reading.row, first)) break;
    reading.row.clear();
    reading.is_whole = false;
    first = line + 1;
  }
  return std::nullopt;
}

}  // namespace almanac::station
