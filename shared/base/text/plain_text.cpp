#include "shared/base/text/plain_text.hpp"

namespace almanac::text {

std::string plain_text(std::string_view saved) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  while (saved.starts_with(kByteOrderMark)) saved.remove_prefix(kByteOrderMark.size());
  std::string plain;
  plain.reserve(saved.size());
  char before = 0;
  for (const char byte : saved) {
    if (byte != '\n' || before != '\r') plain += byte == '\r' ? '\n' : byte;
    before = byte;
  }
  plain.erase(plain.find_last_not_of('\x1A') + 1);  // the end-of-file mark of DOS editors
  return plain;
}

}  // namespace almanac::text
