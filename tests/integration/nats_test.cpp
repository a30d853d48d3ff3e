// Reaching NATS: peers that stall, certificates, passwords and permissions.
#include <gmock/gmock.h>

#include "tests/support/test_relay.hpp"

namespace almanac::test {
namespace {

using testing::HasSubstr;

TEST(Nats, APeerThatStallsInTheTlsHandshakeHoldsUpNeitherTheStartNorTheExit) {
  const Process peer({"python3", "-uc", R"(
import socket
listener, held = socket.create_server(("127.0.0.1", 0)), []
print(listener.getsockname()[1])
while True:
    held.append(listener.accept()[0])
    held[-1].send(b'INFO {"tls_required": true, "max_payload": 1048576}\r\n'))"});
  ASSERT_TRUE(eventually([&] { return peer.out().ends_with('\n'); }));
  TestServer server("", {"--nats", "tls://127.0.0.1:" + words(peer.out())[0]});
  EXPECT_TRUE(server.process->comes_to_log("did not finish its handshake"));
  server.restart();
  EXPECT_EQ(server.stop(), 0);
}

TEST(Nats, APrivateAuthorityAndAnyPasswordWorkAndABadCertificateIsExplained) {
  const Scratch files;
  const auto certificate = files.path("nats.crt");
  ASSERT_EQ(run(words("openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext "
                      "subjectAltName=IP:127.0.0.1,DNS:localhost") +
                Arguments{"-keyout", files.path("nats.key"), "-out", certificate})
                .status,
            0);
  const TestNats nats(
      fmt::format("tls {{ cert_file: '{}', key_file: '{}' }}\nauthorization {{ user: me, password: "
                  "'p@:/,%41 #' }}",
                  certificate, files.path("nats.key")));
  const auto url = "tls://" + nats.address;
  const Arguments login{"--nats-user", "me", "--nats-password", "p@:/,%41 #"};
  const Arguments trust{"--nats-ca", certificate};
  const TestServer server("", Arguments{"--nats", url} + login + trust);
  EXPECT_TRUE(TestRelay(url, login + trust).comes_to_serve());
  EXPECT_TRUE(TestRelay(url, login).process->comes_to_log("self-signed certificate"));
  EXPECT_TRUE(TestRelay(url, trust).process->comes_to_log("Authorization Violation"));
}

// The permissions that docs/hosting.md gives.
constexpr auto kPermissions = R"(authorization { users = [
  { user: server, password: a, permissions: {
      publish: ["almanac.scene", "_INBOX.*"], subscribe: ["almanac.*.sync"] } }
  { user: relay, password: b, permissions: {
      publish: ["almanac.*.sync"], subscribe: ["almanac.scene", "_INBOX.*"] } }
] })";

TEST(Nats, TheDocumentedPermissionsAreEnoughAndAMissingOneIsNamedOnce) {
  const TestNats nats(kPermissions);
  const auto as = [&](const char* login) {
    return fmt::format("nats://{}@{}", login, nats.address);
  };
  const TestServer server("", {"--nats", as("server:a")});
  const TestRelay relay(as("relay:b"));
  ASSERT_TRUE(relay.comes_to_serve());
  EXPECT_EQ(outcome_of<v1::GetForecastRequest>(relay.world(), "{}"), "OK");
  EXPECT_THAT(server.process->err() + relay.process->err(), testing::Not(HasSubstr("Violation")));

  const TestServer forbidden("", {"--nats", as("relay:b")});
  const std::string refusal = R"(Publish to "almanac.scene")";
  const auto count_in = [&](const std::string& log) {
    int count = 0;
    for (auto at = log.find(refusal); at != std::string::npos; at = log.find(refusal, at + 1))
      ++count;
    return count;
  };
  ASSERT_TRUE(forbidden.process->comes_to_log(refusal));
  const auto refused_by_nats = [&] { return std::ranges::count(nats.process->err(), '\n'); };
  const auto before = refused_by_nats();
  ASSERT_TRUE(eventually([&] { return refused_by_nats() > before + 5; }));
  EXPECT_EQ(count_in(forbidden.process->err()), 1);
}

}  // namespace
}  // namespace almanac::test
