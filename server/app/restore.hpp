// almanac-server --restore.
#pragma once

#include <optional>
#include <string>

namespace almanac::app {

// Puts a backup in the data folder, prints what that has undone, and gives the exit status. Throws
// if it cannot.
int restore(const std::optional<std::string>& data, const std::string& backup);

}  // namespace almanac::app
