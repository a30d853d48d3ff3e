// almanac-balance [SEEDS [YEARS]]: settlements left alone in every built-in biome, as a table.
// A pair of figures is for the rest of the year, and for winter.
// It fails if one deadlocks, floods or grows without bound, or if the balance is off.
//
// almanac-balance homestead [SEEDS [TARGET [FIRST_SEED]]]: bots play that preset, or the world file
// that ALMANAC_BALANCE_FILE names. It fails if a target is missed. The rules were tuned on seeds
// below 101.
#include <future>
#include <iostream>

#include "tests/balance/homestead.hpp"
#include "tests/balance/unattended.hpp"

namespace almanac::test {
namespace {

using sky::Season;

struct Means {
  double sheltered = 0;
  double anchors = 0;
  double most_anchors = 0;
  double morale = 0;
  double winter_morale = 0;
  double hungry = 0;
  double winter_hungry = 0;
  double stressed = 0;
  double winter_stressed = 0;
  double population = 0;
  double frozen = 0;
  int latest_thaw = 0;
  int faulty = 0;
};

Means measure(const std::string& biome, int seeds, int years, bool steered) {
  Means means;
  for (int seed = 1; seed <= seeds; ++seed) {
    const BalanceResult fortune = simulate(biome, seed, years, steered);
    means.sheltered += fortune.sheltered_before_winter ? 100.0 / seeds : 0;
    means.anchors += 1.0 * fortune.anchors_in_second_year / seeds;
    means.most_anchors += fortune.anchors_in_second_year >= 3 ? 100.0 / seeds : 0;
    for (const Season season : {Season::kSpring, Season::kSummer, Season::kAutumn}) {
      means.morale += fortune.morale[season] / 3 / seeds;
      means.hungry += 100 * fortune.hungry[season] / 3 / seeds;
      means.stressed += 100 * fortune.stressed[season] / 3 / seeds;
    }
    means.winter_morale += fortune.morale[Season::kWinter] / seeds;
    means.winter_hungry += 100 * fortune.hungry[Season::kWinter] / seeds;
    means.winter_stressed += 100 * fortune.stressed[Season::kWinter] / seeds;
    means.population += 1.0 * fortune.population / seeds;
    means.frozen += 1.0 * fortune.days_stream_frozen / seeds;
    means.latest_thaw = std::max(means.latest_thaw, fortune.latest_thaw);
    if (fortune.faults.empty()) continue;
    ++means.faulty;
    std::cerr << fmt::format("{}, seed {}: {}\n", biome, seed, fortune.faults.substr(0, 200));
  }
  return means;
}

int run(int seeds, int years) {
  std::map<std::string, std::future<Means>> runs;
  const auto& built_in = config::built_in_world();
  for (const auto& [biome, rules] : built_in.sky.biomes)
    runs[biome] = std::async(std::launch::async, measure, biome, seeds, years, false);
  runs["temperate_plains, steered"] =
      std::async(std::launch::async, measure, "temperate_plains", seeds, years, true);

  std::cout << "| Biome | Beds by winter | Anchors in year 2 (three or more) | Morale | Hungry | "
               "Stressed | Settlers | Days frozen (last in spring) | Faults |\n";
  std::map<std::string, Means> all;
  int faulty = 0;
  for (auto& [biome, running] : runs) {
    const Means& m = all[biome] = running.get();
    faulty += m.faulty;
    std::cout << fmt::format(
        "| {} | {:.0f}% | {:.2f} ({:.0f}%) | {:.1f} / {:.1f} | {:.0f}% / {:.0f}% | {:.0f}% / "
        "{:.0f}% | {:.1f} | {:.0f} ({}) | {} |\n",
        biome, m.sheltered, m.anchors, m.most_anchors, m.morale, m.winter_morale, m.hungry,
        m.winter_hungry, m.stressed, m.winter_stressed, m.population, m.frozen, m.latest_thaw,
        m.faulty);
  }
  const Means& plains = all["temperate_plains"];
  const bool is_balanced = plains.sheltered > 99.9 && plains.most_anchors >= 90 &&
                           plains.winter_morale < plains.morale - 2 &&
                           all["desert"].morale < plains.morale - 2 &&
                           all["temperate_plains, steered"].morale > plains.morale + 0.5;
  if (!is_balanced) std::cerr << "The balance is off.\n";
  return faulty == 0 && is_balanced ? 0 : 1;
}

}  // namespace
}  // namespace almanac::test

int main(int argc, char** argv) {
  try {
    if (argc > 1 && std::string_view(argv[1]) == "homestead")
      return almanac::test::check_homestead(argc > 4 ? std::stoi(argv[4]) : 101,
                                            argc > 2 ? std::stoi(argv[2]) : 50,
                                            argc > 3 ? argv[3] : "")
                 ? 0
                 : 1;
    return almanac::test::run(argc > 1 ? std::stoi(argv[1]) : 100,
                              argc > 2 ? std::stoi(argv[2]) : 20);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
