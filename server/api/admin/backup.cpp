#include "server/api/admin/backup.hpp"

#include <fstream>

#include "server/storage/database/backups.hpp"

namespace almanac::api {
namespace {

constexpr std::size_t kBackupPartBytes = 1 << 20;

// A backup is most needed when the data disk is full, so fall back to the temporary folder.
Result<std::filesystem::path> stage_backup(storage::Database& database,
                                           const std::filesystem::path& world) {
  std::error_code no_temporary_folder;
  std::string causes;
  for (const auto& folder :
       {world.parent_path(), std::filesystem::temp_directory_path(no_temporary_folder)}) {
    if (folder.empty()) continue;
    auto file = folder / storage::outgoing_name(world);
    try {
      database.back_up(file);
      return file;
    } catch (const std::exception& error) {
      causes +=
          fmt::format("{} in {}: {}", causes.empty() ? "" : "; nor", folder.string(), error.what());
    }
  }
  return refuse(Reason::kStoreFailing, "the backup could not be made{}", text::printable(causes));
}

}  // namespace

Result<void> send_backup(storage::Database& database, const std::filesystem::path& world,
                         const std::function<bool(const v1::BackupResponse&)>& send) {
  const auto file = stage_backup(database, world);
  if (!file) return pass_on(file);
  std::ifstream copy(*file, std::ios::binary);
  std::filesystem::remove(*file);
  for (v1::BackupResponse part; copy;) {
    std::string& data = *part.mutable_data();
    data.resize(kBackupPartBytes);
    data.resize(static_cast<std::size_t>(copy.read(data.data(), kBackupPartBytes).gcount()));
    if (!send(part)) return {};
  }
  if (!copy.eof()) return refuse(Reason::kStoreFailing, "the backup could not be read");
  return {};
}

}  // namespace almanac::api
