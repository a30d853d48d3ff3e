// Reads a TOML table through a schema, and notes every wrong or unknown key.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "shared/sky/config/form.hpp"

namespace almanac::config {

struct ReadReport {
  std::vector<Problem> problems;
  std::map<std::string, unsigned> lines;  // of each key that was read

  // The line of the key, or of the nearest table around it; 0 if the file has neither.
  unsigned line_of(std::string path) const;
};

ReadReport read_form(const toml::table& root, const Form::Body& schema);

}  // namespace almanac::config
