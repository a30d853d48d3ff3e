// Writing small files so that a crash leaves the old one or the new one. Failures throw.
#pragma once

#include <filesystem>
#include <string_view>

#include "shared/base/refusal/refusal.hpp"

namespace almanac::storage {

// An open file descriptor, which the destructor closes.
class File {
 public:
  File(const std::filesystem::path& path, int flags);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  int descriptor() const { return descriptor_; }

 private:
  int descriptor_;
};

// Atomically writes a file that only its owner can read.
void write_private_file(const std::filesystem::path& path, std::string_view content);

// The same, with a refusal in place of an exception.
Result<void> try_to_write_private_file(const std::filesystem::path& path, std::string_view content);

// Also flushes the folder, so that the new name is on disk.
void rename_durably(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace almanac::storage
