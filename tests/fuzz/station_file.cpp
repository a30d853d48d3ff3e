// Any bytes are refused, or give days that are possible and can be summed up.
#include <cassert>

#include "shared/base/files/text_file.hpp"
#include "shared/base/text/unicode.hpp"
#include "shared/climate/fit/normals.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  using namespace almanac;
  const auto read = station::read_station(text::to_plain_utf8({bytes, size}).value_or(""), {});
  if (!read) {
    assert(text::printable(read.error().message) == read.error().message);
    return 0;
  }
  for (const auto& [date, day] : read->days)
    assert(day.precipitation_mm.value_or(0) >= 0 &&
           day.low_c.value_or(-99) <= day.high_c.value_or(99));
  static_cast<void>(climate::normals_of(*read, climate::seems_southern(*read), true));
  return 0;
}
