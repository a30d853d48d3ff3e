#include "shared/text/file.hpp"

#include <iconv.h>

#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <map>
#include <memory>
#include <optional>
#include <system_error>

#include "shared/text/unicode.hpp"

namespace almanac::text {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr std::size_t kKibibyte = 1024;

std::optional<std::string> convert(std::string bytes, const char* encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  std::string converted(3 * bytes.size(), '\0');
  char* in = bytes.data();
  char* out = converted.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = converted.size();
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  if (in_left != 0) return std::nullopt;
  converted.resize(converted.size() - out_left);
  return converted;
}

// Null unless the bytes are UTF-16.
const char* utf16_of(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return "UTF-16LE";
  if (bytes.starts_with("\xFE\xFF")) return "UTF-16BE";
  if (bytes.size() < 2 || (bytes[0] == '\0') == (bytes[1] == '\0')) return nullptr;
  return bytes[0] == '\0' ? "UTF-16BE" : "UTF-16LE";
}

// Only the bytes that are not UTF-8 are read as Windows-1252, so that one such byte in a comment
// cannot change the names in the rest of a file.
std::string convert_stray_bytes(std::string_view bytes) {
  std::map<char, std::string> converted;
  std::string decoded;
  for (auto valid = utf8_prefix(bytes); valid < bytes.size(); valid = utf8_prefix(bytes)) {
    const std::string stray(1, bytes[valid]);
    const auto [slot, is_new] = converted.try_emplace(bytes[valid]);
    if (is_new) slot->second = convert(stray, "WINDOWS-1252").value_or(stray);
    decoded.append(bytes.substr(0, valid)).append(slot->second);
    bytes.remove_prefix(valid + 1);
  }
  return decoded.append(bytes);
}

std::string describe_size(std::size_t bytes) {
  return bytes >= kKibibyte * kKibibyte ? fmt::format("{} MiB", bytes / (kKibibyte * kKibibyte))
                                        : fmt::format("{} KiB", bytes / kKibibyte);
}

}  // namespace

std::string to_plain_utf8(std::string_view bytes) {
  const char* utf16 = utf16_of(bytes);
  const std::string decoded = utf16 == nullptr
                                  ? convert_stray_bytes(bytes)
                                  : convert(std::string(bytes), utf16).value_or(std::string(bytes));
  std::string_view rest = decoded;
  while (rest.starts_with(kByteOrderMark)) rest.remove_prefix(kByteOrderMark.size());
  while (rest.ends_with('\x1A')) rest.remove_suffix(1);  // the end-of-file mark of DOS editors

  std::string plain;
  plain.reserve(rest.size());
  for (std::size_t i = 0; i < rest.size(); ++i) {
    if (rest[i] == '\r' && rest.substr(i + 1).starts_with('\n')) continue;
    plain += rest[i] == '\r' ? '\n' : rest[i];
  }
  return plain;
}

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
  return to_plain_utf8(bytes);
}

}  // namespace almanac::text
