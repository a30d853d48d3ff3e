#include "shared/base/files/text_file.hpp"

#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "shared/base/text/unicode.hpp"

namespace almanac::text {
namespace {

constexpr std::size_t kKibibyte = 1024;

std::string describe_size(std::size_t bytes) {
  return bytes >= kKibibyte * kKibibyte ? fmt::format("{} MiB", bytes / (kKibibyte * kKibibyte))
                                        : fmt::format("{} KiB", bytes / kKibibyte);
}

}  // namespace

Result<std::string> read_file(const std::string& path, std::size_t max_bytes) {
  const auto unreadable = [&] {
    return refuse(Reason::kBadArgument, "cannot read {}: {}", printable(path),
                  std::generic_category().message(errno));
  };
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rbe"),
                                                             &std::fclose);
  if (!file) return unreadable();
  std::string bytes(max_bytes + 1, '\0');
  bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
  if (std::ferror(file.get()) != 0) return unreadable();
  if (bytes.size() > max_bytes) {
    return refuse(Reason::kOverLimit, "{} is larger than the limit of {}", printable(path),
                  describe_size(max_bytes));
  }
  return to_plain_utf8(bytes).map_error([&](const Refusal& why) {
    return Refusal{why.reason, fmt::format("{}: {}", printable(path), why.message)};
  });
}

}  // namespace almanac::text
