// Users' text as a cell of a CSV file.
#pragma once

#include <iomanip>
#include <sstream>
#include <string>

namespace almanac::climate {

// A spreadsheet evaluates a cell that starts like a formula, even in quotes, so such a cell gets a
// leading apostrophe.
inline std::string csv_cell(const std::string& name) {
  const auto inert = (name.find_first_of("=+-@") == 0 ? "'" : "") + name;
  return inert.find_first_of(",;\"") == std::string::npos
             ? inert
             : (std::ostringstream() << std::quoted(inert, '"', '"')).str();
}

}  // namespace almanac::climate
