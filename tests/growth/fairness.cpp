// almanac-fairness [LOAD...] [http|grpc|nginx...] times another client's GetSky and a player's step
// while many connections repeat the dearest legal calls. It fails if a target is missed.
#include <boost/algorithm/string/replace.hpp>
#include <fstream>
#include <future>
#include <set>
#include <sstream>

#include "almanac/v1/play_service.pb.h"
#include "tests/bench/usage.hpp"
#include "tests/growth/loads.hpp"
#include "tests/growth/stall_probe.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;

constexpr double kMedianMs = 20;
constexpr double kWorstMs = 100;
constexpr double kBudgetMib = 256;
constexpr auto kLength = 6s;

// The shipped recipe. Only its clients' side has no TLS, so that they take little of the machine.
class Nginx {
 public:
  explicit Nginx(const TestServer& server) : address("127.0.0.1:" + free_port()) {
    std::stringstream shipped;
    shipped << std::ifstream(source_path("deploy/nginx.conf")).rdbuf();
    std::string site = shipped.str();
    for (const auto& [from, to] : std::map<std::string, std::string>{
             {"listen 443 ssl", "listen " + address},
             {"127.0.0.1:7702", server.endpoints.http},
             {"/etc/ssl/almanac/fullchain.pem", server.files.path("data/tls.crt")},
             {"/etc/ssl/almanac/privkey.pem", server.files.path("data/tls.key")},
             {"/var/log/nginx/", files_.path("")}}) {
      boost::replace_all(site, from, to);
    }
    for (const auto* kind : {"client_body", "proxy", "fastcgi", "uwsgi", "scgi"})
      site += fmt::format("{}_temp_path {};", kind, files_.path(kind));
    const auto config = fmt::format(
        "daemon off; master_process off; pid {}; error_log stderr notice; worker_rlimit_nofile "
        "4096; events {{ worker_connections 2048; }} http {{ access_log off; {} }}",
        files_.path("nginx.pid"), site);
    process_.emplace(Arguments{"nginx", "-e", "stderr", "-c", files_.write("nginx.conf", config)});
    process_->await_start([&] { return std::filesystem::exists(files_.path("nginx.pid")); });
  }

  const std::string address;

 private:
  Scratch files_;
  std::optional<Process> process_;
};

struct Times {
  double median = 0;
  double worst = 0;

  bool is_fair() const { return median < kMedianMs && worst < kWorstMs; }
  std::string cell() const {
    return fmt::format("{:.1f}, {:.0f}{}", median, worst, is_fair() ? "" : " (over)");
  }
};

Times time_each(std::chrono::milliseconds gap, const std::function<void()>& act) {
  std::vector<double> times;
  for (const auto end = Steady::now() + kLength; Steady::now() < end;) {
    std::this_thread::sleep_for(gap);
    const auto start = Steady::now();
    act();
    times.push_back(ms_since(start));
  }
  std::ranges::sort(times);
  return {times[times.size() / 2], times.back()};
}

std::string step_json(int number) {
  return fmt::format(R"({{"input": {{"number": {}, "verb": "VERB_STEP", "direction": "{}"}}}})",
                     number, number % 2 == 0 ? "DIRECTION_EAST" : "DIRECTION_WEST");
}

// Those who mind their own business. They are connected before the load begins.
struct Bystanders {
  std::function<void()> get_sky;
  std::function<void()> step;
};

Bystanders over_http(const std::string& address) {
  const auto asker = std::make_shared<Socket>(address);
  const auto player = std::make_shared<Socket>(address);
  player->send(play_upgrade());
  player->read_through("\r\n\r\n");
  player->send(masked_frame(join_json("Walker")));
  player->read_through("applied");
  return {[asker] {
            if (http_get(*asker, "GetSky") != 200) throw std::runtime_error("GetSky was refused");
          },
          [player, number = 0]() mutable {
            player->send(masked_frame(step_json(++number)));
            player->read_through(fmt::format(R"("applied":"{}")", number));
          }};
}

Bystanders over_grpc(const TestServer& server) {
  const auto player = std::make_shared<PlayStream>(server.endpoints.listen);
  player->send(join_json("Walker"));
  player->read();
  return {[caller = server.world()] { call<v1::GetSkyResponse>(caller); },
          [player, number = 0]() mutable {
            player->send(step_json(++number));
            for (v1::PlayResponse update; update.applied() < number;)
              update.ParseFromString(player->read().value());
          }};
}

// Runs in a process of its own, since gRPC's clients in one process do each other's reading. Prints
// how many answers the load got.
[[noreturn]] void be_greedy(std::string_view name, std::string_view route, const char* address) {
  const Load& load = *std::ranges::find(loads(), name, &Load::name);
  std::atomic<std::int64_t> answers = 0;
  std::atomic<bool> has_failed = false;
  for (int number = 0; number < load.connections; ++number) {
    std::thread([&, number] {
      try {
        (route == "grpc" ? load.over_grpc : load.over_http)({address, number, answers});
      } catch (const std::exception& error) {
        has_failed = true;
        fmt::print(stderr, "A client failed: {}\n", error.what());
      }
    }).detach();
  }
  std::this_thread::sleep_for(kLength);
  fmt::print("{}\n", answers.load());
  static_cast<void>(std::fflush(stdout));
  std::_Exit(has_failed ? 1 : 0);
}

bool measure(const Load& load, std::string_view route) {
  // A cap on memory, such as a small host might set.
  TestServer server(
      "[weather.fronts]\n[play]\nmax_players = 200\n[world_clock]\nstart = '4185d'",
      http_flags + words(route == "nginx" ? "--tls --open --trusted-proxy 127.0.0.1" : ""));
  server.process->limit(RLIMIT_AS, 1'536'000'000);
  server.ctl_text("time advance 120d");  // to midwinter, with a log of events
  server.ctl_text("time resume");
  std::optional<Nginx> nginx;
  if (route == "nginx") nginx.emplace(server);
  const std::string address = route == "grpc" ? server.endpoints.listen
                              : nginx         ? nginx->address
                                              : server.endpoints.http;
  const Bystanders others = route == "grpc" ? over_grpc(server) : over_http(address);
  others.get_sky();

  // The load's own work must not keep the server or the bystanders from the processors.
  Process greedy({"nice", "-n", "19", program("almanac-fairness"), "--be", std::string(load.name),
                  std::string(route), address});
  auto steps = std::async(std::launch::async, time_each, 500ms, others.step);
  const Times sky = time_each(10ms, others.get_sky);
  const Times step = steps.get();
  const double mib = memory_mib(server.process->pid(), "VmHWM:");
  const int load_status = greedy.wait();
  const std::int64_t served = std::stoll(greedy.out());
  const int status = server.stop();
  fmt::print("| {} | {} | {} | {} | {:.0f}{} | {} |\n", load.name, route, sky.cell(), step.cell(),
             mib, mib < kBudgetMib ? "" : " (over)", served);
  if (status != 0 || load_status != 0)
    fmt::print("The server's status was {}. {}\n", status, greedy.err().substr(0, 200));
  static_cast<void>(std::fflush(stdout));
  return sky.is_fair() && step.is_fair() && mib < kBudgetMib && served > 0 && status == 0 &&
         load_status == 0;
}

}  // namespace
}  // namespace almanac::test

int main(int count, char** arguments) try {
  if (count == 5 && std::string_view(arguments[1]) == "--be")
    almanac::test::be_greedy(arguments[2], arguments[3], arguments[4]);
  const std::set<std::string_view> chosen(arguments + 1, arguments + count);
  std::vector<std::string_view> routes{"http", "grpc", "nginx"};
  const auto is_left_out = [&](std::string_view name) { return !chosen.contains(name); };
  if (!std::ranges::all_of(routes, is_left_out)) std::erase_if(routes, is_left_out);
  std::vector loads(almanac::test::loads().begin(), almanac::test::loads().end());
  const auto is_load_left_out = [&](const auto& load) { return is_left_out(load.name); };
  if (!std::ranges::all_of(loads, is_load_left_out)) std::erase_if(loads, is_load_left_out);
  fmt::print(
      "| Load | Over | GetSky: median, worst ms | A step: the same | MiB | Served |\n"
      "|---|---|---|---|---|---|\n");
  bool is_fair = true;
  for (const auto& load : loads) {
    for (const auto route : routes) is_fair = almanac::test::measure(load, route) && is_fair;
  }
  return is_fair ? 0 : 1;
} catch (const std::exception& error) {
  static_cast<void>(std::fputs(error.what(), stderr));
  return 1;
}
