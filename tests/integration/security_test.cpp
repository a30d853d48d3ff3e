#include <gmock/gmock.h>

#include "shared/rpc/target.hpp"
#include "tests/support/socket.hpp"
#include "tests/support/test_server.hpp"

namespace almanac::test {
namespace {

using testing::HasSubstr;
using testing::Not;

Outcome look_through(const std::string& target) {
  return run({program("almanac"), "--server", target, "--once"});
}

Outcome play_through(const std::string& target) {
  return run({program("almanac"), "--server", target, "--name", "Friend", "--plain", "--json"},
             "look\n");
}

TEST(Tls, AFriendWithTheInvitationJoinsAndAStrangerDoesNot) {
  TestServer server("", {"--tls"});
  const auto invitation = server.invitation();
  EXPECT_EQ(server.ctl_text("invite"), invitation + "\n");
  EXPECT_THAT(look_through(invitation).out, HasSubstr("Day 17"));
  EXPECT_THAT(play_through(invitation).out, HasSubstr("\"thirst\""));

  const rpc::Target friends = must(rpc::parse_target(invitation));
  const auto changed = [&](std::string rpc::Target::*part, const std::string& value) {
    rpc::Target target = friends;
    target.*part = value;
    return target.text();
  };
  for (const auto& [target, cause] : std::vector<std::pair<std::string, std::string>>{
           {friends.address.text(), "invitation"},
           {changed(&rpc::Target::secret, ""), "by invitation"},
           {changed(&rpc::Target::secret, "guess"), "by invitation"},
           {changed(&rpc::Target::fingerprint, std::string(64, 'a')),
            "not the one in the invitation"},
           {changed(&rpc::Target::fingerprint, ""), "not one that this machine trusts"}}) {
    for (const Outcome& outcome : {look_through(target), play_through(target)}) {
      EXPECT_EQ(outcome.status, 1) << target;
      EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr(cause), Not(HasSubstr(friends.secret))));
    }
  }
  Stream<v1::WatchSkyResponse> stranger(changed(&rpc::Target::secret, ""));
  EXPECT_FALSE(stranger.read());
  EXPECT_EQ(stranger.end().code, "UNAUTHENTICATED");
  EXPECT_EQ(server.ctl<v1::ListPlayersResponse>("player list").players_size(), 1);
}

TEST(Tls, AnInvitationOutlastsARestartAndEndsWhenItIsRenewed) {
  TestServer server("", {"--tls"});
  const auto first = server.invitation();
  server.keep_port();
  server.restart();
  EXPECT_EQ(look_through(" " + first + "\r\n").status, 0);
  const auto second = server.invitation("--renew");
  EXPECT_THAT(look_through(first).err, HasSubstr("out of date"));
  EXPECT_EQ(look_through(second).status, 0);
  EXPECT_THAT(look_through(second.substr(0, 50)).err, HasSubstr("cut short"));
  EXPECT_THAT(server.try_ctl(words("invite --address localhost:99999")).err,
              HasSubstr("is not HOST:PORT"));
  for (const auto* file : {"tls.key", "join.secret", "admin.token"})
    EXPECT_EQ(
        static_cast<int>(std::filesystem::status(server.files.path("data/") + file).permissions()),
        0600)
        << file;
}

TEST(Tls, TakesAGivenCertificateWhichAClientMayTrustThroughAnAuthority) {
  const Scratch files;
  const auto make = [&](const std::string& name) {
    return run(words("openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext "
                     "subjectAltName=IP:127.0.0.1") +
               Arguments{"-keyout", files.path(name + ".key"), "-out", files.path(name + ".crt")})
        .status;
  };
  ASSERT_EQ(make("one") + make("other"), 0);
  TestServer server(
      "", {"--open", "--tls-cert", files.path("one.crt"), "--tls-key", files.path("one.key")});
  const auto unpinned = server.invitation("--unpinned");
  EXPECT_EQ(unpinned, "tls://" + server.endpoints.listen);
  EXPECT_EQ(run({"GRPC_DEFAULT_SSL_ROOTS_FILE_PATH=" + files.path("one.crt"), program("almanac"),
                 "--once", "--server", unpinned})
                .status,
            0);
  EXPECT_EQ(look_through(server.invitation()).status, 0);
  server.stop();
  server.flags.back() = files.path("other.key");
  EXPECT_THAT(run(server.command()).err, HasSubstr("is not the key of"));
}

TEST(Tls, NeitherPortListensBeyondLoopbackInTheClearUnlessToldTo) {
  const Arguments server{program("almanac-server"), "--ephemeral"};
  EXPECT_THAT(run(server + words("--listen 0.0.0.0:0 --admin-listen 127.0.0.1:0")).err,
              HasSubstr("add --tls, or --insecure"));
  for (const std::string everywhere : {"0.0.0.0:0", "[::]:0"})
    EXPECT_THAT(
        run(server + words("--insecure --listen 127.0.0.1:0 --admin-listen " + everywhere)).err,
        HasSubstr("never listens there without TLS"));
  EXPECT_THAT(TestServer().try_ctl({"invite"}).err, HasSubstr("needs TLS"));
}

TEST(Tokens, ANamedOneIsInTheAuditLogUntilItIsRevokedAndNoSecretIsLoggedOrStored) {
  TestServer server("", {"--tls"});
  server.ctl_text("backup " + server.files.path("early.db"));
  const auto made = server.ctl<v1::CreateTokenResponse>("token create Night-shift");
  const auto token_file = server.files.write("token", "\xEF\xBB\xBF" + made.token() + "\r\n");
  const auto as_holder = [&](const std::string& line) {
    return run(Arguments{program("almanacctl"), "--admin",
                         rpc::local_target(server.endpoints, server.endpoints.admin),
                         "--token-file", token_file} +
               words(line));
  };
  server.restart(SIGKILL);
  EXPECT_EQ(as_holder("--author admin weather force all fog").status, 0);
  EXPECT_THAT(server.ctl_text("audit"), HasSubstr("admin (token Night-shift)"));
  EXPECT_THAT(as_holder("token create Another").err, HasSubstr("only the main token"));
  EXPECT_THAT(server.try_ctl(words("token create NIGHT-SHIFT")).err, HasSubstr("already"));
  EXPECT_EQ(server.ctl_text("token list"), "Night-shift\n");

  const auto secret = server.ctl<v1::InviteResponse>("invite").join_secret();
  for (const auto& kept :
       {server.process->err(), server.process->out(), server.files.read("data/named.tokens"),
        server.files.read("data/world.db"), server.files.read("data/world.db-wal")}) {
    for (const auto& hidden : {made.token(), secret, server.admin().token})
      EXPECT_EQ(kept.find(hidden), std::string::npos);
  }

  server.ctl_text("token revoke night-shift");
  EXPECT_THAT(as_holder("status").err, HasSubstr("revoked"));
  server.stop();
  ASSERT_EQ(server.restore(server.files.path("early.db")).status, 0);
  server.start();
  EXPECT_EQ(as_holder("status").status, 1);
}

TEST(Tokens, EveryAdminCallNeedsOne) {
  const TestServer server;
  const auto* service = v1::GetStatusRequest::descriptor()->file()->service(0);
  for (int i = 0; i < service->method_count(); ++i) {
    RawStream call(server.endpoints.admin,
                   "/almanac.v1.AdminService/" + service->method(i)->name());
    call.write("");
    call.finish_writing();
    EXPECT_FALSE(call.read()) << service->method(i)->name();
    EXPECT_EQ(call.end().reason, "unauthenticated") << service->method(i)->name();
  }
}

TEST(Limits, AFullPortTurnsNewcomersAwayAndLeavesTheOthersAndTheOperatorAlone) {
  const TestServer server(
      "", words("--max-connections 3 --max-streams 1 --metrics-listen 127.0.0.1:0"));
  auto watcher = server.watch();
  watcher.next();
  EXPECT_THAT(server.watch().end().message, HasSubstr("its limit is 1 streams"));
  {
    const Socket one(server.endpoints.listen);
    const Socket two(server.endpoints.listen);
    EXPECT_EQ(Socket(server.endpoints.listen).read_to_end(), "");
    EXPECT_GE(metric(server.endpoints.metrics, "almanac_connections_refused_total"), 1);
    EXPECT_EQ(
        watcher.after(server.ctl<v1::ForceWeatherResponse>("weather force all snow")).sky().label(),
        "Snow");
  }
  EXPECT_TRUE(eventually([&] { return look_through(server.endpoints.listen).status == 0; }));
}

TEST(Limits, TooManyCallsOrTooBigARequestAreRefusedByName) {
  const TestServer server("", words("--max-calls 2"));
  const auto world = server.world();
  EXPECT_EQ(outcome_of<v1::GetSkyRequest>(
                world, fmt::format(R"({{"zone_id": "{}"}})", std::string(70'000, 'z'))),
            "INVALID_ARGUMENT over_limit");
  EXPECT_TRUE(eventually(
      [&] { return outcome_of<v1::GetSkyRequest>(world, "{}") == "RESOURCE_EXHAUSTED too_fast"; }));
  EXPECT_TRUE(server.status().paused());
  EXPECT_TRUE(eventually([&] { return outcome_of<v1::GetSkyRequest>(world, "{}") == "OK"; }));
}

TEST(Limits, AConnectionThatNeverSpeaksIsClosed) {
  const TestServer plain;
  const TestServer secure("", {"--tls"});
  const Socket one(plain.endpoints.listen);
  const Socket other(secure.endpoints.listen);
  EXPECT_NO_THROW(one.read_to_end());
  EXPECT_NO_THROW(other.read_to_end());
}

}  // namespace
}  // namespace almanac::test
