// Manages a server's or relay's data folder: the lock, the secrets and endpoints.json.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "server/storage/files/durable_file.hpp"
#include "shared/rpc/data_folder.hpp"

namespace almanac::process {

class DataFolder {
 public:
  // Throws if another process has locked the folder. An ephemeral server removes the secrets that
  // it created when it stops, and uses a temporary folder if no path is given.
  DataFolder(const std::optional<std::string>& path, bool ephemeral);
  ~DataFolder();

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path database() const { return path_ / "world.db"; }

  // Each reads the secret from its file, creating the file if it is missing.
  std::string admin_token();
  std::string join_secret();

  bool has_join_secret() const;

  // Says that the process is ready: in endpoints.json, on standard output and to systemd.
  void publish(const rpc::Endpoints& endpoints) const;
  void write_endpoints(const rpc::Endpoints& endpoints) const;

  // Removes the files that the destructor would, for a process that exits without running
  // destructors.
  void clean_up() const noexcept;

 private:
  std::string secret(std::string_view name, std::size_t bytes);

  const bool ephemeral_;
  const bool temporary_;
  const std::filesystem::path path_;
  // The lock is a separate file, because closing any descriptor of the database would drop SQLite's
  // locks on it.
  const storage::File lock_;
  std::vector<std::filesystem::path> made_;
};

}  // namespace almanac::process
