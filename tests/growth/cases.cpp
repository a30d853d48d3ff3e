// almanac-growth [CASE...] runs each case at its size and at ten times that, and prints a table.
#include <SQLiteCpp/Database.h>
#include <spdlog/spdlog.h>

#include <future>
#include <list>
#include <set>

#include "almanac/v1/play_service.pb.h"
#include "shared/sky/timeline/temperature.hpp"
#include "tests/bench/usage.hpp"
#include "tests/growth/stall_probe.hpp"
#include "tests/support/test_relay.hpp"
#include "tests/support/test_world.hpp"
#include "tests/support/update_listener.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;

struct Finding {
  Stalls stalls;
  std::string figure;  // what else the case has measured
};

// Zones named z0, z1 and so on, which tile the map. The first `deserts` of them are deserts.
std::string tiled_world(int zones, int deserts = 0) {
  constexpr std::array kBiomes{"forest", "wetland", "tundra", "mountains", "temperate_plains"};
  const double height = 96'000.0 / zones;
  std::string toml;
  for (int i = 0; i < zones; ++i) {
    const int row = i / 100;
    toml +=
        fmt::format("[[zones]]\nid = 'z{}'\nbiome = '{}'\nrect = [{:.1f}, {:.1f}, 12.8, {:.1f}]\n",
                    i, i < deserts ? "desert" : kBiomes.at(i % kBiomes.size()), 12.8 * (i % 100),
                    height * row, height);
  }
  return toml;
}

rpc::Caller patient(rpc::Caller caller) {
  caller.timeout = 30min;
  return caller;
}

void reload(const TestServer& server, const std::string& rules) {
  server.files.write("world.toml", rules);
  call<v1::ReloadConfigResponse>(patient(server.admin()));
}

void advance(const TestServer& server, std::string_view length) {
  call<v1::AdvanceTimeResponse>(patient(server.admin()),
                                fmt::format(R"({{"length": {{"text": "{}"}}}})", length));
}

class Guest : public PlayStream {
 public:
  Guest(const TestServer& server, const std::string& name) : PlayStream(server.endpoints.listen) {
    join(name);
  }

  void visit() {
    read();
    finish_writing();
    end();
  }

  void say(const std::string& words) {
    v1::PlayRequest request;
    request.mutable_input()->set_number(++said_);
    request.mutable_input()->set_verb(v1::VERB_SAY);
    request.mutable_input()->set_text(words);
    write(request.SerializeAsString());
  }

  void await_answers() {
    for (v1::PlayResponse update; update.applied() < said_;) update.ParseFromString(read().value());
  }

 private:
  int said_ = 0;
};

Finding accents(int count) {
  std::string flood = "e";
  for (int i = 0; i < count / 2; ++i) flood += "\u0301\u0323";
  const TestServer server;
  Guest talker(server, "Talker");
  StallProbe probe(server);
  const auto start = Steady::now();
  Guest(server, flood).end();
  talker.say(flood);
  talker.await_answers();
  server.watch(R"({"zone_id": ")" + flood + "\"}").end();
  const double ms = ms_since(start);
  return {probe.stop(),
          fmt::format("A join, a line of chat and a zone id are refused in {:.0f} ms", ms)};
}

Finding removed_zone(int zones) {
  auto rules = tiled_world(zones);
  const TestServer server(rules);
  std::list<Stream<v1::WatchSkyResponse>> watchers;
  for (int i = 0; i < zones * 3 / 100; ++i)
    watchers.emplace_back(server.endpoints.listen, R"({"zone_id": "z7"})").next();
  StallProbe probe(server);
  reload(server, rules.replace(rules.find("'z7'"), 4, "'renamed'"));
  for (auto& watcher : watchers) watcher.end();
  return {probe.stop(), fmt::format("{} watchers lose their zone", watchers.size())};
}

Finding biomes(int count) {
  std::string rules = "weather.default_biome_id = 'b0'\n[biomes]\n";
  for (int i = 0; i < count; ++i) rules += fmt::format("b{}.weather_weights.clear = 1\n", i);
  const TestServer server("weather.momentum = 0.5");
  StallProbe probe(server);
  server.files.write("world.toml", rules);
  const auto outcome = outcome_of<v1::ReloadConfigRequest>(patient(server.admin()), "{}");
  return {probe.stop(),
          fmt::format("{}; memory peaks at {:.0f} MiB", outcome == "OK" ? "Accepted" : "Refused",
                      memory_mib(server.process->pid(), "VmHWM:"))};
}

Finding lightning(int plots) {
  const TestServer server(
      fmt::format("world = {{ width_plots = 400, height_plots = {} }}", plots / 400));
  server.ctl_text("weather force all storm --intensity 1");
  StallProbe probe(server);
  v1::ListLightningRequest request;
  std::size_t largest = 0;
  int strikes = 0;
  do {
    v1::ListLightningResponse page;
    if (const auto failure = server.world().call(request, page))
      throw std::runtime_error(failure->message);
    largest = std::max(largest, page.ByteSizeLong());
    strikes += page.strikes_size();
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  return {probe.stop(), fmt::format("{} strikes; the largest page is {:.1f} MB", strikes,
                                    static_cast<double>(largest) / 1e6)};
}

Finding advance_a_year(int zones) {
  const TestServer server(tiled_world(zones));
  StallProbe probe(server);
  const auto start = Steady::now();
  advance(server, "1y");
  const double seconds = ms_since(start) / 1000;
  return {probe.stop(), fmt::format("It takes {:.1f} s", seconds)};
}

Finding reloads(int count) {
  constexpr int kZones = 10'000;
  TestServer server(tiled_world(kZones));
  const auto restart = [&] {
    server.stop();
    const auto start = Steady::now();
    server.start();
    return fmt::format("{:.2f} s and {:.0f} MiB", ms_since(start) / 1000,
                       memory_mib(server.process->pid(), "VmRSS:"));
  };
  const auto before = restart();
  StallProbe probe(server);
  for (int i = 1; i <= count; ++i) {
    advance(server, "1h");
    reload(server, tiled_world(kZones, i));
  }
  const Stalls stalls = probe.stop();
  return {stalls, fmt::format("A start takes {}, against {} before them", restart(), before)};
}

Finding close_reloads(int count) {
  const auto rules = [](int number) {
    return fmt::format("weather.jitter = {}", 0.01 * (number % 7));
  };
  const TestServer server(rules(0));
  TestWorld twin(settings_of(rules(0)));
  const auto microseconds = [&] {
    constexpr int kQueries = 10'000;
    const auto zone = twin.view().rules().unzoned();
    const auto start = Steady::now();
    for (int i = 0; i < kQueries; ++i)
      temperature_at(*twin.view().timeline, zone, twin.now() + i * kInstant);
    return 1000 * ms_since(start) / kQueries;
  };
  const double before = microseconds();
  StallProbe probe(server);
  for (int i = 1; i <= count; ++i) {
    advance(server, "1m");
    reload(server, rules(i));
    twin.advance(kMinute);
    twin.reload(settings_of(rules(i)));
  }
  return {probe.stop(), fmt::format("A temperature costs {:.1f} µs, against {:.1f} before them",
                                    microseconds(), before)};
}

Finding names(int count) {
  constexpr int kNewcomers = 50;
  TestServer server;
  Guest(server, "First").visit();
  server.stop();
  SQLite::Database(server.files.path("data/world.db"), SQLite::OPEN_READWRITE)
      .exec(fmt::format(
          "WITH RECURSIVE number(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM number WHERE n < {0}) "
          "INSERT INTO player (id, name, token_hash, banned, x, y, thirst, hunger, stamina, deeds, "
          "food, wood, stone, fine_wood, seeds) "
          "SELECT n, 'Old ' || n, token_hash, 0, n % 1280, n % 953, thirst, hunger, stamina, 0, 0, "
          "0, 0, 0, 0 FROM number, player "
          "WHERE id = 1; UPDATE clock SET last_player_id = {0}",
          count - kNewcomers));
  server.start();
  const auto cpu_per_join = [&](const std::function<std::string(int)>& name) {
    const double before = cpu_seconds(server.process->pid(), "world");
    for (int i = 0; i < kNewcomers; ++i) Guest(server, name(i)).visit();
    return 1000 * (cpu_seconds(server.process->pid(), "world") - before) / kNewcomers;
  };
  StallProbe probe(server);
  const double newcomer = cpu_per_join([](int i) { return fmt::format("New {}", i); });
  const double returning = cpu_per_join([](int /*i*/) { return "First"; });
  server.try_ctl(words("player kick Nobody"));
  server.ctl_text("player delete --away-for 1d");
  return {probe.stop(), fmt::format("A newcomer costs {:.2f} ms, and a returning player {:.2f}",
                                    newcomer, returning)};
}

Finding chat(int zones) {
  const TestServer server(tiled_world(zones));
  std::list<Guest> guests;
  for (int i = 0; i < 500; ++i) guests.emplace_back(server, fmt::format("Guest {}", i));
  for (Guest& guest : guests) guest.read();
  StallProbe probe(server);
  for (int round = 0; round < 2; ++round) {
    for (Guest& guest : guests) guest.say("Nice weather for it");
    for (Guest& guest : guests) guest.await_answers();
  }
  return {probe.stop(), "500 players say two lines each"};
}

Finding relay(int zones) {
  const TestNats nats;
  const TestServer server(tiled_world(zones), {"--nats", nats.url()});
  const TestRelay relayed(nats.url());
  const UpdateListener updates(nats.url());
  if (!relayed.comes_to_serve()) throw std::runtime_error("the relay has no sky");
  Stream<v1::WatchSkyResponse> watcher(relayed.endpoints.listen);
  watcher.next();
  StallProbe probe(server);
  const auto before = updates.bytes();
  std::this_thread::sleep_for(5s);
  const double kb_a_second = static_cast<double>(updates.bytes() - before) / 5000;

  server.ctl_text("weather force all storm");
  std::list<std::future<std::string>> calls;
  for (int i = 0; i < 24; ++i) {
    calls.push_back(std::async(std::launch::async, [&relayed, i] {
      const auto caller = patient(relayed.world());
      return i < 4 ? outcome_of<v1::ListLightningRequest>(
                         caller, fmt::format(R"({{"length": {{"text": "{}h"}}}})", 30 + i))
                   : outcome_of<v1::GetForecastRequest>(caller,
                                                        fmt::format(R"({{"zone_id": "z{}"}})", i));
    }));
  }
  const auto failed =
      std::ranges::count_if(calls, [](auto& outcome) { return outcome.get() != "OK"; });
  return {
      probe.stop(),
      fmt::format("NATS carries {:.1f} kB a second at rest. Of 4 slow calls and 20 others, {} fail",
                  kb_a_second, failed)};
}

struct GrowthCase {
  std::string_view name;
  std::string_view unit;
  int size;  // it is also run at ten times this
  Finding (*run)(int size);
};

constexpr auto kCases = std::to_array<GrowthCase>({
    {"accents", "accents", 3'000, accents},
    {"removed-zone", "zones", 1'000, removed_zone},
    {"biomes", "biomes", 1'000, biomes},
    {"lightning", "plots", 16'000, lightning},
    {"advance", "zones", 1'000, advance_a_year},
    {"reloads", "reloads", 33, reloads},
    {"close-reloads", "reloads", 52, close_reloads},
    {"names", "names", 10'000, names},
    {"chat", "zones", 1'000, chat},
    {"relay", "zones", 1'000, relay},
});

}  // namespace

}  // namespace almanac::test

int main(int count, char** arguments) try {
  constexpr double kTargetMs = 100;
  spdlog::set_level(spdlog::level::warn);
  const std::set<std::string_view> chosen(arguments + 1, arguments + count);
  const auto cell = [](double ms) {
    return fmt::format("{:.0f} ms{}", ms, ms < kTargetMs ? "" : " (over)");
  };
  fmt::print("| Case | Size | The world's thread | The fan-out | Also |\n|---|---|---|---|---|\n");
  for (const auto& each : almanac::test::kCases) {
    if (!chosen.empty() && !chosen.contains(each.name)) continue;
    for (const int size : {each.size, 10 * each.size}) {
      const auto [stalls, figure] = each.run(size);
      fmt::print("| {} | {} {} | {} | {} | {} |\n", each.name, size, each.unit,
                 cell(stalls.world_ms), cell(stalls.fanout_ms), figure);
      static_cast<void>(std::fflush(stdout));
    }
  }
} catch (const std::exception& error) {
  static_cast<void>(std::fputs(error.what(), stderr));
  return 1;
}
