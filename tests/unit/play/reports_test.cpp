// When players' updates are built, apart from what they say.
#include <gtest/gtest.h>

#include "tests/support/test_game.hpp"

namespace almanac::test {
namespace {

TEST(Reports, CostlyOnesComeInSlicesThatMissNobody) {
  TestGame test;
  std::chrono::nanoseconds cpu_time{0};
  test.game.emplace(test.world.game(), [&] { return cpu_time += std::chrono::milliseconds(1); });
  std::vector<TestConnection*> players(10);
  for (int number = 0; auto& player : players) player = &test.join(fmt::format("P{}", ++number));
  const auto serve = [&] { test.game->serve_promptly({}, test.world.view().pace(), test.now); };
  while (test.game->has_prompt_work()) serve();
  for (TestConnection* player : players) player->updates = 0;
  const auto served = [&] { return std::ranges::count(players, 1, &TestConnection::updates); };

  test.world.set(test.world.now() + kHour);
  test.tick();
  EXPECT_EQ(served(), 3);
  serve();
  EXPECT_EQ(served(), 6);
  while (test.game->has_prompt_work()) serve();
  EXPECT_EQ(served(), 10);
}

TEST(Reports, ANewcomersFirstWaitsForItsCommitButNotForATick) {
  TestGame test;
  const auto newcomer = std::make_shared<TestConnection>();
  const auto serve = [&] { test.game->serve_promptly({}, test.world.view().pace(), test.now); };
  test.game->join(newcomer, {"Ada", "token"}, {}, test.now);
  serve();
  EXPECT_EQ(newcomer->updates, 0);
  test.game->take_waiter()(std::nullopt);
  ASSERT_TRUE(test.game->has_prompt_work());
  serve();
  EXPECT_EQ(newcomer->around.terms.name, "Ada");
}

}  // namespace
}  // namespace almanac::test
