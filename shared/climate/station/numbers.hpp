// Parses the number in a CSV cell, in any common notation.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace almanac::station {

struct Number {
  std::optional<double> value;  // unset for a missing value
  std::string unit;             // if the cell gives one, in lower-case letters
};

// Returns nothing if the cell is neither a number nor a common missing-value marker. A point and a
// comma are both read as the decimal mark, but with `is_whole` they may separate thousands.
std::optional<Number> read_number(std::string_view cell, bool is_whole);

// A whole number from 0 to 999,999, also as a spreadsheet writes it: "2023.0" or "2,023".
std::optional<int> read_whole(std::string_view cell);

}  // namespace almanac::station
