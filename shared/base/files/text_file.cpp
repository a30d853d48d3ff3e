#include "shared/base/files/text_file.hpp"

#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "shared/base/text/plain_text.hpp"
#include "shared/base/text/unicode.hpp"

namespace almanac::text {
namespace {

constexpr std::size_t kKibibyte = 1024;

// ICU tells UTF-16 from the rest reliably. Among the rest it goes by the frequencies of letters,
// and would read a short file of UTF-8 with one accent as Latin-1, which changes a name.
std::string encoding_of(std::string_view bytes) {
  constexpr int kNoEvidence = 10;  // on ICU's scale of confidence
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  const std::string_view start = bytes.substr(0, kKibibyte);
  ucsdet_setText(detector.getAlias(), start.data(), static_cast<int>(start.size()), &status);
  const UCharsetMatch* best = ucsdet_detect(detector.getAlias(), &status);
  if (best != nullptr && ucsdet_getConfidence(best, &status) > kNoEvidence) {
    if (std::string name = ucsdet_getName(best, &status); name.starts_with("UTF-16")) return name;
  }
  // One character that is UTF-8 and not ASCII settles it, so that no such name can be misread.
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    if (U8_IS_LEAD(bytes[i]) && utf8_prefix(bytes.substr(i, U8_MAX_LENGTH)) > 0) return "UTF-8";
  }
  return "windows-1252";
}

std::string describe_size(std::size_t bytes) {
  return bytes >= kKibibyte * kKibibyte ? fmt::format("{} MiB", bytes / (kKibibyte * kKibibyte))
                                        : fmt::format("{} KiB", bytes / kKibibyte);
}

}  // namespace

Result<std::string> to_plain_utf8(std::string_view bytes) {
  const std::string encoding = encoding_of(bytes);
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUConverterPointer converter(ucnv_open(encoding.c_str(), &status));
  ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                      &status);
  const auto wide = std::ranges::count_if(bytes, [](char byte) { return !U8_IS_SINGLE(byte); });
  std::string plain(bytes.size() * 3 / 2 + 2 * static_cast<std::size_t>(wide) + 1, '\0');
  plain.resize(static_cast<std::size_t>(ucnv_toAlgorithmic(
      UCNV_UTF8, converter.getAlias(), plain.data(), static_cast<int>(plain.size()), bytes.data(),
      static_cast<int>(bytes.size()), &status)));
  if (U_FAILURE(status) != 0) {
    // That conversion goes through a buffer, and at a fault leaves some text in it. This one does
    // not.
    std::u16string before(bytes.size(), 0);
    status = U_ZERO_ERROR;
    before.resize(static_cast<std::size_t>(
        ucnv_toUChars(converter.getAlias(), before.data(), static_cast<int>(before.size()),
                      bytes.data(), static_cast<int>(bytes.size()), &status)));
    return refuse(
        Reason::kBadText,
        "line {} is not {}, as the rest is; retype it, and save the file as UTF-8",
        1 + std::max(std::ranges::count(before, u'\n'), std::ranges::count(before, u'\r')),
        encoding);
  }
  return plain_text(plain);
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
  return to_plain_utf8(bytes).map_error([&](const Refusal& why) {
    return Refusal{why.reason, fmt::format("{}: {}", printable(path), why.message)};
  });
}

}  // namespace almanac::text
