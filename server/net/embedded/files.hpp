// The files that the HTTP ports serve from, built into the program.
#pragma once

#include <map>
#include <string_view>

namespace almanac::net::embedded {

using Files = std::map<std::string_view, std::string_view>;  // contents by path

// By their paths under web/, and "vendor/chart.js".
Files web_files();

// By the paths that they import each other with.
Files proto_files();

}  // namespace almanac::net::embedded
