// Parses dates in common formats. Whether 01/02 is in January is decided for a whole file at once.
#pragma once

#include <span>

#include "shared/climate/station/station.hpp"

namespace almanac::station {

struct WrittenDate {
  std::array<int, 3> numbers{};
  std::optional<DateOrder> order;  // set if the format is unambiguous
  bool ends_in_year = false;       // the last number has four digits
  int line = 0;
  std::optional<int> day_of_year;  // if set, the year is the first of the numbers
  std::optional<int> five_digits;  // a spreadsheet's day number, or else YYDDD
};

// Returns nothing if the cell is not a date. A time after the date is ignored.
std::optional<WrittenDate> read_date(std::string_view cell);

// One date for read_date(), from cells that each hold a part of it.
std::string join_date(std::string_view year, std::string_view month, std::string_view day);

// The same, if `day` is a number that could be a day of the year. A row of totals, which has a word
// for its year, gives only that word, so that its sum of days is not taken for a date.
std::optional<std::string> join_ordinal_date(std::string_view year, std::string_view day);

Result<std::vector<std::chrono::sys_days>> settle_dates(std::span<const WrittenDate> dates,
                                                        std::optional<DateOrder> given);

}  // namespace almanac::station
