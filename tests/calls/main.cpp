// How long every call and every command takes. It prints the tables of docs/scaling.md.
//   almanac-calls-bench [small|large|travellers]...
// For profiling, ALMANAC_ONLY is a regular expression that picks calls and commands by name.
#include <fmt/format.h>
#include <sys/wait.h>

#include <iostream>
#include <regex>

#include "tests/calls/recipes.hpp"
#include "tests/calls/travellers.hpp"

namespace almanac::test {
namespace {

using Milliseconds = std::chrono::duration<double, std::milli>;

constexpr std::array kWorlds{WorldSize{"small", 0, 32, 10, 10, 10, 1, 1},
                             WorldSize{"large", 10'000, 100, 1'000, 1'000, 1'000, 50, 500}};

constexpr std::size_t kMostRuns = 9;
constexpr Milliseconds kEnough{500};  // no further run begins once a row has taken this long

// Times one run, which gives its refusal or nothing.
template <class Run>
Milliseconds time_run(std::string_view name, const Trial& trial, Run run) {
  const auto start = std::chrono::steady_clock::now();
  const std::optional<std::string> refusal = run();
  const Milliseconds taken = std::chrono::steady_clock::now() - start;
  if (refusal.has_value() != trial.is_refused)
    throw std::runtime_error(fmt::format("{}: {}", name, refusal.value_or("it was accepted")));
  return taken;
}

double median_ms(PeopledWorld& world, std::string_view name,
                 const std::function<Milliseconds(const Trial&)>& time) {
  std::vector<Milliseconds> runs;
  for (Milliseconds total{}; runs.size() < kMostRuns && total < kEnough; total += runs.back())
    runs.push_back(time(prepare(world, name)));
  world.call("PauseClock");
  std::ranges::sort(runs);
  return runs[(runs.size() - 1) / 2].count();
}

double grpc_ms(PeopledWorld& world, const Method& method) {
  return median_ms(world, method.name(), [&](const Trial& trial) {
    rpc::Caller caller = world.caller_for(method);
    caller.token = trial.token.value_or(caller.token);
    GrpcCall call(caller, method, trial.json);
    return time_run(method.name(), trial, [&] { return call.run(); });
  });
}

double http_ms(PeopledWorld& world, const Method& method) {
  return median_ms(world, method.name(), [&](const Trial& trial) {
    HttpsCall call(world.http_address_for(method),
                   trial.token.value_or(world.caller_for(method).token), method, trial.json);
    return time_run(method.name(), trial, [&] { return call.run(); });
  });
}

double command_ms(PeopledWorld& world, const std::string& command) {
  return median_ms(world, command, [&](const Trial& trial) {
    std::optional<Process> process;
    return time_run(command, trial, [&]() -> std::optional<std::string> {
      process.emplace(world.server.ctl_command(words(command) + trial.arguments));
      siginfo_t ending{};  // Process::wait() polls, which would round the time up
      waitid(P_PID, process->pid(), &ending, WEXITED | WNOWAIT);
      return process->wait() == 0 ? std::nullopt : std::optional(process->err());
    });
  });
}

// The commands that `almanacctl --help` leads to.
// NOLINTNEXTLINE(misc-no-recursion): it follows the nesting of the commands
void list_commands(const Arguments& group, std::vector<std::string>& commands) {
  const auto help = run(Arguments{program("almanacctl")} + group + Arguments{"--help"}).out;
  if (help.find(" SUBCOMMAND\n") == std::string::npos)
    commands.push_back(fmt::to_string(fmt::join(group, " ")));
  const auto members = help.substr(std::min(help.find("Subcommands:"), help.size()));
  const std::regex member(R"(\n  ([a-z][-a-z]*)\s)");
  for (std::sregex_iterator each(members.begin(), members.end(), member), end; each != end; ++each)
    list_commands(group + Arguments{each->str(1)}, commands);
}

void time_all(const WorldSize& size) {
  const char* only = std::getenv("ALMANAC_ONLY");
  const std::regex wanted(only == nullptr ? "" : only);
  PeopledWorld world(size);
  fmt::print("\n| Call, in the {} world | gRPC | HTTP |\n|---|---|---|\n", size.name);
  for (const Method* method : all_methods()) {
    if (!std::regex_search(method->name(), wanted)) continue;
    const double grpc = grpc_ms(world, *method);
    fmt::print("| `{}` | {:.2f} ms | {:.2f} ms |\n", method->name(), grpc, http_ms(world, *method));
    std::cout.flush();
  }
  fmt::print("\n| Command, in the {} world | Time | Against `status` |\n|---|---|---|\n",
             size.name);
  std::vector<std::string> commands;
  list_commands({}, commands);
  const double status = command_ms(world, "status");
  for (const std::string& command : commands) {
    if (!std::regex_search(command, wanted)) continue;
    const double ms = command_ms(world, command);
    fmt::print("| `{}` | {:.1f} ms | {:.1f} |\n", command, ms, ms / status);
    std::cout.flush();
  }
}

void run_part(const std::string& part) {
  if (part == "travellers") return compare_travellers();
  const auto* size = std::ranges::find(kWorlds, part, &WorldSize::name);
  if (size == kWorlds.end())
    throw std::runtime_error("choose from small, large and travellers, not " + part);
  time_all(*size);
}

}  // namespace
}  // namespace almanac::test

int main(int argc, char** argv) try {
  using almanac::test::Arguments;
  almanac::rpc::route_grpc_log(nullptr);
  for (const auto& part :
       argc > 1 ? Arguments(argv + 1, argv + argc) : Arguments{"small", "large", "travellers"})
    almanac::test::run_part(part);
} catch (const std::exception& error) {
  std::cerr << "almanac-calls-bench: " << error.what() << '\n';
  return 1;
}
