#include "server/api/admin/console_sessions.hpp"

#include <gtest/gtest.h>

namespace almanac::api {
namespace {

using namespace std::chrono_literals;

constexpr ConsoleSessions::Time kNoon{12h};

TEST(ConsoleSessions, ACodeLastsFiveMinutesAndASessionTwelveHours) {
  ConsoleSessions sessions;
  EXPECT_FALSE(sessions.redeem(*sessions.create_code({"hash", "Ada"}, kNoon), kNoon + 5min));
  const auto start = kNoon + 5min - 1ms;
  const auto session = sessions.redeem(*sessions.create_code({"hash", "Ada"}, kNoon), start);
  ASSERT_TRUE(session);
  EXPECT_EQ(sessions.find(session->token, start + 12h - 1ms).value().author, "Ada");
  EXPECT_FALSE(sessions.find(session->token, start + 12h));
}

TEST(ConsoleSessions, AreLimitedUntilSomeExpire) {
  ConsoleSessions sessions;
  for (std::size_t i = 0; i < ConsoleSessions::kMostAtOnce; ++i)
    ASSERT_TRUE(sessions.create_code({}, kNoon));
  EXPECT_EQ(sessions.create_code({}, kNoon).error().reason, Reason::kOverLimit);
  EXPECT_TRUE(sessions.create_code({}, kNoon + 5min));
}

}  // namespace
}  // namespace almanac::api
