#include "server/storage/files/durable_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "shared/base/text/unicode.hpp"

namespace almanac::storage {
namespace {

[[noreturn]] void fail(const std::filesystem::path& path) {
  throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
}

}  // namespace

File::File(const std::filesystem::path& path, int flags)
    : descriptor_(open(path.c_str(), flags | O_CLOEXEC, S_IRUSR | S_IWUSR)) {
  if (descriptor_ < 0) fail(path);
}

File::~File() { close(descriptor_); }

void write_private_file(const std::filesystem::path& path, std::string_view content) {
  const auto draft = path.string() + ".part";
  std::filesystem::remove(draft);
  const File file(draft, O_WRONLY | O_CREAT | O_EXCL);
  while (!content.empty()) {
    const auto written = write(file.descriptor(), content.data(), content.size());
    if (written < 0) fail(path);
    content.remove_prefix(static_cast<std::size_t>(written));
  }
  if (fsync(file.descriptor()) != 0) fail(path);
  rename_durably(draft, path);
}

Result<void> try_to_write_private_file(const std::filesystem::path& path,
                                       std::string_view content) {
  try {
    write_private_file(path, content);
    return {};
  } catch (const std::exception& error) {
    return refuse(Reason::kStoreFailing, "{}", text::printable(error.what()));
  }
}

void rename_durably(const std::filesystem::path& from, const std::filesystem::path& to) {
  std::filesystem::rename(from, to);
  const File folder(std::filesystem::absolute(to).parent_path(), O_RDONLY | O_DIRECTORY);
  if (fsync(folder.descriptor()) != 0) fail(to);
}

}  // namespace almanac::storage
