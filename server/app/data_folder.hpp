// A server's hold on its data folder: the lock, the admin token and endpoints.json.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "server/store/files.hpp"
#include "shared/wire/data_folder.hpp"

namespace almanac::app {

// `bytes` random bytes as hexadecimal digits.
std::string random_hex(std::size_t bytes);

class DataFolder {
 public:
  // Throws if another server holds the folder. An ephemeral server leaves it as it found it, and
  // with no path uses a temporary one.
  DataFolder(const std::optional<std::string>& path, bool ephemeral);
  ~DataFolder();

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path database() const { return path_ / "world.db"; }

  // Makes one if there is none.
  std::string admin_token();

  void publish(const wire::Endpoints& endpoints) const;

  // Takes back what the destructor would.
  void tidy() const noexcept;

 private:
  const bool ephemeral_;
  const bool temporary_;
  const std::filesystem::path path_;
  // A file of its own: closing any descriptor of the database would drop SQLite's locks on it.
  const store::File lock_;
  bool made_token_ = false;
};

}  // namespace almanac::app
