// A server's or relay's hold on its data folder: the lock, the secrets and endpoints.json.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "server/disk/files.hpp"
#include "shared/wire/data_folder.hpp"

namespace almanac::host {

class DataFolder {
 public:
  // Throws if another server holds the folder. An ephemeral server leaves it as it found it, and
  // with no path uses a temporary one.
  DataFolder(const std::optional<std::string>& path, bool ephemeral);
  ~DataFolder();

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path database() const { return path_ / "world.db"; }

  // Each is made if there is none.
  std::string admin_token();
  std::string join_secret();

  bool has_join_secret() const;

  // Says that the process is ready: in endpoints.json, on standard output and to systemd.
  void publish(const wire::Endpoints& endpoints) const;

  // Takes back what the destructor would.
  void tidy() const noexcept;

 private:
  std::string secret(std::string_view name, std::size_t bytes);

  const bool ephemeral_;
  const bool temporary_;
  const std::filesystem::path path_;
  // A file of its own: closing any descriptor of the database would drop SQLite's locks on it.
  const disk::File lock_;
  std::vector<std::filesystem::path> made_;
};

}  // namespace almanac::host
