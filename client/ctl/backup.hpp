// Fetching a backup over the admin port, so that the server needs no right to write where it goes.
#pragma once

#include "client/ctl/session.hpp"

namespace almanac::ctl {

// The file appears whole and on disk, or not at all. Gives its size.
std::int64_t download_backup(Session& session, const std::string& file, bool may_replace);

}  // namespace almanac::ctl
