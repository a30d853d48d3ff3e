#include "shared/sky/replica/envelope.hpp"

#include <array>
#include <bit>
#include <cstring>

#include "shared/sky/math/keyed_hash.hpp"

namespace almanac::sky {
namespace {

// As in PNG, the first byte and the line endings show whether the file was carried as text.
constexpr std::string_view kSignature =
    "\x89"
    "ALM\r\n\x1a\n";

static_assert(std::endian::native == std::endian::little);
struct Header {
  std::array<char, kSignature.size()> signature;
  std::uint32_t version;
  std::uint32_t body_bytes;
};
using Checksum = std::uint64_t;

Checksum checksum_of(std::string_view bytes) { return KeyedHash(Seed{0}, bytes).name_hash(); }

template <class Value>
void append_bytes(std::string& bytes, const Value& value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

template <class Value>
Value value_at(std::string_view bytes, std::size_t offset) {
  Value value{};
  std::memcpy(&value, &bytes[offset], sizeof value);
  return value;
}

}  // namespace

std::string in_envelope(std::string_view body) {
  Header header{{}, kTimelineVersion, static_cast<std::uint32_t>(body.size())};
  kSignature.copy(header.signature.data(), kSignature.size());
  std::string bytes;
  bytes.reserve(sizeof header + body.size() + sizeof(Checksum));
  append_bytes(bytes, header);
  append_bytes(bytes, checksum_of(bytes.append(body)));
  return bytes;
}

Result<std::string_view> body_of_timeline(std::string_view bytes) {
  if (!kSignature.starts_with(bytes.substr(0, kSignature.size()))) {
    std::string start(bytes.substr(0, 2 * kSignature.size()));
    std::erase(start, '\0');  // of UTF-16
    if (start.find("ALM") != std::string::npos)
      return damaged_timeline("it has been copied or saved as text, and must be kept as binary");
    return refuse(Reason::kBadTimeline,
                  "this is not a timeline; `almanacctl timeline export FILE` writes one");
  }
  if (bytes.size() < sizeof(Header))
    return refuse(Reason::kBadTimeline, "this timeline is cut short, at {} bytes", bytes.size());
  const auto header = value_at<Header>(bytes, 0);
  if (header.version > kTimelineVersion) return newer_timeline("version", header.version);
  if (header.body_bytes > kMaxTimelineBytes)
    return refuse(Reason::kOverLimit, "a timeline can have at most {} MiB",
                  kMaxTimelineBytes >> 20);
  const std::size_t checked = sizeof header + header.body_bytes;
  const std::size_t whole = checked + sizeof(Checksum);
  if (bytes.size() < whole)
    return refuse(Reason::kBadTimeline, "this timeline is cut short, at {} of its {} bytes",
                  bytes.size(), whole);
  if (bytes.size() > whole) return damaged_timeline("more bytes follow its end");
  if (value_at<Checksum>(bytes, checked) != checksum_of(bytes.substr(0, checked)))
    return damaged_timeline("its checksum is wrong");
  return bytes.substr(sizeof header, header.body_bytes);
}

}  // namespace almanac::sky
