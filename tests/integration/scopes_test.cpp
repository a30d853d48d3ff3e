#include <gmock/gmock.h>

#include "tests/support/http_client.hpp"
#include "tests/support/socket.hpp"

namespace almanac::test {
namespace {

using testing::HasSubstr;
using testing::Not;
using Method = google::protobuf::MethodDescriptor;

// Written apart from the server's own list. A call that is in neither of these fails the test.
const std::map<std::string, std::string> kCallsByScope{
    {"read",
     "GetStatus InspectSky SurveyZones ListBiomes ListOverrides ForecastWeather InspectMap "
     "InspectRadar InspectStorms "
     "InspectSamples FindWeather ExplainWeather GetSettlement ListSettlements ListPlayers "
     "ExportConfig ListAnnouncements ListAudit ListEvents"},
    {"weather", "ForceWeather SendWeather ClearWeather"},
    {"time", "PauseClock ResumeClock SetScale AdvanceTime SetTime CancelMove"},
    {"players",
     "FoundSettlement HandOverSettlement RemoveSettlement KickPlayer BanPlayer ResetPlayer "
     "DeletePlayers Announce CancelAnnouncement "
     "Invite ListInvitations RevokeInvitation"},
    {"timeline", "WatchTimeline"}};
const std::string kCallsInNoScope =
    "ReloadConfig Backup CreateToken RevokeToken ListTokens CreateConsoleLink SignIn SignOut "
    "AddWebhook ListWebhooks TestWebhook RemoveWebhook";

bool lists(const std::string& calls, const Method& method) {
  return std::ranges::count(words(calls), method.name()) > 0;
}

std::vector<const Method*> methods_beside(const google::protobuf::Descriptor& message) {
  const auto& service = *message.file()->service(0);
  std::vector<const Method*> all(static_cast<std::size_t>(service.method_count()));
  for (int i = 0; auto& method : all) method = service.method(i++);
  return all;
}

class Scopes : public testing::Test {
 protected:
  std::string token_that_can(const std::string& scopes) const {
    return server.ctl<v1::CreateTokenResponse>(fmt::format("token create {0} --can {0}", scopes))
        .token();
  }

  Outcome ctl_with(const std::string& token, const std::string& line) {
    return server.try_ctl(Arguments{"--token-file", server.files.write("token", token)} +
                          words(line));
  }

  // These two give the reason of a refusal, or else nothing.
  std::string over_grpc(const Method& method, const std::string& token) const {
    RawStream stream(server.endpoints.admin, "/almanac.v1.AdminService/" + method.name(), token);
    stream.write("");
    stream.finish_writing();
    return stream.read() ? "" : stream.end().reason;
  }

  std::string over_http(const Method& method, const std::string& token) const {
    const Socket socket(server.endpoints.admin_http);
    const bool is_watch = method.name() == "WatchTimeline";
    const std::string body = is_watch                    ? ""
                             : method.server_streaming() ? std::string("\0\0\0\0\2{}", 7)
                                                         : "{}";
    socket.send(fmt::format(
        "{} /{}/{} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {}\r\nConnection: close\r\n"
        "Content-Type: application/{}json\r\nContent-Length: {}\r\n\r\n{}",
        is_watch ? "GET" : "POST", method.service()->full_name(), method.name(), token,
        method.server_streaming() ? "connect+" : "", body.size(), body));
    const std::string reply = is_watch ? socket.read_through("}") : socket.read_to_end();
    for (const std::string reason : {"out_of_scope", "unauthenticated"}) {
      if (reply.find(reason) != std::string::npos) return reason;
    }
    return "";
  }

  TestServer server{"", http_flags};
};

TEST_F(Scopes, ATokenIsRefusedEveryCallOutsideThemOverGrpcAndHttp) {
  const auto admin_calls = methods_beside(*v1::GetStatusRequest::descriptor());
  for (const Method* method : admin_calls) {
    EXPECT_EQ(std::ranges::count_if(kCallsByScope,
                                    [&](const auto& each) { return lists(each.second, *method); }),
              lists(kCallsInNoScope, *method) ? 0 : 1)
        << method->name() << " needs a scope, here and in docs/operating.md";
  }
  for (const auto& [scope, calls] : kCallsByScope) {
    const std::string token = token_that_can(scope);
    for (const Method* method : admin_calls) {
      SCOPED_TRACE(scope + " " + method->name());
      // SignIn takes a link's code in place of a token.
      const std::string refusal = method->name() == "SignIn" ? "unauthenticated" : "out_of_scope";
      EXPECT_EQ(over_grpc(*method, token) == refusal, !lists(calls, *method));
      EXPECT_EQ(over_http(*method, token), lists(calls, *method) ? "" : refusal);
    }
    for (const Method* method : methods_beside(*v1::GetSkyRequest::descriptor())) {
      // The admin port has its own ListEvents, and not this one.
      if (!method->server_streaming() && method->name() != "ListEvents")
        EXPECT_EQ(over_http(*method, token), scope == "read" ? "" : "out_of_scope")
            << method->name();
    }
  }
}

TEST_F(Scopes, OnlyTimelineLearnsTheSeed) {
  const std::string seed = "8675309123456";
  server.stop();
  server.flags = {"--seed", seed, "--ephemeral"};
  std::filesystem::remove(server.files.path("data/world.db"));
  server.start();
  const std::string token = token_that_can("read,weather,time,players");
  for (const std::string line : {"status", "config export", "audit", "weather explain", "events"}) {
    const Outcome shown = ctl_with(token, "--json " + line);
    EXPECT_EQ(shown.status, 0) << shown.err;
    EXPECT_THAT(shown.out, Not(HasSubstr(seed))) << line;
  }
  EXPECT_THAT(ctl_with(token, "status").out, Not(HasSubstr("seed")));
  EXPECT_THAT(ctl_with(token_that_can("read,timeline"), "status").out, HasSubstr(seed));
}

TEST_F(Scopes, WorkThroughAlmanacctlAndOutlastARestart) {
  const std::string spell = token_that_can("weather");
  const std::string shard = token_that_can("timeline");
  server.restart();
  EXPECT_EQ(ctl_with(spell, "weather force all storm --for 1h").status, 0);
  EXPECT_THAT(ctl_with(spell, "time pause").err, HasSubstr("--can time"));
  EXPECT_THAT(ctl_with(shard, "backup " + server.files.path("a.db")).err, HasSubstr("no --can"));
  EXPECT_FALSE(std::filesystem::exists(server.files.path("a.db")));
  EXPECT_EQ(ctl_with(shard, "timeline export " + server.files.path("a.timeline")).status, 0);
  EXPECT_THAT(server.ctl_text("token list"), testing::ContainsRegex("weather +can weather"));
  for (const std::string scopes : {"wether", "", ","})
    EXPECT_NE(server.try_ctl({"token", "create", "x", "--can", scopes}).status, 0) << scopes;
  EXPECT_EQ(server.ctl<v1::ListTokensResponse>("token list").names_size(), 2);
}

}  // namespace
}  // namespace almanac::test
