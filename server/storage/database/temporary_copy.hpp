// A database file that is being written, and is deleted unless it is given its final name.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <filesystem>
#include <system_error>

#include "server/storage/files/durable_file.hpp"

namespace almanac::storage {

struct TemporaryCopy {
  static constexpr std::string_view kSuffix = ".draft";

  explicit TemporaryCopy(const std::filesystem::path& final_name)
      : path(final_name.string().append(kSuffix)) {
    discard();
  }
  ~TemporaryCopy() { discard(); }

  void discard() const {
    std::error_code ignored;
    for (const auto* suffix : {"", "-journal", "-wal", "-shm"})
      std::filesystem::remove(path.string() + suffix, ignored);
  }

  void rename_to(const std::filesystem::path& final_name) const {
    if (fsync(File(path, O_RDONLY).descriptor()) != 0)
      throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
    rename_durably(path, final_name);
  }

  const std::filesystem::path path;
};

}  // namespace almanac::storage
