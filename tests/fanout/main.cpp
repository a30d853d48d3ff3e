// What a watcher and a player cost, in Almanac and beside it. It prints the tables of
// docs/scaling.md.
//   almanac-fanout-bench [http|frames|idle|stalled|relays|players|founders|followers]...
//   [WATCHERS]...
// For profiling, ALMANAC_SUBJECT picks one row by its name, and ALMANAC_PLAYERS one count of
// players.
#include <fmt/format.h>
#include <sys/resource.h>

#include <iostream>
#include <set>

#include "tests/bench/usage.hpp"
#include "tests/fanout/followers.hpp"
#include "tests/fanout/founders.hpp"
#include "tests/fanout/players.hpp"
#include "tests/fanout/relay_queries.hpp"
#include "tests/fanout/subjects.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;

constexpr auto kParts = std::to_array<std::string_view>(
    {"http", "frames", "idle", "stalled", "relays", "players", "founders", "followers"});

constexpr int kRuns = 3;
constexpr int kRounds = 12;
constexpr auto kRoundGap = 110ms;  // Almanac sends at most ten frames a second

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

struct Cost {
  double frame_us = 0;
  double kib = 0;
  double median_ms = 0;
  double last_ms = 0;
};

Cost median(const std::vector<Cost>& runs) {
  Cost middle;
  for (const auto figure : {&Cost::frame_us, &Cost::kib, &Cost::median_ms, &Cost::last_ms}) {
    std::vector<double> values(runs.size());
    std::ranges::transform(runs, values.begin(), figure);
    middle.*figure = median(values);
  }
  return middle;
}

// The CPU is all that the process uses from the first change to the last, whatever for.
Cost run_rounds(Crowd& crowd, int pid, const std::function<void()>& change, int rounds = kRounds) {
  std::vector<Cost> each;
  const double cpu_before = cpu_seconds(pid);
  const auto delivered_before = crowd.delivered();
  for (int round = 0; round < rounds; ++round) {
    const auto delays = crowd.await_all(change);
    each.push_back({.median_ms = median(delays), .last_ms = delays.back()});
    crowd.read_for(kRoundGap);
  }
  Cost cost = median(each);
  cost.frame_us = 1e6 * (cpu_seconds(pid) - cpu_before) /
                  static_cast<double>(crowd.delivered() - delivered_before);
  return cost;
}

Cost measure(const Subject& subject, int watchers) {
  pin_server(subject.pid);
  Crowd crowd;
  crowd.join(subject.address, subject.dialect, 1);  // pays for whatever is set up only once
  run_rounds(crowd, subject.pid, subject.change, 1);
  const double memory_before = memory_mib(subject.pid, "VmRSS:");
  crowd.join(subject.address, subject.dialect, watchers - 1);
  run_rounds(crowd, subject.pid, subject.change, 2);
  Cost cost = run_rounds(crowd, subject.pid, subject.change);
  cost.kib = 1024 * (memory_mib(subject.pid, "VmRSS:") - memory_before) / watchers;
  return cost;
}

using Subjects = std::vector<std::pair<std::string, std::function<Subject()>>>;

Subjects grpc_subjects(const std::string& frame) {
  return {{"Bare sockets", [=] { return yardstick_subject("bare", frame); }},
          {"Plain gRPC", [=] { return yardstick_subject("grpc", frame); }},
          {"Redis", [=] { return redis_subject(frame); }},
          {"NATS", [=] { return nats_subject(frame); }},
          {"Almanac, 1 zone", [] { return almanac_subject(1); }},
          {"Almanac, 1 zone, on disk", [] { return almanac_subject(1, {}); }},
          {"Almanac, 1,000 zones", [] { return almanac_subject(1'000); }}};
}

Subjects http_subjects(const std::string& frame) {
  using enum Over;
  return {
      {"Bare sockets", [=] { return yardstick_subject("bare", frame); }},
      {"Redis", [=] { return redis_subject(frame); }},
      {"NATS", [=] { return nats_subject(frame); }},
      {"nchan, events", [=] { return nchan_subject(frame, kEventStream); }},
      {"nchan, WebSocket", [=] { return nchan_subject(frame, kWebSocket); }},
      {"Almanac, events", [] { return almanac_http_subject(kEventStream); }},
      {"Almanac, WebSocket", [] { return almanac_http_subject(kWebSocket); }},
      {"Almanac, events, 1,000 zones", [] { return almanac_http_subject(kEventStream, 1'000); }},
      {"nchan, events, TLS", [=] { return nchan_subject(frame, kEventStream, true); }},
      {"Almanac, events, TLS", [] { return almanac_http_subject(kEventStream, 1, true); }}};
}

// The first subject is the floor.
void compare_frames(const std::vector<int>& counts, const std::string& frame,
                    Subjects (*subjects_for)(const std::string&)) {
  Subjects subjects = subjects_for(frame);
  if (const char* only = std::getenv("ALMANAC_SUBJECT"))
    subjects.erase(std::remove_if(subjects.begin() + 1, subjects.end(),
                                  [&](const auto& each) { return each.first != only; }),
                   subjects.end());
  fmt::print(
      "\nFrames of {} bytes\n\n| Watchers | Server | CPU a frame | Against the floor | Memory a "
      "watcher | To the median | To the last |\n|---|---|---|---|---|---|---|\n",
      frame.size());
  for (const int watchers : counts) {
    std::vector<std::vector<Cost>> runs(subjects.size());
    for (std::size_t turn = 0; turn < kRuns * subjects.size(); ++turn)
      runs[turn % subjects.size()].push_back(
          measure(subjects[turn % subjects.size()].second(), watchers));
    for (std::size_t i = 0; i < subjects.size(); ++i) {
      const Cost cost = median(runs[i]);
      fmt::print("| {} | {} | {:.1f} µs | {:.2f} | {:.1f} KiB | {:.0f} ms | {:.0f} ms |\n",
                 watchers, subjects[i].first, cost.frame_us,
                 cost.frame_us / median(runs[0]).frame_us, cost.kib, cost.median_ms, cost.last_ms);
    }
    std::cout.flush();
  }
}

// CPU microseconds a second for each watcher.
double idle_cost(const Subject& subject, int watchers, int seconds) {
  pin_server(subject.pid);
  Crowd crowd;
  crowd.join(subject.address, subject.dialect, watchers);
  crowd.read_for(2s);
  const double before = cpu_seconds(subject.pid);
  for (int second = 0; second < seconds; ++second) {
    if (subject.change) subject.change();
    crowd.read_for(1s);
  }
  return 1e6 * (cpu_seconds(subject.pid) - before) / seconds / watchers;
}

void compare_idle(int watchers) {
  const double redis = idle_cost(redis_subject(usual_frame()), watchers, 20);
  const double almanac = idle_cost(idle_almanac_subject(), watchers, 120);
  fmt::print(
      "\n| {} idle watchers | CPU a second for each |\n|---|---|\n| Redis, sent the time each "
      "second | {:.2f} µs |\n| Almanac | {:.2f} µs, or {:.2f} of that |\n",
      watchers, redis, almanac, almanac / redis);
}

void compare_stalled(int watchers, std::string_view over, const std::function<Subject()>& start) {
  fmt::print(
      "\n| {} watchers over {} | To the median reader | To the last | Growth of memory over 60 "
      "more "
      "changes |\n|---|---|---|---|\n",
      watchers, over);
  std::array<std::vector<Cost>, 2> runs;
  for (int turn = 0; turn < 2 * kRuns; ++turn) {
    const Subject subject = start();
    pin_server(subject.pid);
    Crowd crowd;
    for (int batch = 0; batch < 5; ++batch) {
      crowd.join(subject.address, subject.dialect, watchers / 50, turn % 2 == 1);
      crowd.join(subject.address, subject.dialect, watchers / 5 - watchers / 50);
    }
    // The server feels a stalled reader only once the buffers between them are full.
    const auto skipped = [&] {
      return metric(subject.endpoints.metrics, "almanac_skipped_frames_total");
    };
    for (int tries = 0; tries == 0 || (turn % 2 == 1 && skipped() < watchers / 2.0); ++tries) {
      if (tries == 100) throw std::runtime_error("the stalled watchers miss no frames");
      run_rounds(crowd, subject.pid, subject.change, 10);
    }
    const double before = memory_mib(subject.pid, "VmRSS:");
    runs[turn % 2].push_back(run_rounds(crowd, subject.pid, subject.change, 60));
    runs[turn % 2].back().kib = 1024 * (memory_mib(subject.pid, "VmRSS:") - before);
  }
  for (const auto& [name, cost] :
       {std::pair{"All reading", median(runs[0])}, {"A tenth stalled", median(runs[1])}})
    fmt::print("| {} | {:.0f} ms | {:.0f} ms | {:.0f} KiB |\n", name, cost.median_ms, cost.last_ms,
               cost.kib);
}

void compare_relays(const std::vector<int>& counts) {
  fmt::print(
      "\n| Watchers behind two relays | The server's CPU, at a change a second | The relays' CPU a "
      "frame | To the median | To the last |\n|---|---|---|---|---|\n");
  for (const int watchers : counts) {
    const TestNats nats;
    const Subject server = almanac_subject(1, {"--ephemeral", "--nats", nats.url()});
    const std::array relays{TestRelay(nats.url()), TestRelay(nats.url())};
    const auto relays_cpu = [&] {
      return cpu_seconds(relays[0].process->pid()) + cpu_seconds(relays[1].process->pid());
    };
    Crowd crowd;
    for (const int pid :
         {nats.process->pid(), server.pid, relays[0].process->pid(), relays[1].process->pid()})
      pin_server(pid);
    for (const TestRelay& relay : relays)
      crowd.join(relay.endpoints.listen, server.dialect, watchers / 2);
    const std::array before{cpu_seconds(server.pid), relays_cpu()};
    std::vector<Cost> rounds;
    for (auto next = Steady::now() + 1s; rounds.size() < kRounds; next += 1s) {
      rounds.push_back(run_rounds(crowd, server.pid, server.change, 1));
      crowd.read_for(next - Steady::now());
    }
    fmt::print("| {} | {:.2f}% of a core | {:.1f} µs | {:.0f} ms | {:.0f} ms |\n", watchers,
               100 * (cpu_seconds(server.pid) - before[0]) / kRounds,
               1e6 * (relays_cpu() - before[1]) / kRounds / watchers, median(rounds).median_ms,
               median(rounds).last_ms);
  }
}

double bare_call_us() {
  constexpr int kSockets = 500;
  std::vector<Cost> runs(kRuns);
  for (Cost& run : runs) run = measure(yardstick_subject("bare", usual_frame()), kSockets);
  return median(runs).frame_us;
}

void run_parts(const Arguments& arguments) {
  std::set<std::string> parts;
  std::vector<int> counts;
  for (const auto& word : arguments) {
    if (std::isdigit(word[0]) != 0) {
      counts.push_back(std::stoi(word));
    } else if (std::ranges::count(kParts, word) > 0) {
      parts.insert(word);
    } else {
      throw std::runtime_error(
          fmt::format("choose from {}; not {}", fmt::join(kParts, ", "), word));
    }
  }
  if (counts.empty()) counts = {1'000, 5'000, 15'000};
  rlimit descriptors{};
  getrlimit(RLIMIT_NOFILE, &descriptors);
  descriptors.rlim_cur = descriptors.rlim_max;
  if (setrlimit(RLIMIT_NOFILE, &descriptors) != 0 ||
      descriptors.rlim_max < std::ranges::max(counts) + 300U)
    throw std::runtime_error(fmt::format("the limit of {} descriptors is too low; see ulimit -Hn",
                                         descriptors.rlim_max));
  rpc::route_grpc_log(nullptr);
  pin_crowd();
  const auto wants = [&](const std::string& part) { return parts.empty() || parts.contains(part); };
  if (wants("http")) compare_frames(counts, usual_json_frame(), http_subjects);
  if (wants("frames")) compare_frames(counts, usual_frame(), grpc_subjects);
  if (wants("idle")) compare_idle(counts.back());
  if (const int watchers = counts[counts.size() / 2]; wants("stalled")) {
    compare_stalled(watchers, "server-sent events",
                    [] { return almanac_http_subject(Over::kEventStream); });
    compare_stalled(watchers, "gRPC", [] { return almanac_subject(1); });
  }
  if (wants("relays")) {
    compare_relays(counts);
    compare_relay_queries();
  }
  if (wants("players")) compare_players(bare_call_us);
  if (wants("founders")) compare_founders();
  if (wants("followers")) compare_followers();
}

}  // namespace
}  // namespace almanac::test

int main(int argc, char** argv) {
  try {
    almanac::test::run_parts({argv + 1, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "almanac-fanout-bench: " << error.what() << '\n';
    return 1;
  }
}
