#include "shared/base/names/lookalikes.hpp"

#include <unicode/locid.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>
#include <unicode/uspoof.h>

#include <stdexcept>

namespace almanac::names {
namespace {

void check(UErrorCode status) {
  if (U_FAILURE(status) != 0) throw std::runtime_error(std::string("ICU: ") + u_errorName(status));
}

bool is_invisible(UChar32 character) {
  // Unicode classes these two as symbols, but they draw nothing.
  constexpr UChar32 kBlankBraille = 0x2800;
  constexpr UChar32 kNullNotehead = 0x1D159;
  return u_isUWhiteSpace(character) != 0 ||
         u_hasBinaryProperty(character, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0 ||
         character == kBlankBraille || character == kNullNotehead;
}

icu::UnicodeString visible_part(std::string_view name) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* compatible = icu::Normalizer2::getNFKCInstance(status);
  check(status);
  const auto all = compatible->normalize(icu::UnicodeString::fromUTF8(name), status);
  check(status);
  icu::UnicodeString visible;
  for (int i = 0; i < all.length(); i = all.moveIndex32(i, 1)) {
    if (!is_invisible(all.char32At(i))) visible += all.char32At(i);
  }
  return visible;
}

std::string skeleton_of(char mark, const icu::UnicodeString& name) {
  UErrorCode status = U_ZERO_ERROR;
  static const icu::LocalUSpoofCheckerPointer kChecker(uspoof_open(&status));
  icu::UnicodeString skeleton;
  uspoof_getSkeletonUnicodeString(kChecker.getAlias(), 0, name, skeleton, &status);
  check(status);
  std::string marked(1, mark);
  return skeleton.toUTF8String(marked);
}

}  // namespace

std::array<std::string, 3> skeletons_of(std::string_view name) {
  const auto visible = visible_part(name);
  return {skeleton_of('=', visible), skeleton_of('a', icu::UnicodeString(visible).foldCase()),
          skeleton_of('A', icu::UnicodeString(visible).toUpper(icu::Locale::getRoot()))};
}

bool is_blank(std::string_view name) { return visible_part(name).isEmpty() != 0; }

}  // namespace almanac::names
