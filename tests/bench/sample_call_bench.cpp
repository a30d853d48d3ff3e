// The real server's processor time for the basics at 5,000 places: one SampleSky, against a GetSky
// for each. Both ask about places that the server has seen, on a connection that stays open.
#include <benchmark/benchmark.h>

#include <random>

#include "shared/wire/json/json.hpp"
#include "tests/bench/usage.hpp"
#include "tests/support/http_client.hpp"
#include "tests/support/socket.hpp"

namespace almanac::test {
namespace {

constexpr int kCreatures = 5'000;
constexpr int kSamplesInATurn = 100;

v1::SampleSkyRequest creatures() {
  auto request = from_json<v1::SampleSkyRequest>(
      R"({"fields": ["kind", "intensity", "temperature_c", "precip_mm_per_hour"]})");
  std::mt19937_64 random(1);
  for (int i = 0; i < kCreatures; ++i) {
    request.add_x(std::uniform_real_distribution(0.0, 1'280.0)(random));
    request.add_y(std::uniform_real_distribution(0.0, 960.0)(random));
  }
  return request;
}

// Gives a function that makes the call, and throws unless it succeeds.
using Prepare = std::function<std::function<void()>(const google::protobuf::Message& request)>;

void compare_calls(benchmark::State& state, const TestServer& server, const Prepare& prepare) {
  const v1::SampleSkyRequest all = creatures();
  std::vector<std::function<void()>> skies;
  for (int i = 0; i < kCreatures; ++i) {
    v1::GetSkyRequest one;
    one.mutable_position()->set_x(all.x(i));
    one.mutable_position()->set_y(all.y(i));
    skies.push_back(prepare(one));
  }
  const std::vector samples(kSamplesInATurn, prepare(all));
  const auto seconds_for = [&](const std::vector<std::function<void()>>& calls) {
    const double before = cpu_seconds(server.process->pid());
    for (const auto& call : calls) call();
    return cpu_seconds(server.process->pid()) - before;
  };
  seconds_for(skies);
  samples.front()();
  double singly = 0;
  double at_once = 0;
  for ([[maybe_unused]] auto turn : state) {
    singly += seconds_for(skies);
    at_once += seconds_for(samples) / kSamplesInATurn;
  }
  const auto points = static_cast<double>(state.iterations() * kCreatures);
  state.counters["get_sky_ns"] = 1e9 * singly / points;
  state.counters["sample_ns"] = 1e9 * at_once / points;
  state.counters["ratio"] = at_once / singly;
}

void sample_over_http(benchmark::State& state) {
  const TestServer server("", http_flags + words("--preset fronts"));
  const Socket socket(server.endpoints.http);
  compare_calls(state, server, [&](const google::protobuf::Message& request) {
    const std::string& type = request.GetDescriptor()->name();
    return [&socket,
            bytes = post_request(type.substr(0, type.rfind("Request")), wire::to_json(request))] {
      socket.send(bytes);
      const auto reply = socket.read_through("}\n");
      if (!reply.starts_with("HTTP/1.1 200")) throw std::runtime_error(reply);
    };
  });
}

void sample_over_grpc(benchmark::State& state) {
  const TestServer server("", words("--preset fronts"));
  const rpc::Caller caller = server.world();
  compare_calls(state, server, [&](const google::protobuf::Message& request) {
    const std::shared_ptr<google::protobuf::Message> kept(request.New());
    kept->CopyFrom(request);
    return [&caller, kept] {
      v1::GetWorldRequest any_reply;
      if (const auto failure = caller.call(*kept, any_reply))
        throw std::runtime_error(failure->message);
    };
  });
}

BENCHMARK(sample_over_http)->Iterations(5)->Unit(benchmark::kSecond);
BENCHMARK(sample_over_grpc)->Iterations(5)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace almanac::test
