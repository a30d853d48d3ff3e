// A cell's number, however it is spelt.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace almanac::station {

struct Number {
  std::optional<double> value;  // nothing for a missing one
  std::string unit;             // if the cell gives one, in lower-case letters
};

// Nothing if it is neither a number nor a usual way to say that there is none. A point and a comma
// are both the decimal mark, but in a column of whole numbers they may set off thousands.
std::optional<Number> read_number(std::string_view cell, bool is_whole);

}  // namespace almanac::station
