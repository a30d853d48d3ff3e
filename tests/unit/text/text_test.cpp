#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "shared/base/files/text_file.hpp"
#include "shared/base/text/suggest.hpp"
#include "shared/base/text/unicode.hpp"
#include "tests/support/worlds.hpp"

namespace almanac::test {
namespace {

using namespace std::string_literals;

RC_GTEST_PROP(Text, AnyBytesBecomeSafeToPrint, (const std::string& bytes)) {
  const auto shown = text::printable(bytes);
  RC_ASSERT(text::is_utf8(shown));
  for (const char32_t character : text::decode(shown)) {
    RC_ASSERT(character >= 0x20U && (character < 0x7FU || character > 0x9FU));
  }
}

TEST(Text, ControlsAreSpeltOutAndScriptsAreKept) {
  EXPECT_EQ(text::printable("a\x1b[2J\n\xff\u009b"), "a\\x1b[2J\\x0a\\xff\\u009b");
  EXPECT_EQ(text::printable(text::encode(std::u32string(1, 0x202E))), "\\u202e");
  EXPECT_EQ(text::printable("Þórsmörk 村 قرية"), "Þórsmörk 村 قرية");
}

TEST(Text, ANameIsCountedInCharactersAndMustShow) {
  const auto clean = [](const std::string& name) { return text::clean_line("a name", name, 3); };
  EXPECT_EQ(must(clean(" 村村村 ")), "村村村");
  EXPECT_EQ(must(clean("e\u0301")), "\u00e9");
  EXPECT_EQ(reason_of(clean("four")), "over_limit");
  for (const auto& bad : {""s, "  "s, "\u200b"s, "a\0b"s, "a\tb"s, "\xc3"s}) {
    EXPECT_EQ(reason_of(clean(bad)), "bad_text") << text::printable(bad);
  }
}

// Normalising would put the accents in order, which takes seconds for this many.
TEST(Text, AFloodOfAccentsIsNeverNormalised) {
  std::string flood = "e";
  for (int i = 0; i < 15'000; ++i) flood += "\u0301\u0323";
  EXPECT_EQ(message_of(text::clean_line("a name", flood, 32)),
            "a name can be at most 32 characters long, and this one has 30001");
  EXPECT_EQ(text::fold(flood), flood);
  EXPECT_EQ(must(text::clean_line("a name", "\u03b1\u0313\u0300\u0345", 1)), "\u1f82");
}

TEST(Text, FoldingIgnoresCaseInAnyScript) {
  EXPECT_EQ(text::fold("ÅSGÅRD"), text::fold("a\u030asgård"));
  EXPECT_NE(text::fold("Asgard"), text::fold("Åsgård"));
}

TEST(Text, SuggestsTheClosestOrListsTheChoices) {
  EXPECT_EQ(text::suggest("strom", {"snow", "storm"}), "did you mean 'storm'?");
  EXPECT_EQ(text::suggest("north", {"south_field", "north_field"}), "did you mean 'north_field'?");
  EXPECT_EQ(text::suggest("xyzzy", {"snow", "storm"}), "choose from: snow, storm");
  std::vector<std::string> many(10'000);
  for (std::size_t i = 0; i < many.size(); ++i) many[i] = fmt::format("valley_{}_north", i);
  EXPECT_EQ(text::suggest("valley_8765_nroth", many), "did you mean 'valley_8765_north'?");
}

TEST(Text, AFileReadsTheSameHoweverItWasSaved) {
  for (const auto& saved : {"é\nb\n"s, "\xEF\xBB\xBFé\r\nb\r\n"s, "é\rb\r"s, "\xE9\r\nb\r\n\x1A"s,
                            "\xFF\xFE\xE9\0\n\0b\0\n\0"s, "\xFE\xFF\0\xE9\0\n\0b\0\n"s}) {
    EXPECT_EQ(must(text::to_plain_utf8(saved)), "é\nb\n") << text::printable(saved);
  }
  EXPECT_EQ(must(text::to_plain_utf8("a\0=\0'\0\xE9\0'\0"s)), "a='é'") << "UTF-16 with no mark";
  EXPECT_EQ(must(text::to_plain_utf8("")), "");
  EXPECT_EQ(must(text::to_plain_utf8("\x80\x80\x80\x93")), "€€€“");
}

TEST(Text, Utf16KeepsItsPairsAndIsRefusedIfOneIsBroken) {
  EXPECT_EQ(must(text::to_plain_utf8("\xFF\xFE\x3C\xD8\x27\xDF"s)), "🌧");
  EXPECT_THAT(message_of(text::to_plain_utf8("\xFF\xFE\n\0\x3C\xD8\n\0"s)),
              testing::StartsWith("line 2 is not UTF-16LE"));
  EXPECT_THAT(message_of(text::to_plain_utf8("\xFE\xFF\0\n\0"s)),
              testing::StartsWith("line 2 is not UTF-16BE"));
}

TEST(Text, AMixtureOfEncodingsIsRefusedWithItsLine) {
  EXPECT_THAT(message_of(text::to_plain_utf8("a\r\n# caf\xE9\r\nname = 'Åland'")),
              testing::StartsWith("line 2 is not UTF-8"));
  EXPECT_THAT(message_of(text::to_plain_utf8("name = 'Åland'\n\n# caf\xE9")),
              testing::StartsWith("line 3 is not UTF-8"));
}

RC_GTEST_PROP(Text, NoNameInAFileOfUtf8IsChanged, (const std::vector<std::uint16_t>& letters)) {
  std::u32string name;
  for (const auto letter : letters) name += static_cast<char32_t>(0xA0 + letter % 0xD000);
  const std::string file = "name = '" + text::encode(name) + "'\n";
  RC_ASSERT(must(text::to_plain_utf8(file)) == file);
}

}  // namespace
}  // namespace almanac::test
