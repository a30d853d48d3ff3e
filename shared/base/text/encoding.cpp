#include "shared/base/text/encoding.hpp"

#include <algorithm>
#include <boost/locale/utf.hpp>
#include <iterator>

#include "shared/base/text/unicode.hpp"

namespace almanac::text {
namespace {

namespace utf = boost::locale::utf;

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

struct Decoded {
  std::string_view encoding;
  std::string text;  // up to the first fault
  bool is_whole = true;
};

Decoded from_utf16(std::string_view bytes, bool is_big_endian) {
  std::u16string units;
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    const auto high = static_cast<unsigned char>(bytes[is_big_endian ? i : i + 1]);
    const auto low = static_cast<unsigned char>(bytes[is_big_endian ? i + 1 : i]);
    units += static_cast<char16_t>(high << 8U | low);
  }
  Decoded decoded{is_big_endian ? "UTF-16BE" : "UTF-16LE", "", bytes.size() % 2 == 0};
  for (auto next = units.begin(); next != units.end();) {
    const utf::code_point character = utf::utf_traits<char16_t>::decode(next, units.end());
    if (!utf::is_valid_codepoint(character)) return {decoded.encoding, decoded.text, false};
    utf::utf_traits<char>::encode(character, std::back_inserter(decoded.text));
  }
  return decoded;
}

Decoded from_windows_1252(std::string_view bytes) {
  // Every byte but those from 0x80 to 0x9F is its own code point.
  constexpr std::u16string_view kFrom0x80 = u"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ";
  Decoded decoded{"windows-1252"};
  for (const char each : bytes) {
    const unsigned byte = static_cast<unsigned char>(each);
    utf::utf_traits<char>::encode(byte >= 0x80 && byte < 0xA0 ? kFrom0x80[byte - 0x80] : byte,
                                  std::back_inserter(decoded.text));
  }
  return decoded;
}

Decoded decode_saved(std::string_view bytes) {
  // With no mark, UTF-16 shows by the zero half of each Latin letter. No other text has a zero.
  constexpr std::size_t kEvidenceBytes = 30;
  std::ptrdiff_t lean = bytes.starts_with("\xFE\xFF") ? 1 : bytes.starts_with("\xFF\xFE") ? -1 : 0;
  if (lean != 0) return from_utf16(bytes, lean > 0);
  const std::string_view start = bytes.substr(0, kEvidenceBytes);
  for (std::size_t i = 0; i < start.size(); ++i) lean += start[i] != 0 ? 0 : i % 2 == 0 ? 1 : -1;
  if (std::abs(lean) > std::ssize(start) / 8) return from_utf16(bytes, lean > 0);

  // One character that is UTF-8 and not ASCII settles it, so that no such name can be misread.
  const std::size_t valid = utf8_prefix(bytes);
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    if (utf::utf_traits<char>::trail_length(bytes[i]) > 0 && utf8_prefix(bytes.substr(i, 4)) > 0)
      return {"UTF-8", std::string(bytes.substr(0, valid)), valid == bytes.size()};
  }
  return from_windows_1252(bytes);
}

}  // namespace

Result<std::string> to_plain_utf8(std::string_view bytes) {
  const auto [encoding, saved, is_whole] = decode_saved(bytes);
  std::string_view rest = saved;
  while (rest.starts_with(kByteOrderMark)) rest.remove_prefix(kByteOrderMark.size());
  std::string plain;
  plain.reserve(rest.size());
  char before = 0;
  for (const char byte : rest) {
    if (byte != '\n' || before != '\r') plain += byte == '\r' ? '\n' : byte;
    before = byte;
  }
  if (!is_whole) {
    return refuse(Reason::kBadText,
                  "line {} is not {}, as the rest is; retype it, and save the file as UTF-8",
                  1 + std::ranges::count(plain, '\n'), encoding);
  }
  plain.erase(plain.find_last_not_of('\x1A') + 1);  // the end-of-file mark of DOS editors
  return plain;
}

}  // namespace almanac::text
