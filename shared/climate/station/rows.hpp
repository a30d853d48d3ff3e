// Splitting CSV text into rows of trimmed cells.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace almanac::station {

using Row = std::vector<std::string>;

// Takes one line off the front of the text, with its "\n".
std::string_view take_line(std::string_view& text);

// Calls visit() with each row and the line on which it starts, counting from 0, until it returns
// false. Gives the line of a quote that is never closed, if there is one.
std::optional<int> for_each_row(std::string_view text, char separator,
                                const std::function<bool(const Row&, int line)>& visit);

}  // namespace almanac::station
