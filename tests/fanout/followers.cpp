#include "tests/fanout/followers.hpp"

#include <cmath>
#include <iostream>

#include "tests/bench/usage.hpp"
#include "tests/fanout/http2.hpp"
#include "tests/fanout/subjects.hpp"

namespace almanac::test {
namespace {

constexpr int kFollowers = 5'000;
constexpr int kMapTiles = 8'000;
constexpr double kTilesASecond = 5;

// Each walks in a straight line, from a place of its own.
std::string follow_request(int number, int seconds) {
  Chance chance(number);
  const auto along = [&](double share) {
    return static_cast<double>(chance.below(kMapTiles)) + share * kTilesASecond * seconds;
  };
  v1::FollowSkyRequest request;
  request.mutable_position()->set_x(along(std::cos(number)));
  request.mutable_position()->set_y(along(std::sin(number)));
  return grpc_message(request.SerializeAsString());
}

struct FollowCost {
  double cores = 0;
  double frames_a_second = 0;

  double frame_us() const { return 1e6 * cores / frames_a_second; }
};

FollowCost follow_in(const std::string& date) {
  constexpr int kSettling = 3;
  constexpr int kMeasured = 12;
  constexpr int kBatches = 100;  // in a second, so that the moves are spread over it
  const TestServer server("", words("--preset fronts --ephemeral"));
  const int pid = server.process->pid();
  pin_server(pid);
  server.ctl_text("time set " + date);
  Dialect dialect = grpc_dialect({});
  dialect.hello = [](int number, bool) {
    return open_grpc_stream("/almanac.v1.WorldService/FollowSky") + follow_request(number, 0);
  };
  Crowd crowd;
  crowd.join(server.endpoints.listen, dialect, kFollowers);
  server.ctl_text("time resume");
  int second = 0;
  const auto walk_for = [&](int seconds) {
    auto due = Steady::now();
    for (const int last = second + seconds; second < last; ++second) {
      for (int batch = 0; batch < kBatches; ++batch) {
        for (int number = batch; number < kFollowers; number += kBatches)
          crowd.send(number, follow_request(number, second + 1));
        crowd.read_for((due += std::chrono::milliseconds(1'000 / kBatches)) - Steady::now());
      }
    }
  };
  walk_for(kSettling);
  const double cpu_before = cpu_seconds(pid);
  const auto delivered_before = crowd.delivered();
  walk_for(kMeasured);
  return {(cpu_seconds(pid) - cpu_before) / kMeasured,
          static_cast<double>(crowd.delivered() - delivered_before) / kMeasured};
}

}  // namespace

void compare_followers() {
  fmt::print(
      "\n| {} followers in | Cores | Against summer | Frames a second | CPU a frame | Against "
      "summer |\n|---|---|---|---|---|---|\n",
      kFollowers);
  const FollowCost summer = follow_in("summer:15");
  for (const auto& [name, cost] :
       {std::pair{"Midsummer", summer}, {"Midwinter", follow_in("winter:15")}})
    fmt::print("| {} | {:.2f} | {:.2f} | {:.0f} | {:.0f} µs | {:.2f} |\n", name, cost.cores,
               cost.cores / summer.cores, cost.frames_a_second, cost.frame_us(),
               cost.frame_us() / summer.frame_us());
  std::cout.flush();
}

}  // namespace almanac::test
