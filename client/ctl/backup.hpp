// Downloads a backup over the admin port, so the server needs no write access to the destination.
#pragma once

#include "client/ctl/session.hpp"

namespace almanac::ctl {

// The file appears complete and synced to disk, or not at all. Returns its size in bytes.
std::int64_t download_backup(Session& session, const std::string& file, bool may_replace);

}  // namespace almanac::ctl
