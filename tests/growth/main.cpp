// almanac-growth [CASE...] runs each case at its size and at ten times that, and prints a table.
#include <set>

#include <spdlog/spdlog.h>
#include "tests/growth/cases.hpp"

int main(int count, char** arguments) try {
  constexpr double kTargetMs = 100;
  spdlog::set_level(spdlog::level::warn);
  const std::set<std::string_view> chosen(arguments + 1, arguments + count);
  const auto cell = [](double ms) {
    return fmt::format("{:.0f} ms{}", ms, ms < kTargetMs ? "" : " (over)");
  };
  fmt::print("| Case | Size | The world's thread | The fan-out | Also |\n|---|---|---|---|---|\n");
  for (const auto& each : almanac::test::growth_cases()) {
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
