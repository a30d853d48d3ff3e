// The sky at many points, through the real programs.
#include <fmt/ranges.h>
#include <gmock/gmock.h>
#include <grpcpp/client_context.h>
#include <grpcpp/create_channel.h>

#include <deque>
#include <span>

#include "almanac/v1/admin_service.grpc.pb.h"
#include "almanac/v1/world_service.grpc.pb.h"
#include "shared/sky/queries/fields.hpp"
#include "shared/wire/json/json.hpp"
#include "tests/support/http_client.hpp"
#include "tests/support/socket.hpp"

namespace almanac::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::MatchesRegex;

class Samples : public testing::Test {
 protected:
  HttpReply post(const std::string& url, const std::string& body, const Arguments& flags = {}) {
    const auto file = server.files.write("body", body);
    return curl(
        url,
        Arguments{"--data-binary", "@" + file, "-H", "content-type: application/json"} + flags);
  }
  HttpReply post_sample(const std::string& body, const Arguments& flags = {}) {
    return post(world_url(server.endpoints, "SampleSky"), body, flags);
  }

  // Crowded into a few cells, so that they are quick, but with every digit.
  static v1::SampleSkyRequest many_points(int count) {
    v1::SampleSkyRequest request;
    request.add_fields("temperature_c");
    for (int i = 0; i < count; ++i) {
      request.add_x(-1'000 - i / 997.0);
      request.add_y(-1'000 - i / 991.0);
    }
    return request;
  }

  // With gRPC's own defaults, such as its limit on a reply.
  static std::shared_ptr<grpc::Channel> plain_channel(const std::string& address) {
    grpc::ChannelArguments arguments;
    arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
    return grpc::CreateCustomChannel(address, grpc::InsecureChannelCredentials(), arguments);
  }

  TestServer server{"", http_flags + words("--preset fronts")};
};

TEST_F(Samples, AreTheWholeSkysFiguresOverGrpcAndHttp) {
  server.ctl_text("time set winter:9");
  server.ctl_text("weather send fog --pos 100,480 --radius 60 --for 9h");
  const std::string request =
      R"({"fields": ["kind", "temperature_c", "wind_from_deg", "snow_depth_cm"],
          "x": [100, 640.25, -3000, 1e3], "y": [480, 12.5, -90, 700], "at": {"text": "+1h"}})";
  const auto reply = call<v1::SampleSkyResponse>(server.world(), request);
  EXPECT_EQ(reply.columns(3).field(), "snow_depth_cm");
  for (int i = 0; const auto* position : {"100,480", "640.25,12.5", "-3000,-90", "1000,700"}) {
    const v1::Sky sky = server.sky(fmt::format("--at +1h --pos={}", position));
    EXPECT_EQ(reply.time().DebugString(), sky.time().DebugString());
    EXPECT_EQ(reply.kind_ids(static_cast<int>(reply.columns(0).values(i))), sky.kind_id());
    EXPECT_EQ(reply.columns(1).values(i), static_cast<float>(sky.temperature_c()));
    EXPECT_EQ(reply.columns(2).values(i), static_cast<float>(sky.wind().direction_deg()));
    EXPECT_EQ(reply.columns(3).values(i++), static_cast<float>(sky.snow_depth_cm()));
  }
  EXPECT_EQ(from_json<v1::SampleSkyResponse>(post_sample(request).body).SerializeAsString(),
            reply.SerializeAsString());
  EXPECT_THAT(
      curl(world_url(server.endpoints, "SampleSky?fields=kind&x=100&y=480&x=99&y=480")).body,
      HasSubstr(R"({"field":"kind","values":[5,5]})"));
}

TEST_F(Samples, AGridIsTheMiddlesOfItsBoxesRowByRow) {
  const auto sample = [&](const std::string& where) {
    return call<v1::SampleSkyResponse>(server.world(), R"({"fields": ["heat"], )" + where + "}");
  };
  const auto grid = sample(R"("grid": {"columns": 2, "rows": 2})");
  EXPECT_EQ(grid.grid().ShortDebugString(), "area { width: 1280 height: 960 } columns: 2 rows: 2");
  EXPECT_EQ(
      grid.columns(0).DebugString(),
      sample(R"("x": [320, 960, 320, 960], "y": [240, 240, 720, 720])").columns(0).DebugString());
  EXPECT_EQ(sample(R"("grid": {"area": {"width": 80, "height": 40}, "columns": 4})").grid().rows(),
            2);
}

TEST_F(Samples, ABadRequestIsToldWhatIsWrong) {
  const auto kind_at = [](const std::string& rest) {
    return R"({"fields": ["kind"], )" + rest + "}";
  };
  const auto all_fields =
      fmt::format(R"({{"fields": ["{}"], "grid": {{"columns": 256, "rows": 256}}}})",
                  fmt::join(sky::kNames<sky::Field>, R"(",")"));
  for (const auto& [request, reason, cause] : std::vector<std::array<std::string, 3>>{
           {R"({"fields": ["temprature_c"], "x": [1], "y": [1]})", "unknown_name",
            "did you mean 'temperature_c'"},
           {R"({"x": [1], "y": [1]})", "bad_argument", "at least one field"},
           {R"({"fields": ["kind", "heat", "kind"], "grid": {}})", "bad_argument",
            "kind is given twice"},
           {kind_at(R"("x": [1, 2], "y": [1])"), "bad_argument", "not 2 and 1"},
           {kind_at(R"("y": [1])"), "bad_argument", "not 0 and 1"},
           {kind_at(R"("x": [1, "NaN"], "y": [1, 2])"), "bad_argument", "index 1 is nan, 2"},
           {kind_at(R"("x": [1], "y": ["-Infinity"])"), "bad_argument", "finite"},
           {kind_at(R"("x": [1], "y": [1], "grid": {})"), "bad_argument", "not both"},
           {kind_at(R"("x": [])"), "bad_argument", "or a grid"},
           {kind_at(R"("grid": {"columns": -1})"), "bad_argument", "not negative"},
           {kind_at(R"("grid": {"area": {"width": "NaN", "height": 9}})"), "bad_argument", "area"},
           {kind_at(R"("grid": {"columns": 257, "rows": 256})"), "over_limit", "65536 points"},
           {kind_at(R"("grid": {"columns": 2000000000})"), "over_limit", "65536 points"},
           {wire::to_json(many_points(65'537)), "over_limit", "65536 points, not 65537"},
           {R"({"fields": ["cloud_cover"], "grid": {}, "at": {"text": "+71h"}})", "beyond_horizon",
            "cloud_cover foretells rain"},
           {R"({"fields": ["wind_mps"], "grid": {}, "at": {"text": "+71h41m"}})", "beyond_horizon",
            "wind_mps foretells the end of short weather"},
           {all_fields, "over_limit", "at most 1000000 values"},
           {kind_at(R"("grid": {}, "at": {"text": "+73h"})"), "beyond_horizon", "3d ahead"}}) {
    v1::SampleSkyResponse reply;
    const auto failure = server.world().call(from_json<v1::SampleSkyRequest>(request), reply);
    ASSERT_TRUE(failure) << cause;
    EXPECT_EQ(failure->reason, reason);
    EXPECT_THAT(failure->message, HasSubstr(cause));
    const auto posted = post_sample(request);
    EXPECT_EQ(posted.outcome(), "400 " + reason);
    EXPECT_THAT(posted.body, HasSubstr(cause));
  }
}

TEST_F(Samples, OnlyTheyMayHaveALargeRequest) {
  const auto request = many_points(65'536);
  v1::SampleSkyResponse reply;
  ASSERT_FALSE(server.world().call(request, reply));
  EXPECT_EQ(reply.columns(0).values_size(), 65'536);
  const auto json = wire::to_json(request);
  const auto gzip = [](const std::string& bytes) { return run({"gzip", "-1"}, bytes).out; };
  const Arguments is_gzip{"-H", "content-encoding: gzip"};
  const Arguments in_chunks{"-H", "transfer-encoding: chunked"};
  for (const auto& posted :
       {post_sample(json), post_sample(json, in_chunks), post_sample(gzip(json), is_gzip)})
    EXPECT_TRUE(posted.body == wire::to_json(reply) + "\n") << posted.outcome();
  EXPECT_EQ(post(admin_url(server.endpoints, "InspectSamples"), json, admin_token(server)).status,
            200);

  const std::string too_long((4 << 20) + 1, ' ');
  for (const auto& posted : {post_sample(too_long), post_sample(too_long, in_chunks),
                             post_sample(gzip(too_long), is_gzip)}) {
    EXPECT_EQ(posted.outcome(), "413 over_limit");
    EXPECT_THAT(posted.body, HasSubstr("4194304 bytes"));
  }
  const auto long_zone = fmt::format(R"({{"zone_id": "{}"}})", std::string(70'000, 'z'));
  EXPECT_EQ(post(world_url(server.endpoints, "GetSky"), long_zone).outcome(), "413 over_limit");
  EXPECT_EQ(outcome_of<v1::InspectSkyRequest>(server.admin(), long_zone),
            "INVALID_ARGUMENT over_limit");
  EXPECT_EQ(server.watch(long_zone).end().reason, "over_limit");
  PlayStream player(server.endpoints.listen);
  player.join(std::string(70'000, 'z'));
  EXPECT_THAT(player.end().message, HasSubstr("at most 65536 bytes"));
}

TEST_F(Samples, TheLargestReplyFitsADefaultGrpcClient) {
  auto request = many_points(62'500);
  request.clear_fields();
  for (const auto field : std::span(sky::kNames<sky::Field>).first(16))
    request.add_fields(std::string(field));
  grpc::ClientContext context;
  v1::SampleSkyResponse reply;
  const auto status = v1::WorldService::NewStub(plain_channel(server.endpoints.listen))
                          ->SampleSky(&context, request, &reply);
  EXPECT_EQ(status.error_message(), "");
  EXPECT_GT(reply.ByteSizeLong(), 4'000'000U);
}

TEST_F(Samples, GrpcInflatesARequestOnlyUpToItsLimit) {
  const auto send_compressed = [&](const v1::SampleSkyRequest& request) {
    grpc::ClientContext context;
    context.set_compression_algorithm(GRPC_COMPRESS_GZIP);
    v1::SampleSkyResponse reply;
    return v1::WorldService::NewStub(plain_channel(server.endpoints.listen))
        ->SampleSky(&context, request, &reply)
        .error_message();
  };
  auto request = many_points(0);
  request.mutable_x()->Resize(10'000, 1);
  request.mutable_y()->Resize(10'000, 1);
  EXPECT_EQ(send_compressed(request), "");
  request.mutable_x()->Resize(1'000'000, 1);
  EXPECT_THAT(send_compressed(request), HasSubstr("4194304 bytes, once inflated"));

  grpc::ClientContext context;
  context.set_compression_algorithm(GRPC_COMPRESS_GZIP);
  v1::GetStatusResponse status;
  EXPECT_EQ(v1::AdminService::NewStub(plain_channel(server.endpoints.admin))
                ->GetStatus(&context, {}, &status)
                .error_code(),
            grpc::StatusCode::UNIMPLEMENTED);
}

TEST_F(Samples, OneAddressCanHoldOnlyItsShareOfTheMemoryForLargeRequests) {
  const TestServer proxied("", http_flags + words("--trusted-proxy 127.0.0.1"));
  std::deque<Socket> held;
  const auto announce = [&](const std::string& client) {
    held.emplace_back(proxied.endpoints.http)
        .send(fmt::format("POST /almanac.v1.WorldService/SampleSky HTTP/1.1\r\nX-Forwarded-For: {}"
                          "\r\nContent-Length: 4000000\r\nExpect: 100-continue\r\n\r\n",
                          client));
    return held.back().read_through("\r\n\r\n").substr(9, 3);
  };
  for (int i = 0; i < 4; ++i) EXPECT_EQ(announce("192.0.2.1"), "100");
  EXPECT_EQ(announce("192.0.2.1"), "429");
  EXPECT_EQ(announce("192.0.2.2"), "100");
  held.clear();
  EXPECT_TRUE(eventually([&] { return announce("192.0.2.1") == "100"; }));
}

TEST_F(Samples, OpenApiDescribesTheCallAndNamesEveryField) {
  const auto description = curl("http://" + server.endpoints.http + "/openapi.json").body;
  EXPECT_THAT(description, HasSubstr("/almanac.v1.WorldService/SampleSky"));
  const auto start = description.find("Each at most once, from:");
  const auto fields = description.substr(start, description.find('"', start) - start);
  for (const auto field : sky::kNames<sky::Field>)
    EXPECT_THAT(fields, testing::ContainsRegex(fmt::format(" {}[,. ]", field)));
}

TEST_F(Samples, AlmanacctlPrintsThemForAnyMomentFromFlagsFilesAndInput) {
  server.ctl_text("weather force all fog --at +100d --for 1d");
  const std::string command = "sample kind,temperature_c --at +100d3h ";
  const auto csv = server.ctl_text(command + "--csv --pos 640,480 --pos -12.5,90");
  EXPECT_EQ(
      csv,
      fmt::format("x,y,kind,temperature_c\n640,480,fog,{}\n-12.5,90,fog,{}\n",
                  static_cast<float>(server.sky("--at +100d3h --pos 640,480").temperature_c()),
                  static_cast<float>(server.sky("--at +100d3h --pos=-12.5,90").temperature_c())));
  const auto file = server.files.write(
      "herd.csv", "\xEF\xBB\xBFHerd\r\nname;Y;X\r\nA;480;640\r\n;;\r\nB;90;-12,5\r\n");
  EXPECT_EQ(server.ctl_text(command + "--csv --points " + file), csv);
  for (const auto& input : {std::string("640,480\n-12.5,90"), csv})
    EXPECT_EQ(run(server.ctl_command(words(command + "--csv --points -")), input).out, csv);
  EXPECT_THAT(
      server.ctl_text(command + "--grid 2,1 --area 0,0,8,8"),
      MatchesRegex("[^\n]+\nx  y  kind  temperature_c\n2  4  fog   [-.0-9]+\n6  4  fog .*"));

  const auto heat_at = [&](const std::string& place) {
    return static_cast<float>(server.sky("--at 9d --pos " + place).heat());
  };
  const auto aloft = server.ctl_command(words("sample heat --at 9d --csv --points -"));
  const auto rows = fmt::format(
      "x,y,altitude_m,biome_id,heat\n1,2,1500.5,desert,{}\n3,4,,forest,{}\n5,6,-20,,{}\n",
      heat_at("1,2,1500.5 --biome desert"), heat_at("3,4 --biome forest"), heat_at("5,6,-20"));
  EXPECT_EQ(run(aloft, "Biome ID;x;y;Altitude (m)\ndesert;1;2;1500,5\nforest;3;4\n;5;6;-20").out,
            rows);
  EXPECT_EQ(run(aloft, rows).out, rows);

  for (const auto& [input, cause] : std::vector<std::pair<std::string, std::string>>{
           {"x,y,altitude_m\n1,2,high\n", "line 2: altitude_m is 'high'"},
           {"x,y,biome_id\n1,2,forst\n", "did you mean 'forest'"},
           {"x,y\n1,2\n3,\n", "standard input: line 3: y is empty"},
           {"x,y\n1,nan\n", "line 2: y is 'nan'"},
           {"1,5,2,5\n", "4 cells for 2 columns"},
           {"x,y\n\"1,200\",5\n", "may be for thousands"},
           {"x;y\n1.200;300\n450;3\n", "may be for thousands"},
           {"name,x,y\nTotal,3,4\n", "it has no points"},
           {"x;y\n1,5;1.200\n", "may be for thousands"},
           {"east,south\n1,2\n", "name two x and y"},
           {"x,y\n", "no points"}})
    EXPECT_THAT(run(server.ctl_command(words("sample kind --points -")), input).err,
                HasSubstr(cause));
  EXPECT_EQ(server.try_ctl(words("sample kind")).status, 2);
  EXPECT_EQ(server.try_ctl(words("sample kind --pos 1,1 --grid 2,2")).status, 2);
}

TEST_F(Samples, AlmanacctlSplitsManyPointsIntoCallsForOneMoment) {
  server.ctl_text("time scale 1000");
  server.ctl_text("time resume");
  const auto all =
      server.ctl<v1::InspectSamplesResponse>("sample heat --grid 300,256 --area 0,0,75,64");
  ASSERT_EQ(all.columns(0).values_size(), 76'800);
  EXPECT_EQ(all.grid().columns(), 300);
  const auto ends = server.ctl<v1::InspectSamplesResponse>(fmt::format(
      "sample heat --pos 0.125,0.125 --pos 74.875,63.875 --at {}ms", all.time().game_ms()));
  EXPECT_THAT(ends.columns(0).values(),
              ElementsAre(all.columns(0).values(0), all.columns(0).values(76'799)));
}

TEST(SamplesWithASmallCache, AreTheSame) {
  const std::string request =
      R"({"fields": ["kind", "temperature_c", "cloud_cover"], "grid": {"columns": 200, "rows": 150}})";
  const TestServer usual("", words("--preset fronts"));
  const TestServer small("", words("--preset fronts --cache-mb 1"));
  const auto wanted = call<v1::SampleSkyResponse>(usual.world(), request).SerializeAsString();
  for (int again = 0; again < 2; ++again)
    EXPECT_TRUE(call<v1::SampleSkyResponse>(small.world(), request).SerializeAsString() == wanted);
  EXPECT_THAT(run({program("almanac-server"), "--cache-mb", "0"}).err, HasSubstr("--cache-mb"));
}

}  // namespace
}  // namespace almanac::test
