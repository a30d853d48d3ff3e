#include "server/net/gateway/codec.hpp"

#include <gmock/gmock.h>

#include "tests/support/test_server.hpp"

namespace almanac::net::gateway {
namespace {

using testing::HasSubstr;

template <class Request>
std::string decoded(const Input& input) {
  Request request;
  const auto outcome = decode(input, request);
  return outcome ? request.ShortDebugString() : outcome.error().message;
}

TEST(Codec, AQueryHasNestedRepeatedAndTypedFields) {
  EXPECT_EQ(decoded<v1::GetForecastRequest>(http::Fields{{"position.x", "-1.5"},
                                                         {"position.y", "4e2"},
                                                         {"from.gameMs", "9007199254740993"},
                                                         {"sampleCount", "3"}}),
            "position { x: -1.5 y: 400 } from { game_ms: 9007199254740993 } sample_count: 3");
  EXPECT_EQ(decoded<v1::WatchEventsRequest>(
                http::Fields{{"kinds", "EVENT_KIND_DAY"}, {"kinds", "4"}, {"after_sequence", "0"}}),
            "after_sequence: 0 kinds: EVENT_KIND_DAY kinds: EVENT_KIND_MOON");
  EXPECT_EQ(decoded<v1::ListOverridesRequest>(http::Fields{{"include_finished", "true"}}),
            "include_finished: true");
}

TEST(Codec, AMistakeIsNamedWithWhatWouldBeRight) {
  for (const auto& [input, cause] : std::vector<std::pair<Input, std::string>>{
           {http::Fields{{"position.z", "1"}}, "'position.z'; did you mean 'position."},
           {http::Fields{{"within", "2h"}}, "within.game_ms and within.text"},
           {http::Fields{{"count", "1"}, {"count", "2"}}, "count is given twice"},
           {http::Fields{{"count", "many"}}, "count must be a whole number"},
           {http::Fields{{"count", "3000000000"}}, "up to 2,147,483,647 in size"},
           {http::Fields{{"count.x", "1"}}, "count has no fields"},
           {http::Fields{{"zone_id", "\xff"}}, "not valid UTF-8"},
           {http::Fields{{"zone_id", "a"}, {"position.x", "1"}}, "position or zone_id, not both"},
           {http::Fields{{"state", "WEATHER_STATE_STROM"}}, "did you mean 'WEATHER_STATE_STORM'"},
           {http::Fields{{"\x1b[2J", ""}}, "'\\x1b[2J'"},
           {Body{Codec::kJson, R"({"within": "2h"})"}, "within.game_ms and within.text"},
           {Body{Codec::kJson, "[1]"}, "a JSON object"},
           {Body{Codec::kJson, "{\n\"count\": 1,}"}, "line 2"},
           {Body{Codec::kProto, "\n\x05no"}, "not a valid almanac.v1.FindWeatherRequest"}})
    EXPECT_THAT(decoded<v1::FindWeatherRequest>(input), HasSubstr(cause));
}

TEST(Codec, ABodyIsExactlyOneEnvelope) {
  const auto one = in_envelope(Envelope::kMessage, "{}");
  EXPECT_EQ(one, std::string("\0\0\0\0\2{}", 7));
  EXPECT_EQ(from_envelope(one).value(), "{}");
  for (const auto& body :
       {std::string("{}"), one + one, one.substr(0, 6), in_envelope(Envelope::kEnd, "{}")})
    EXPECT_FALSE(from_envelope(body));
}

}  // namespace
}  // namespace almanac::net::gateway
