// The files of the sky page and the console, which are built into the program from web/.
#pragma once

#include <optional>

#include "server/net/http/message.hpp"

namespace almanac::net::gateway {

// Whom a port is for.
enum class Side { kPlayers, kAdmin };

std::string content_type_of_file(std::string_view name);

// Nothing if that side has no such file.
std::optional<http::Response> site_file(Side side, const http::Request& request);

}  // namespace almanac::net::gateway
