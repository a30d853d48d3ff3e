#include "server/storage/database/backups.hpp"

#include <fmt/chrono.h>

#include "server/storage/database/sql.hpp"
#include "shared/base/secrets/secrets.hpp"

namespace almanac::storage {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kOutgoing = "sending-";

std::string outgoing_prefix(const fs::path& world) {
  constexpr std::size_t kMarkBytes = 8;
  const auto mark = secrets::digest(fs::weakly_canonical(world).string()).substr(0, kMarkBytes);
  return fmt::format("{}{}-", kOutgoing, secrets::to_hex(mark));
}

template <class Picks>
void remove_from(const fs::path& folder, const Picks& picks) {
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(folder, ignored)) {
    if (picks(entry.path().filename().string())) fs::remove(entry.path(), ignored);
  }
}

}  // namespace

fs::path backups_folder(const fs::path& world) {
  return fs::absolute(world).parent_path() / "backups";
}

fs::path backup_path(const fs::path& world, std::string_view kind, UtcTime now) {
  const fs::path folder = backups_folder(world);
  if (fs::create_directory(folder)) fs::permissions(folder, fs::perms::owner_all);
  return folder / fmt::format("{}-{:%Y%m%dT%H%M%S}.{:03}Z.db", kind, fmt::gmtime(ms(now) / 1'000),
                              ms(now) % 1'000);
}

std::string outgoing_name(const fs::path& world) {
  return fmt::format("{}{}.db", outgoing_prefix(world), secrets::random_hex(8));
}

void copy_database(SQLite::Database& source, const fs::path& to) {
  const TemporaryCopy draft(to);
  copy_database(source, draft);
  draft.rename_to(to);
}

void copy_database(SQLite::Database& source, const TemporaryCopy& to) {
  write_private_file(to.path, "");  // private, because it will hold the seed
  StatementCache{source}("VACUUM INTO ?", fs::absolute(to.path).string());
  SQLite::Database copy(to.path.string(), SQLite::OPEN_READONLY);
  if (const auto verdict = copy.execAndGet("PRAGMA integrity_check(1)").getString();
      verdict != "ok")
    throw std::runtime_error("it is damaged: " + verdict);
}

void remove_drafts(const fs::path& world) {
  const auto is_draft = [](const std::string& name) {
    return name.find(".db") != std::string::npos &&
           name.find(TemporaryCopy::kSuffix) != std::string::npos;
  };
  remove_from(backups_folder(world), is_draft);
  remove_from(fs::absolute(world).parent_path(), [&](const std::string& name) {
    return is_draft(name) || (name.starts_with(kOutgoing) && name.find(".db") != std::string::npos);
  });
  std::error_code no_temporary_folder;
  remove_from(fs::temp_directory_path(no_temporary_folder),
              [prefix = outgoing_prefix(world)](const std::string& name) {
                return name.starts_with(prefix);
              });
}

}  // namespace almanac::storage
