// Requests and replies at the edge of what is allowed.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <deque>

#include "server/net/listener/reply_budget.hpp"
#include "tests/bench/usage.hpp"
#include "tests/support/http_client.hpp"
#include "tests/support/socket.hpp"
#include "tests/support/test_server.hpp"

namespace almanac::test {
namespace {

constexpr std::size_t kMostThatClientsAccept = 4 << 20;
constexpr rlim_t kMemoryCap = 1'000'000'000;

// Calls with each page's token, checks each page's size, and returns them merged.
template <class Reply, class Request>
Reply all_pages(const rpc::Caller& caller, Request request, int fewest_pages) {
  Reply all;
  int pages = 0;
  do {
    Reply page;
    if (const auto failure = caller.call(request, page)) throw std::runtime_error(failure->message);
    EXPECT_LT(page.ByteSizeLong(), kMostThatClientsAccept);
    request.set_page_token(page.next_page_token());
    all.MergeFrom(page);
    ++pages;
  } while (!request.page_token().empty());
  EXPECT_GE(pages, fewest_pages);
  return all;
}

TEST(Limits, CallsFromStrangersStartNoThreadUnderACapOnMemory) {
  TestServer server("", http_flags + words("--tls"));
  server.process->limit(RLIMIT_AS, kMemoryCap);
  const auto threads = [&] {
    const std::filesystem::directory_iterator tasks(
        fmt::format("/proc/{}/task", server.process->pid()));
    return std::distance(begin(tasks), end(tasks));
  };
  const auto before = threads();
  for (const auto& url :
       {"https://" + server.endpoints.http + "/almanac.v1.WorldService/GetSky",
        "https://" + server.endpoints.admin_http + "/almanac.v1.AdminService/GetStatus"}) {
    const auto statuses = run(words(
        "curl -q -sk --no-progress-meter --noproxy * -Z --parallel-immediate --parallel-max 64 "
        "-w %{stderr}%{http_code}, " +
        url + "?n=[1-300]"));
    EXPECT_EQ(std::ranges::count(statuses.err, ','), 300);
    EXPECT_THAT(statuses.err, testing::MatchesRegex("(401,)+"));
  }
  EXPECT_LE(threads(), before + 2);  // gRPC's own come and go
  EXPECT_EQ(server.stop(), 0);
}

TEST(Limits, AHugeMessageEndsOnlyItsOwnConnection) {
  TestServer server;
  server.process->limit(RLIMIT_AS, kMemoryCap);
  auto bystander = server.watch();
  bystander.next();
  for (const auto& [port, method] : {std::pair{server.endpoints.listen, "WorldService/GetSky"},
                                     {server.endpoints.admin, "AdminService/GetStatus"}}) {
    RawStream flood(port, fmt::format("/almanac.v1.{}", method));
    flood.write(std::string(std::size_t{400} << 20, 'x'));
    EXPECT_NE(flood.end().code, "OK");
  }
  EXPECT_LT(memory_mib(server.process->pid(), "VmHWM:"), 350);
  EXPECT_TRUE(bystander.after(server.ctl<v1::ForceWeatherResponse>("weather force all fog"))
                  .sky()
                  .forced());
}

TEST(Limits, ClientsThatDoNotReadTheirRepliesAreCutOffOnceThoseFillTheBudget) {
  TestServer server("weather = { period_hours = 1, momentum = 0, forecast_horizon_hours = 99999 }",
                    http_flags + words("--metrics-listen 127.0.0.1:0"));
  const auto size = curl(world_url(server.endpoints, "GetForecast")).body.size();
  ASSERT_GT(size, 1'000'000U);
  const std::size_t fit = net::ReplyBudget::kBytes / size;
  std::deque<Socket> stalled;
  while (stalled.size() < fit + 5) {
    stalled.emplace_back(server.endpoints.http).send(get_request("GetForecast"));
    stalled.back().read_through("200 OK");
  }
  EXPECT_LT(stalled.front().read_to_end().size(), size / 2);
  EXPECT_NO_THROW(stalled.back().read_through("horizon_ms"));
}

TEST(Limits, LightningOnALargeMapComesInPagesThatAnyClientAccepts) {
  const TestServer server(R"(
    world = { width_plots = 200, height_plots = 200 }
    weather.lightning_per_hour = 6
    zones = [{ id = 'a_long_name_for_a_stormy_zone', biome = 'forest', rect = [0, 0, 8000, 6000] }])");
  server.ctl_text("weather force all storm --intensity 1");
  const auto all =
      all_pages<v1::ListLightningResponse>(server.world(), v1::ListLightningRequest(), 3);
  EXPECT_EQ(all.strikes_size(), 200 * 200 * 6);
  EXPECT_TRUE(std::ranges::is_sorted(all.strikes(), {}, &v1::Strike::game_ms));
  EXPECT_EQ(outcome_of<v1::ListLightningRequest>(server.world(), R"({"page_token": "x"})"),
            "INVALID_ARGUMENT bad_argument");
}

TEST(Limits, ZonesWithLongOutlinesComeInPagesThatAnyClientAccepts) {
  std::string corners;
  for (int i = 1; i <= 250; ++i) corners += fmt::format("[{},{}],", i, i * i % 97 + 1);
  std::string world;
  for (int i = 0; i < 900; ++i)
    world += fmt::format("[[zones]]\nid = 'z{}'\nbiome = 'forest'\npolygon = [{}[250,0],[1,0]]\n",
                         i, corners);
  const TestServer server(world);
  EXPECT_EQ(
      all_pages<v1::ListZonesResponse>(server.world(), v1::ListZonesRequest(), 2).zones_size(),
      901);
}

TEST(Limits, AFloodOfKindsOrOfAccentsIsRefused) {
  const TestServer server;
  const auto kinds =
      fmt::format(R"({{"kinds": [{}]}})", fmt::join(Arguments(257, R"("EVENT_KIND_DAY")"), ","));
  EXPECT_EQ(server.watch_events(kinds).end().reason, "over_limit");

  std::string accents = "e";
  for (int i = 0; i < 15'000; ++i) accents += "\u0301\u0323";
  const auto refusal = server.watch(R"({"zone_id": ")" + accents + "\"}").end();
  EXPECT_EQ(refusal.reason, "unknown_zone");
  EXPECT_LT(refusal.message.size(), 500U);
}

TEST(Limits, AJoinThatIsCancelledAtOnceLeavesNoGhost) {
  const TestServer server;
  for (int i = 0; i < 600; ++i)
    PlayStream(server.endpoints.listen).join(fmt::format("Ghost {}", i));
  EXPECT_TRUE(eventually([&] { return server.status().players() == 0; }));
}

}  // namespace
}  // namespace almanac::test
