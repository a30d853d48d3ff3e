// Decodes a world file without ICU, which the C library cannot take to every platform.
#pragma once

#include <boost/locale/encoding_utf.hpp>
#include <cstring>

#include "shared/base/refusal/refusal.hpp"
#include "shared/base/text/plain_text.hpp"

namespace almanac::c {

// It takes UTF-8, and the UTF-16 that Notepad and PowerShell write, which starts with its mark.
inline Result<std::string> decode_world_file(std::string_view bytes) {
  namespace conv = boost::locale::conv;
  try {
    if (!bytes.starts_with("\xFF\xFE"))
      return text::plain_text(conv::utf_to_utf<char>(std::string(bytes), conv::stop));
    std::u16string units(bytes.size() / 2, 0);
    std::memcpy(units.data(), bytes.data(), 2 * units.size());
    return text::plain_text(conv::utf_to_utf<char>(units, conv::stop));
  } catch (const conv::conversion_error&) {
    return refuse(Reason::kBadText, "the world's text is not UTF-8; save the file as UTF-8");
  }
}

}  // namespace almanac::c
