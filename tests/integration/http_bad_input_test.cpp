// Bad input on the HTTP ports is refused with its cause, and disturbs nobody else.
#include <gmock/gmock.h>

#include <deque>

#include "tests/support/http_client.hpp"
#include "tests/support/socket.hpp"

namespace almanac::test {
namespace {

using testing::HasSubstr;

class HttpBadInput : public testing::Test {
 protected:
  explicit HttpBadInput(const Arguments& flags = {})
      : server("", http_flags + words("--metrics-listen 127.0.0.1:0") + flags) {
    bystander.send(get_request("WatchSky"));
    bystander.read_through("\n\n");
  }

  void TearDown() override {
    server.ctl_text("weather force all drought");
    EXPECT_NO_THROW(bystander.read_through(R"("kind_id":"drought")"));
  }

  std::string exchange(const std::string& bytes) const {
    const Socket socket(server.endpoints.http);
    socket.send(bytes);
    return socket.read_to_end();
  }

  static std::string post_head(const std::string& headers) {
    return "POST /almanac.v1.WorldService/GetSky HTTP/1.1\r\nConnection: close\r\n"
           "Content-Type: application/json\r\n" +
           headers + "\r\n\r\n";
  }

  static std::string post(const std::string& json) {
    return post_head(fmt::format("Content-Length: {}", json.size())) + json;
  }

  TestServer server;
  Socket bystander{server.endpoints.http};
};

TEST_F(HttpBadInput, ARequestIsRefusedWithItsCause) {
  const std::string large(100'000, 'a');
  std::string many_headers;
  for (int i = 0; i < 5'000; ++i) many_headers += "X: y\r\n";
  for (const auto& [request, outcome, cause] :
       std::vector<std::tuple<std::string, std::string, std::string>>{
           {get_request("GetSky?zone_id=" + large), "431 over_limit", "16384 bytes"},
           {get_request("GetSky", "X: " + large + "\r\n"), "431 over_limit", "16384 bytes"},
           {get_request("GetSky", many_headers), "431 over_limit", "16384 bytes"},
           // This one is refused from its head alone, since no body follows.
           {post_head("Content-Length: 9000000000"), "413 over_limit", "65536 bytes"},
           {post(large), "413 over_limit", "65536 bytes"},
           {post_head("Transfer-Encoding: chunked") + "20000\r\n", "413 over_limit", "65536 bytes"},
           {post_head("Transfer-Encoding: chunked") + "1;" + large, "431 over_limit", "bytes"},
           {post_head("Content-Length: 2\r\nTransfer-Encoding: chunked"), "400 bad_argument",
            "not a valid request"},
           {post(std::string(60'000, '[')), "400 over_limit", "16 deep"},
           {post(R"({"zone": "x"})"), "400 bad_argument", "did you mean 'zone_id'"},
           {post("{\"zone_id\": \"\xff\"}"), "400 bad_argument", "UTF-8"},
           {"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n", "400 bad_argument", "gRPC has a port of its own"},
           {"\x16\x03\x01\x02\x01\x01\x01\x01\xfc\x03\x03", "400 bad_argument", "HTTP/1.1"}}) {
    const HttpReply reply = parse_reply(exchange(request));
    EXPECT_EQ(reply.outcome(), outcome) << request.substr(0, 150);
    EXPECT_THAT(reply.body, HasSubstr(cause)) << request.substr(0, 150);
  }
}

TEST_F(HttpBadInput, AWebSocketIsClosedWithItsCause) {
  const std::string half(40'000, ' ');
  for (const auto& [frames, cause] : std::vector<std::pair<std::string, std::string>>{
           {"\x81\x02{}", "no mask"},
           {"\x81\xff\xff\xff\xff\xff\xff\xff\xff\xff", "at most 65536 bytes"},
           {masked_frame(half, 0x01) + masked_frame(half, 0x80), "at most 65536 bytes"},
           {masked_frame("{}", 0xc1), "extension"},
           {masked_frame("{"), "not valid JSON"},
           {masked_frame(R"({"place": 1})"), "no field 'place'"},
           {masked_frame("{}") + masked_frame("{}"), "takes one request"}}) {
    const HttpReply reply = parse_reply(exchange(upgrade_request("WatchSky") + frames));
    EXPECT_EQ(reply.headers.at("sec-websocket-accept"), "s3pPLMBiTxaQ9kYGzzhZRbK+xOo=");
    EXPECT_THAT(reply.body, HasSubstr(cause));
  }
}

TEST_F(HttpBadInput, RequestsThatAreSentAheadAreAnsweredInOrder) {
  std::string requests;
  for (int i = 0; i < 500; ++i) requests += get_request(fmt::format("GetSky?zone_id=n{}", i));
  const auto replies = exchange(requests + get_request("GetWorld", "Connection: close\r\n"));
  std::size_t place = 0;
  for (int i = 0; i < 500; ++i) {
    place = replies.find(fmt::format("called 'n{}'", i), place);
    ASSERT_NE(place, std::string::npos) << i;
  }
}

TEST(HttpStoppedReader, SkipsToTheNewestAndHoldsUpNobody) {
  TestServer server(many_zones(2'000), http_flags + words("--metrics-listen 127.0.0.1:0"));
  const std::array stopped{Socket(server.endpoints.http), Socket(server.endpoints.http)};
  for (const Socket& reader : stopped) reader.send(get_request("WatchZones?heartbeat_ms=100"));
  const Socket bystander(server.endpoints.http);
  bystander.send(get_request("WatchSky"));
  ASSERT_TRUE(eventually(
      [&] { return metric(server.endpoints.metrics, "almanac_skipped_frames_total") > 20; }));
  server.ctl_text("weather force all drought");
  EXPECT_NO_THROW(bystander.read_through(R"("kind_id":"drought")"));
  // A frame has about 550 kB.
  EXPECT_LT(stopped[0].read_through(R"("forced":true)").size(), 2'500'000U);
  EXPECT_EQ(server.stop(), 0);
}

class HttpLimits : public HttpBadInput {
 protected:
  HttpLimits() : HttpBadInput(words("--max-connections 4 --max-streams 2")) {}
};

TEST_F(HttpLimits, AConnectionOverTheLimitIsToldSo) {
  std::deque<Socket> held;
  for (int i = 0; i < 3; ++i) held.emplace_back(server.endpoints.http);
  const auto url = world_url(server.endpoints, "GetWorld");
  const auto refused = curl(url);
  EXPECT_EQ(refused.outcome(), "429 too_fast");
  EXPECT_THAT(refused.body, HasSubstr("its limit is 4 connections"));
  EXPECT_EQ(metric(server.endpoints.metrics, "almanac_connections_refused_total"), 1);
  for (int i = 0; i < 200; ++i) held.emplace_back(server.endpoints.http);
  EXPECT_EQ(curl(admin_url(server.endpoints, "GetStatus"), admin_token(server)).status, 200);
  held.clear();
  EXPECT_TRUE(eventually([&] { return run(words("curl -q -sf --noproxy * " + url)).status == 0; }));
}

TEST_F(HttpLimits, GrpcAndHttpShareTheLimitOnStreams) {
  auto other = server.watch();
  ASSERT_TRUE(other.read());
  EXPECT_THAT(curl(world_url(server.endpoints, "WatchSky")).body,
              HasSubstr("its limit is 2 streams"));
}

}  // namespace
}  // namespace almanac::test
