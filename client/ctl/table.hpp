// Aligned columns of text. Every cell is made printable.
#pragma once

#include <string>
#include <vector>

#include "client/core/words.hpp"

namespace almanac::ctl {

using client::count_of;
using Row = std::vector<std::string>;

std::string table(const std::vector<Row>& rows, std::string_view indent = "");

}  // namespace almanac::ctl
