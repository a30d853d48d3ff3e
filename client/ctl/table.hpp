// Aligned columns of text. Every cell is made printable.
#pragma once

#include <string>
#include <vector>

namespace almanac::ctl {

using Row = std::vector<std::string>;

std::string table(const std::vector<Row>& rows, std::string_view indent = "");

}  // namespace almanac::ctl
