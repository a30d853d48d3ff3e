// The API over HTTP, through the real curl.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "almanac/v1/play_service.pb.h"
#include "shared/wire/json/json.hpp"
#include "tests/support/http_client.hpp"
#include "tests/support/socket.hpp"
#include "tests/support/test_relay.hpp"

namespace almanac::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

Arguments posting(const std::string& json) { return {"--json", json}; }

// The messages of an event stream that curl is writing out, once there are `count` of them.
std::vector<std::string> sent_events(const Process& reader, std::size_t count) {
  std::vector<std::string> found;
  eventually([&] {
    found.clear();
    const auto out = reader.out();
    for (std::size_t start = 0, end = 0; (end = out.find("\n\n", start)) != std::string::npos;
         start = end + 2) {
      const auto data = out.find("data: ", start) + 6;
      found.push_back(out.substr(data, end - data));
    }
    return found.size() >= count;
  });
  return found;
}

Arguments curl_stream(const std::string& url, const Arguments& flags = {}) {
  return words("curl -q -sSN --noproxy *") + flags + Arguments{url};
}

v1::Sky sky_in(const std::string& json) { return from_json<v1::WatchSkyResponse>(json).sky(); }

TEST(Http, IsOffUnlessAskedFor) {
  const TestServer server;
  EXPECT_EQ(server.endpoints.http + server.endpoints.admin_http, "");
  EXPECT_THAT(server.try_ctl({"console"}).err, HasSubstr("--admin-http-listen"));
  for (const std::string flag : {"--http-listen", "--admin-http-listen"})
    EXPECT_THAT(run({program("almanac-server"), "--ephemeral", flag, "0.0.0.0:0"}).err,
                HasSubstr("add --tls"));
}

TEST(Http, GivesTheSkyThatGrpcGivesInEveryForm) {
  const TestServer server("", http_flags);
  const auto wanted =
      wire::to_json(call<v1::GetSkyResponse>(server.world(), R"({"zone_id": "mirefen"})").sky());
  const auto url = world_url(server.endpoints, "GetSky");
  for (const HttpReply& reply :
       {curl(url + "?zone_id=mirefen"), curl(url + "?zoneId=%4Direfen"),
        curl(url + "?zone_id=mirefen", {"--http1.0"}),
        curl(url, posting(R"({"zoneId": "mirefen"})")),
        curl(url, posting("\xef\xbb\xbf{\r\n \"zone_id\": \"mirefen\"\r\n}\r\n")),
        curl(url,
             posting(R"({"zone_id": "mirefen"})") +
                 Arguments{"-H", "Expect: 100-continue", "-H", "Transfer-Encoding: chunked"})}) {
    EXPECT_EQ(reply.headers.at("content-type"), "application/json");
    EXPECT_THAT(reply.body, HasSubstr(R"({"sky":)" + wanted));
  }
  v1::GetSkyResponse binary;
  ASSERT_TRUE(binary.ParseFromString(
      curl(url, {"-H", "content-type: application/proto", "--data-binary", "\n\x07mirefen"}).body));
  EXPECT_EQ(wire::to_json(binary.sky()), wanted);
}

TEST(Http, PrintsWhatAlmanacctlPrints) {
  const TestServer server("", http_flags);
  EXPECT_EQ(curl(admin_url(server.endpoints, "ForceWeather"),
                 admin_token(server) + posting(R"({"zone_id": "all", "state": "WEATHER_STATE_STORM",
                                                   "length": {"text": "2h"}})"))
                .status,
            200);
  EXPECT_EQ(server.sky().kind_id(), "storm");
  EXPECT_EQ(curl(admin_url(server.endpoints, "InspectSky?zone_id=mirefen&at.text=%2B1h"),
                 admin_token(server))
                .body,
            server.ctl_text("--json sky --zone mirefen --at +1h"));
}

TEST(Http, RoutesAndDescribesEveryCallOnItsOwnPortOnly) {
  const TestServer server("", http_flags);
  const auto players = wire::Json::parse(curl(server.endpoints.http + "/openapi.json").body);
  const auto admin = wire::Json::parse(curl(server.endpoints.admin_http + "/openapi.json").body);
  const auto paths_of = [](const google::protobuf::Descriptor* request) {
    const auto& service = *request->file()->service(0);
    std::vector<std::string> paths(service.method_count());
    for (int i = 0; i < service.method_count(); ++i)
      paths[i] = fmt::format("/{}/{}", service.full_name(), service.method(i)->name());
    return paths;
  };
  for (const auto* request : {v1::GetSkyRequest::descriptor(), v1::PlayRequest::descriptor()}) {
    for (const auto& path : paths_of(request)) EXPECT_TRUE(players["paths"].contains(path)) << path;
  }
  for (const auto& path : paths_of(v1::GetStatusRequest::descriptor())) {
    EXPECT_TRUE(admin["paths"].contains(path)) << path;
    const auto call = admin_token(server) + posting("{}");
    EXPECT_EQ(curl(server.endpoints.http + path, call).outcome(), "404 unknown_name") << path;
    if (path.ends_with("WatchTimeline")) continue;  // it answers any origin
    EXPECT_EQ(curl(server.endpoints.admin_http + path,
                   call + Arguments{"-H", "Origin: http://elsewhere.test"})
                  .outcome(),
              "403 not_yours");
    if (path.ends_with("Backup")) continue;
    EXPECT_EQ(curl(server.endpoints.admin_http + path, posting("{}")).status, 401) << path;
  }
  EXPECT_EQ(players["paths"]["/almanac.v1.WorldService/GetSky"]["get"]["description"],
            "The sky at one place, now.");
  for (const auto& document : {players, admin}) {
    const auto flat = document.flatten();
    for (const auto& [key, value] : flat.items()) {
      if (key.ends_with("/$ref"))
        EXPECT_TRUE(
            document.contains(wire::Json::json_pointer(value.get<std::string>().substr(1))));
    }
  }
}

TEST(Http, ChangesNothingOnAGetAndTakesNoAdminTokenFromAQuery) {
  const TestServer server("", http_flags);
  const auto paths =
      wire::Json::parse(curl(server.endpoints.admin_http + "/openapi.json").body)["paths"];
  const auto before = server.ctl_text("audit");
  for (const auto& [path, methods] : paths.items()) {
    if (path.ends_with("WatchTimeline")) continue;  // it never ends
    EXPECT_EQ(curl(server.endpoints.admin_http + path, admin_token(server)).status == 405,
              !methods.contains("get"))
        << path;
  }
  EXPECT_EQ(server.ctl_text("audit"), before);
  EXPECT_TRUE(server.status().paused());

  const auto token = must(rpc::read_token(server.files.path("data/admin.token")));
  for (const auto* name : {"token", "join_secret", "authorization"}) {
    for (const auto* method : {"GetStatus", "WatchTimeline"})
      EXPECT_EQ(
          curl(admin_url(server.endpoints, fmt::format("{}?{}={}", method, name, token))).status,
          401);
  }
  EXPECT_EQ(curl(server.endpoints.admin_http + "/almanac.v1.WorldService/GetWorld").status, 401);
  const auto own =
      curl(admin_url(server.endpoints, "GetStatus"),
           bearer(token) + Arguments{"-H", "Origin: http://" + server.endpoints.admin_http});
  EXPECT_EQ(own.status, 200);
  EXPECT_FALSE(own.headers.contains("access-control-allow-origin"));
  EXPECT_EQ(curl(admin_url(server.endpoints, "GetStatus"),
                 bearer(token) + Arguments{"-H", "Origin: null"})
                .status,
            403);
}

TEST(Http, RefusesWithConnectsStatusAndCountsIt) {
  const TestServer server("", http_flags + words("--metrics-listen 127.0.0.1:0"));
  for (const auto* method : {"GetSky", "WatchSky"}) {
    const auto reply = curl(world_url(server.endpoints, fmt::format("{}?zone_id=mirefan", method)));
    EXPECT_EQ(reply.outcome(), "404 unknown_zone");
    EXPECT_EQ(reply.headers.at("access-control-allow-origin"), "*");
    const auto body = wire::Json::parse(reply.body);
    EXPECT_EQ(body["code"], "not_found");
    EXPECT_THAT(body["message"].get<std::string>(), HasSubstr("did you mean 'mirefen'"));
  }
  EXPECT_EQ(metric(server.endpoints.metrics, R"(almanac_refusals_total{reason="unknown_zone"})"),
            2);
  EXPECT_EQ(curl(world_url(server.endpoints, "GetForecast?from.text=%2B300d")).outcome(),
            "400 beyond_horizon");
  EXPECT_EQ(curl(world_url(server.endpoints, "GetSky"), {"-d", "{}"}).status, 415);
  EXPECT_EQ(curl(world_url(server.endpoints, "GetSky"), {"-X", "DELETE"}).status, 405);
  EXPECT_EQ(curl(world_url(server.endpoints, "FollowSky")).status, 426);
  EXPECT_THAT(curl(world_url(server.endpoints, "GetSky"), {"-X", "OPTIONS"})
                  .headers.at("access-control-allow-headers"),
              HasSubstr("Authorization"));
}

TEST(Http, StreamsTheSkyAndEndsWithTheReason) {
  TestServer server("", http_flags + words("--metrics-listen 127.0.0.1:0"));
  const auto url = world_url(server.endpoints, "WatchSky?zone_id=mirefen");
  std::array readers{Process(curl_stream(url)), Process(curl_stream(url, {"--http1.0"}))};
  for (const Process& reader : readers)
    ASSERT_EQ(sky_in(sent_events(reader, 1).at(0)).zone_id(), "mirefen");
  EXPECT_EQ(server.status().watchers(), 2);
  EXPECT_EQ(metric(server.endpoints.metrics, "almanac_watchers"), 2);
  server.ctl_text("weather force mirefen storm");
  for (const Process& reader : readers) EXPECT_TRUE(sky_in(sent_events(reader, 2).at(1)).forced());
  EXPECT_EQ(server.stop(), 0);
  for (Process& reader : readers) {
    EXPECT_EQ(reader.wait(), 0) << reader.err();
    EXPECT_EQ(wire::Json::parse(sent_events(reader, 3).back())["error"]["reason"], "shutting_down");
  }
}

TEST(Http, ResumesEventsFromTheLastIdAndMissesNone) {
  const TestServer server("", http_flags);
  server.ctl_text("time advance 120d");
  const auto last = server.status().event_cursor();
  ASSERT_GT(last, 2'000);
  const Process reader(curl_stream(world_url(server.endpoints, "WatchEvents?after_sequence=0"),
                                   {"-H", "Last-Event-ID: 5"}));
  ASSERT_TRUE(eventually([&] {
    return reader.out().find(fmt::format("id: {}\n", last)) != std::string::npos &&
           reader.out().ends_with("\n\n");
  }));
  std::int64_t seen = 5;
  for (const auto& json : sent_events(reader, 1)) {
    const auto batch = from_json<v1::WatchEventsResponse>(json);
    for (const auto& event : batch.events()) ASSERT_EQ(event.sequence(), ++seen);
  }
  EXPECT_EQ(seen, last);
  EXPECT_EQ(curl(world_url(server.endpoints, "WatchEvents"), {"-H", "Last-Event-ID: x"}).outcome(),
            "400 bad_argument");
}

TEST(Http, FollowsTlsAndInvitationsAndLogsNoSecret) {
  const TestServer server("", http_flags + Arguments{"--tls"});
  const Arguments trust{"--cacert", server.files.path("data/tls.crt")};
  const auto invited = server.ctl<v1::InviteResponse>("invite --name Ada");
  const auto& secret = invited.join_secret();
  EXPECT_EQ(invited.sky_page(),
            fmt::format("https://{}/#join_secret={}", server.endpoints.http, secret));
  const auto url = world_url(server.endpoints, "GetWorld");
  EXPECT_EQ(curl(url, trust).outcome(), "401 unauthenticated");
  EXPECT_EQ(curl(url + "?join_secret=guess", trust).status, 401);
  EXPECT_EQ(curl(url, trust + bearer(secret)).status, 200);
  EXPECT_EQ(curl(url + "?join_secret=" + secret, trust + words("--tls-max 1.2")).status, 200);
  EXPECT_THAT(curl(url + "?join_secret=" + secret + "&x=%zz", trust).body,
              AllOf(HasSubstr("percent-encode"), Not(HasSubstr(secret))));
  EXPECT_EQ(curl(admin_url(server.endpoints, "GetStatus"), trust + admin_token(server)).status,
            200);
  EXPECT_THAT(curl("http://" + server.endpoints.http + "/").body, HasSubstr("https://"));

  Process reader(curl_stream(world_url(server.endpoints, "WatchSky?join_secret=" + secret), trust));
  ASSERT_EQ(sent_events(reader, 1).size(), 1);
  EXPECT_THAT(server.ctl_text("invite revoke Ada"), HasSubstr("Streams closed: 1"));
  EXPECT_EQ(reader.wait(), 0) << reader.err();
  EXPECT_THAT(reader.out(), HasSubstr("revoked your invitation"));
  EXPECT_THAT(server.process->err(), Not(HasSubstr(secret)));
}

TEST(Http, AConsoleLinkSignsInOnceWithTheRightsOfItsToken) {
  const TestServer server("", http_flags);
  const auto post = [&](const std::string& method, const std::string& token,
                        const std::string& json = "{}") {
    return curl(admin_url(server.endpoints, method), bearer(token) + posting(json));
  };
  const auto sign_in = [&](const std::string& code) {
    return from_json<v1::SignInResponse>(post("SignIn", code).body).token();
  };
  const auto link = server.ctl<v1::CreateConsoleLinkResponse>("console");
  EXPECT_EQ(link.link(),
            fmt::format("http://{}/#code={}", server.endpoints.admin_http, link.code()));
  EXPECT_EQ(post("GetStatus", link.code()).status, 401);
  const auto session = sign_in(link.code());
  EXPECT_THAT(post("SignIn", link.code()).body, HasSubstr("has been used"));
  EXPECT_EQ(post("SignIn", session).status, 401);
  EXPECT_EQ(post("ResumeClock", session).status, 200);
  EXPECT_EQ(post("CreateToken", session, R"({"name": "more"})").status, 403);
  EXPECT_EQ(post("CreateConsoleLink", session).status, 403);
  EXPECT_EQ(post("SignOut", session).status, 200);
  EXPECT_EQ(post("GetStatus", session).status, 401);

  const auto named = server.ctl<v1::CreateTokenResponse>("token create ada").token();
  const auto hers = sign_in(
      from_json<v1::CreateConsoleLinkResponse>(post("CreateConsoleLink", named).body).code());
  EXPECT_EQ(post("PauseClock", hers).status, 200);
  EXPECT_EQ(server.ctl<v1::ListAuditResponse>("audit").entries(0).author(), "ada (token ada)");
  server.ctl_text("token revoke ada");
  server.ctl_text("token create ada");
  EXPECT_EQ(post("GetStatus", hers).status, 401);
}

TEST(Http, EachPortServesItsOwnPageUnderAStrictPolicy) {
  const TestServer server("", http_flags);
  const auto sky = curl(server.endpoints.http + "/");
  EXPECT_THAT(sky.headers.at("content-security-policy"), HasSubstr("default-src 'none'"));
  EXPECT_THAT(curl(server.endpoints.admin_http + "/").headers.at("content-security-policy"),
              HasSubstr("frame-ancestors 'none'"));
  EXPECT_EQ(
      curl(server.endpoints.http + "/", {"-H", "If-None-Match: " + sky.headers.at("etag")}).status,
      304);
  EXPECT_EQ(curl(server.endpoints.http + "/", {"--head"}).headers.at("content-length"),
            std::to_string(sky.body.size()));
  for (const auto* path : {"/console/main.js", "/sky/../console/main.js", "/../data/admin.token"})
    EXPECT_EQ(curl(server.endpoints.http + path, {"--path-as-is"}).status, 404) << path;
  EXPECT_EQ(curl(server.endpoints.admin_http + "/healthz").status, 200);
}

TEST(Http, ARelayServesItAndSaysWhenItHasNoSky) {
  const TestNats nats;
  TestServer server("", {"--nats", nats.url()});
  const TestRelay relay(nats.url(), words("--http-listen 127.0.0.1:0"));
  ASSERT_TRUE(relay.comes_to_serve());
  EXPECT_EQ(curl(relay.endpoints.http + "/").status, 200);
  EXPECT_EQ(curl(world_url(relay.endpoints, "ListComingEvents")).body,
            wire::to_json(call<v1::ListComingEventsResponse>(server.world())) + "\n");
  EXPECT_EQ(curl(relay.endpoints.http + "/almanac.v1.PlayService/Play").status, 404);
  const Process reader(curl_stream(world_url(relay.endpoints, "WatchSky")));
  ASSERT_EQ(sent_events(reader, 1).size(), 1);
  server.ctl_text("weather force all storm");
  EXPECT_TRUE(eventually([&] { return sky_in(sent_events(reader, 1).back()).forced(); }));
  server.stop();
  EXPECT_TRUE(eventually([&] { return curl(relay.endpoints.http + "/healthz").status == 503; }));
  EXPECT_EQ(curl(world_url(relay.endpoints, "WatchSky")).outcome(), "503 stale");
}

}  // namespace
}  // namespace almanac::test
