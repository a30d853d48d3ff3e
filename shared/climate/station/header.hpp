// Finding the row that names the columns, and what each of them holds.
#pragma once

#include "shared/climate/station/formats.hpp"
#include "shared/climate/station/rows.hpp"
#include "shared/climate/station/station.hpp"

namespace almanac::station {

struct Field {
  std::size_t index = 0;
  std::string title;
  std::string unit;                    // as the title gives it, in lower-case letters; may be empty
  std::optional<std::size_t> quality;  // the index of NOAA's flags for it
};

struct Header {
  char separator = ',';
  std::size_t width = 0;
  std::map<Column, Field> fields;  // with precipitation, high, low, and the date or its three parts
  std::string_view body;
  int first_line = 0;  // of the body, counting from 1
  std::string_view preamble;
  const Format* format = nullptr;
};

Result<Header> find_header(std::string_view csv, const std::map<Column, std::string>& named);

// The command-line flag that names the column.
std::string_view flag_for(Column column);

}  // namespace almanac::station
