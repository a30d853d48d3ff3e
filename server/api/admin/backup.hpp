// Sending a copy of the database to an operator. Any thread may call it.
#pragma once

#include <filesystem>
#include <functional>

#include "almanac/v1/admin_service.pb.h"
#include "server/storage/database/database.hpp"

namespace almanac::api {

// Makes the copy beside `world` and passes it to `send` in chunks. Stops early if `send` returns
// false.
Result<void> send_backup(storage::Database& database, const std::filesystem::path& world,
                         const std::function<bool(const v1::BackupResponse&)>& send);

}  // namespace almanac::api
