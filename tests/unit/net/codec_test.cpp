#include "server/net/gateway/codec.hpp"

#include <gmock/gmock.h>
#include <google/protobuf/util/json_util.h>

#include <nlohmann/json.hpp>
#include <sstream>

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

// Both take the value for the field and read it alike, or both refuse it.
template <class Request>
void expect_as_protobuf(const std::string& field) {
  std::istringstream values(
      R"(0 -0.0 3 -3 3.0 3.5 1e2 1E-2 2147483647 2147483648 -2147483648 -2147483649 4294967296
         9007199254740993 9223372036854775807 9223372036854775808 100000000000000000000 1e300 1e999
         0.999999999999999999 0.99999999999999999999 -0.1234567890123456789012345 true false null
         "" "3" "+3" "-3" "03" "3.0" "3.5" "1e2" "99" "1e999" "9007199254740993" "NaN"
         "nan" "inf" "Infinity" "-Infinity" "true" "False" "yes" "1" "rain" "WEATHER_STATE_FOG"
         "EVENT_KIND_DAY" "\u00e9\ud83c\udf27\n" [3] ["3",4] ["a","b"] {"a":1} tru nul 3x - 03 3. [3,])"
      " \"\xff\"");
  for (std::string value; values >> value;) {
    const auto json = fmt::format(R"({{"{}": {} }})", field, value);
    Request ours;
    Request theirs;
    const bool is_taken = nlohmann::json::accept(json) &&
                          google::protobuf::util::JsonStringToMessage(json, &theirs).ok();
    EXPECT_EQ(decode(Body{Codec::kJson, json}, ours) ? ours.DebugString() : "refused",
              is_taken ? theirs.DebugString() : "refused")
        << json;
  }
}

TEST(Codec, JsonValuesAreReadAsProtobufReadsThem) {
  for (const auto* field : {"count", "zoneId", "state", "position"})
    expect_as_protobuf<v1::FindWeatherRequest>(field);
  for (const auto* field : {"after_sequence", "kinds"})
    expect_as_protobuf<v1::WatchEventsRequest>(field);
  for (const auto* field : {"x", "fields"}) expect_as_protobuf<v1::SampleSkyRequest>(field);
  expect_as_protobuf<v1::Position>("x");
  expect_as_protobuf<v1::SampleColumn>("values");
  expect_as_protobuf<v1::ListOverridesRequest>("include_finished");
  EXPECT_EQ(decoded<v1::BackupResponse>(Body{Codec::kJson, R"({"data": "YWI="})"}),
            R"(data: "ab")");
}

TEST(Codec, JsonMayHaveEmptyTablesAndRepeatsButNoGapsOrTails) {
  for (const auto& [json, read] : std::vector<std::pair<std::string, std::string>>{
           {"\xEF\xBB\xBF {\"x\": [1, 2], \"x\": [3]}\n", "^x: 3$"},
           {R"({"x": { }, "fields": [null], "grid": [ ], "at": null})", "^grid \\{ \\}$"},
           {R"({"x": [1, null, 3]})", "x must be a list, each a number, not 'null'"},
           {R"({"x": [[1, 2]]})", "each a number, not '.1, 2.'"},
           {R"({"x": [1]} {})", "not valid JSON"},
           {R"({"z": 1, "x": [1})", "not valid JSON"},
           {R"({"x": )" + std::string(100'000, '['), "nest at most 16"}})
    EXPECT_THAT(decoded<v1::SampleSkyRequest>(Body{Codec::kJson, json}),
                testing::ContainsRegex(read));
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
