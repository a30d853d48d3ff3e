#include <gmock/gmock.h>

#include "client/gfx/text_runs.hpp"

namespace almanac::test {
namespace {

using gfx::split_into_runs;
using testing::ElementsAre;

TEST(TextRuns, KeepTogetherWhatAReaderSeesAsOne) {
  EXPECT_THAT(split_into_runs(U"ab\u6797\u0416"), ElementsAre(U"a", U"b", U"\u6797", U"\u0416"));
  EXPECT_THAT(split_into_runs(U"q\u0323!"), ElementsAre(U"q\u0323", U"!"));
  const std::u32string family = U"\U0001F468\u200D\U0001F469\u200D\U0001F467";
  EXPECT_THAT(split_into_runs(family + U"\U0001F1EB\U0001F1F7"),
              ElementsAre(family, U"\U0001F1EB\U0001F1F7"));
  EXPECT_THAT(split_into_runs(U"\u0928\u093F\u092F \u0926"),
              ElementsAre(U"\u0928\u093F\u092F", U" ", U"\u0926"));
}

TEST(TextRuns, KeepWordsThatReadLeftwardInOrder) {
  const std::u32string word = U"\u05E9\u05DC\u05D5\u05DD";
  EXPECT_THAT(split_into_runs(word + U" 12 " + word + U" a"),
              ElementsAre(word + U" 12 " + word, U" ", U"a"));
  std::u32string six = word;
  for (int i = 1; i < 6; ++i) six += U" " + word;
  EXPECT_THAT(split_into_runs(six + U" " + word), ElementsAre(six, U"\n", word));
  EXPECT_THAT(split_into_runs(std::u32string(33, word[0])),
              ElementsAre(std::u32string(32, word[0]), U"\n", word.substr(0, 1)));
}

}  // namespace
}  // namespace almanac::test
