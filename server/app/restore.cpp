#include "server/app/restore.hpp"

#include <fmt/format.h>

#include "server/engine/engine.hpp"
#include "server/process/data_folder.hpp"
#include "server/storage/database/restore.hpp"

namespace almanac::app {
namespace {

constexpr std::size_t kMostListed = 20;

void print_names(std::string_view what, std::vector<std::string> names) {
  if (names.size() > kMostListed) {
    const auto more = fmt::format("{} more", names.size() - kMostListed);
    names.resize(kMostListed);
    names.push_back(more);
  }
  if (!names.empty()) fmt::print("{}: {}.\n", what, text::printable(text::list(names)));
}

// Bans are carried over, credentials are not in the database, and a backup changes nothing.
bool is_undone(const world::AuditEntry& entry) {
  const std::string& action = entry.action;
  return action != "player ban" && action != "player unban" && action != "player kick" &&
         action != "backup" && !action.starts_with("token ") && !action.starts_with("invite ");
}

void print_since(storage::SinceBackup since) {
  fmt::print("Undone: all that happened up to {}.\n", sky::format_date(since.reached));
  print_names("Settlements that are gone", since.lost_settlements);
  print_names("Players who must join anew", since.lost_players);
  print_names("Banned since the backup, and still banned", since.kept_bans);
  auto& entries = since.entries;
  std::erase_if(entries, std::not_fn(is_undone));
  if (entries.empty()) return;
  fmt::print("Operators' changes that are undone, and stay in the audit log:\n");
  const auto hidden = entries.size() - std::min(entries.size(), kMostListed);
  if (hidden > 0) fmt::print("  {} earlier ones\n", hidden);
  for (auto i = hidden; i < entries.size(); ++i) {
    const world::AuditEntry& entry = entries[i];
    fmt::print(
        "  {} {}\n", sky::format_instant(std::chrono::floor<std::chrono::seconds>(entry.utc)),
        text::printable(fmt::format("[{}] {} {}", entry.author, entry.action, entry.detail)));
  }
}

}  // namespace

int restore(const std::optional<std::string>& data, const std::string& backup) {
  const process::DataFolder folder(data, false);
  const auto restored = storage::restore(backup, folder.database(), engine::utc_now());
  fmt::print("Restored {} into {}. It is {} there.\n", text::printable(backup),
             text::printable(folder.path().string()), sky::format_date(restored.date));
  if (restored.since) print_since(*restored.since);
  if (!restored.replaced) return EXIT_SUCCESS;
  fmt::print("The world that was there is kept as {}.\n",
             text::printable(restored.replaced->string()));
  if (!restored.since)
    fmt::print(
        "It is damaged, another world or from a newer release, so its bans and audit log were not "
        "carried over.\n");
  return EXIT_SUCCESS;
}

}  // namespace almanac::app
