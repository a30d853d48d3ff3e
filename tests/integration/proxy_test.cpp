// What the HTTP ports do for proxies, browsers and other people's clients. The forwarded addresses
// are only text in a header: every connection is on loopback.
#include <gmock/gmock.h>

#include <deque>

#include "shared/rpc/target.hpp"
#include "tests/support/http_client.hpp"
#include "tests/support/socket.hpp"

namespace almanac::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

std::string open_play(const TestServer& server, const std::string& host,
                      const std::string& origin) {
  const Socket socket(server.endpoints.http);
  socket.send(
      fmt::format("GET /almanac.v1.PlayService/Play HTTP/1.1\r\nHost: {}\r\nOrigin: {}\r\nUpgrade: "
                  "websocket\r\n"
                  "Connection: Upgrade\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n"
                  "Sec-WebSocket-Version: 13\r\n\r\n",
                  host, origin));
  return socket.read_through("\r\n\r\n").substr(9, 3);
}

TEST(Proxy, ClientsAreLimitedByTheAddressThatATrustedOneGives) {
  for (const bool is_trusted : {true, false}) {
    const TestServer server("", http_flags + words("--max-connections-per-address 2") +
                                    words(is_trusted ? "--trusted-proxy 127.0.0.1" : ""));
    std::deque<Socket> held;
    const auto watch = [&](const std::string& forwarded_for) {
      held.emplace_back(server.endpoints.http)
          .send(get_request("WatchSky", "X-Forwarded-For: " + forwarded_for + "\r\n"));
      return held.back().read_through("\r\n\r\n").substr(9, 3);
    };
    EXPECT_EQ(watch("192.0.2.1") + watch("192.0.2.1"), "200200");
    // What the client itself has put in the header comes first, and is not believed.
    EXPECT_EQ(watch("192.0.2.9, 192.0.2.1"), is_trusted ? "429" : "200");
    EXPECT_EQ(watch("192.0.2.2"), "200");
    held.clear();
    EXPECT_TRUE(eventually([&] { return watch("192.0.2.1") == "200"; }));
  }
}

TEST(Proxy, LinksLeadToThePublicAddresses) {
  const TestServer server("", http_flags + words("--tls --public-url https://example.org/sky "
                                                 "--admin-public-url https://console.example.org"));
  EXPECT_THAT(server.ctl<v1::InviteResponse>("invite").sky_page(),
              StartsWith("https://example.org/sky/#join_secret="));
  EXPECT_THAT(server.ctl_text("console"), HasSubstr("https://console.example.org/#code="));
  for (const auto* flags : {"--public-url example.org", "--trusted-proxy example.org"})
    EXPECT_THAT(run(server.command() + words(flags)).err, HasSubstr(words(flags)[0]));
}

TEST(Origins, WithNoInvitationOnlyTheServersOwnPagesMayPlay) {
  const TestServer server("", http_flags + words("--play-origin https://Studio.example:443/game"));
  const std::string own = server.endpoints.http;
  EXPECT_EQ(open_play(server, own, "http://" + own), "101");
  EXPECT_EQ(open_play(server, "localhost:1", "http://localhost:1"), "101");
  EXPECT_EQ(open_play(server, own, "https://studio.example"), "101");
  for (const auto* origin : {"https://elsewhere.example", "null", "http://127.0.0.1:1"})
    EXPECT_EQ(open_play(server, own, origin), "403") << origin;
  EXPECT_EQ(open_play(server, "rebound.example", "http://rebound.example"), "403");
  EXPECT_EQ(curl(world_url(server.endpoints, "GetSky"), {"-H", "Origin: https://x.example"}).status,
            200);
}

TEST(EventSources, AreToldToTryAgainWithAStatusThatLetsThem) {
  const Arguments accept{"-H", "Accept: text/event-stream"};
  for (const auto* limit : {"--max-streams 1", "--max-connections 1"}) {
    const TestServer server("", http_flags + words(limit));
    const Socket first(server.endpoints.http);
    first.send(get_request("WatchSky"));
    first.read_through("\n\n");
    const auto url = world_url(server.endpoints, "WatchEvents");
    const HttpReply reply = curl(url, accept);
    EXPECT_EQ(reply.status, 200) << limit;
    EXPECT_EQ(reply.headers.at("content-type"), "text/event-stream");
    EXPECT_THAT(reply.body, testing::MatchesRegex("data: \\{\"error\":.*\"too_fast\"\\}\\}\n\n"));
    EXPECT_EQ(curl(url).status, 429);
  }
  const TestServer server("", http_flags);
  EXPECT_EQ(curl(world_url(server.endpoints, "WatchSky?zone_id=x"), accept).status, 404);
}

TEST(Bodies, MayBeCompressedWithinTheLimitOrBeLuasEmptyTable) {
  const TestServer server("", http_flags);
  const auto url = world_url(server.endpoints, "GetForecast");
  const auto post = [&](const std::string& bytes, const std::string& coding = "identity") {
    return curl(url, {"-H", "content-type: application/json", "-H", "content-encoding: " + coding,
                      "--data-binary", "@" + server.files.write("body", bytes)});
  };
  const auto gzip = [](const std::string& bytes) { return run({"gzip"}, bytes).out; };
  const auto compressed = gzip(R"({"zone_id": "mirefen"})");
  EXPECT_THAT(post(compressed, "gzip").body, HasSubstr(R"("zone_id":"mirefen")"));
  EXPECT_EQ(post(gzip(std::string(8'000'000, ' ')), "gzip").outcome(), "413 over_limit");
  EXPECT_EQ(post(compressed.substr(0, 20), "gzip").outcome(), "400 bad_argument");
  EXPECT_EQ(post(compressed, "br").status, 415);
  for (const auto* empty : {"[]", "null", R"({"from": [], "length": null})"})
    EXPECT_EQ(post(empty).body, post("{}").body) << empty;
  EXPECT_EQ(post("[1]").status, 400);
  EXPECT_THAT(post(R"({"sample_count": 1.5})").body,
              HasSubstr("sample_count must be a whole number"));
  EXPECT_THAT(post(R"({"position": {"x": "far"}})").body, HasSubstr("position.x must be a number"));

  const Socket stream(server.endpoints.http);
  stream.send(
      fmt::format("POST /almanac.v1.WorldService/WatchSky HTTP/1.1\r\nContent-Type: "
                  "application/connect+json\r\n"
                  "Connect-Content-Encoding: gzip\r\nContent-Length: {}\r\n\r\n\1{}{}{}",
                  compressed.size() + 5, std::string(3, '\0'), static_cast<char>(compressed.size()),
                  compressed));
  EXPECT_NO_THROW(stream.read_through(R"("zone_id":"mirefen")"));
}

TEST(WebSockets, CloseWithTheCodeOfTheFault) {
  const TestServer server("", http_flags);
  for (const auto& [frame, code] : std::vector<std::pair<std::string, int>>{
           {"\x81\x02{}", 1002},
           {masked_frame("\x03\xed", 0x88), 1002},
           {masked_frame("\"\xff\""), 1007},
           {"\x81\xff\xff\xff\xff\xff\xff\xff\xff\xff", 1009},
           {masked_frame("{") + masked_frame("", 0x88), 1008}}) {
    const Socket socket(server.endpoints.http);
    socket.send(upgrade_request("WatchSky") + frame);
    const auto body = parse_reply(socket.read_to_end()).body;
    const auto close = body.find("}\x88");
    ASSERT_NE(close, std::string::npos) << body;
    EXPECT_EQ(static_cast<unsigned char>(body[close + 3]) * 256 +
                  static_cast<unsigned char>(body[close + 4]),
              code);
  }
}

TEST(WebSockets, ARequestThatComesLateStillGetsItsZone) {
  const TestServer server("", http_flags);
  const Socket socket(server.endpoints.http);
  socket.send(upgrade_request("WatchSky"));
  socket.read_through(R"("zone_id":"default")");
  socket.send(masked_frame(R"({"zone_id": "mirefen"})"));
  EXPECT_THAT(socket.read_through(R"("zone_id":"mirefen")"), testing::Not(HasSubstr("error")));
}

TEST(Certificates, ARenewedOneIsServedOnEveryPortAfterAHangup) {
  const Scratch files;
  const auto make = [&] {
    run(words("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=t") +
        Arguments{"-keyout", files.path("key"), "-out", files.path("crt")});
    return rpc::fingerprint_of(files.read("crt"));
  };
  make();
  const TestServer server(
      "", http_flags + Arguments{"--tls-cert", files.path("crt"), "--tls-key", files.path("key")});
  const auto served = [&] {
    const rpc::Endpoints& ports = server.endpoints;
    std::set<std::string> fingerprints;
    for (const auto& port : {ports.listen, ports.admin, ports.http, ports.admin_http})
      fingerprints.insert(rpc::fingerprint_of(run(words("openssl s_client -connect " + port)).out));
    return fingerprints;
  };
  const auto hang_up = [&](const std::string& logged) {
    server.process->signal(SIGHUP);
    ASSERT_TRUE(server.process->comes_to_log(logged));
  };
  const auto renewed = make();
  hang_up(renewed);
  EXPECT_THAT(served(), testing::ElementsAre(renewed));
  EXPECT_EQ(server.ctl<v1::InviteResponse>("invite").fingerprint(), renewed);

  files.write("key", "half written");
  hang_up("cannot be renewed");
  EXPECT_THAT(served(), testing::ElementsAre(renewed));
}

}  // namespace
}  // namespace almanac::test
