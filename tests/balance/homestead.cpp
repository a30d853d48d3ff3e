#include "tests/balance/homestead.hpp"

#include <future>
#include <iostream>
#include <numeric>
#include <set>

#include "tests/balance/playthrough.hpp"

namespace almanac::test {
namespace {

using Runs = std::vector<Playthrough>;

struct Verdict {
  std::string result;
  bool is_met = false;
};

Runs play_seeds(const Setup& setup, int seeds) {
  Runs runs(static_cast<std::size_t>(seeds));
  const auto play_half = [&](std::size_t first) {
    for (std::size_t i = first; i < runs.size(); i += 2) runs[i] = play_through(setup, i + 1);
  };
  auto other = std::async(std::launch::async, play_half, 1);
  play_half(0);
  other.get();
  return runs;
}

double mean(const Runs& runs, const std::function<double(const Playthrough&)>& figure) {
  double sum = 0;
  for (const Playthrough& run : runs) sum += figure(run);
  return sum / static_cast<double>(runs.size());
}

double percent(const Runs& runs, const std::function<bool(const Playthrough&)>& holds) {
  return 100.0 * static_cast<double>(std::ranges::count_if(runs, holds)) /
         static_cast<double>(runs.size());
}

double year_of(const Playthrough& run) {
  return std::accumulate(run.harvest.values.begin(), run.harvest.values.end(), 0);
}

double harvest_in(const Runs& runs, sky::Season season) {
  return mean(runs, [&](const Playthrough& run) { return run.harvest[season]; });
}

Verdict forecast(int seeds) {
  const Runs blind = play_seeds({{{.farms = true}}}, seeds);
  const Runs reading = play_seeds({{{.farms = true, .reads_forecast = true}}}, seeds);
  const auto describe = [](const Runs& runs) {
    std::vector<double> seasons;
    seasons.reserve(sky::kAll<sky::Season>.size());
    for (const sky::Season season : sky::kAll<sky::Season>)
      seasons.push_back(harvest_in(runs, season));
    return fmt::format("{:.0f} food ({:.0f} by season) and {:.0f} losses", mean(runs, year_of),
                       fmt::join(seasons, ", "), mean(runs, &Playthrough::losses));
  };
  const double ratio = mean(reading, year_of) / mean(blind, year_of);
  const double unwarned =
      (mean(blind, &Playthrough::unwarned_losses) + mean(reading, &Playthrough::unwarned_losses)) *
      seeds;
  return {fmt::format("{:.2f} times: {}, against {}; {:.0f} losses in all had no warning", ratio,
                      describe(reading), describe(blind), unwarned),
          ratio >= 1.5 && unwarned == 0};
}

Verdict routines(int seeds) {
  std::vector<std::pair<std::string, Runs>> all;
  const config::Settings rules = balance_rules();
  for (const auto& kind : game_of(rules).crops) {
    all.emplace_back(kind.id, play_seeds({{{.farms = true, .only_crop = kind.id}}}, seeds));
    all.emplace_back(
        kind.id + " covered nightly",
        play_seeds({{{.farms = true, .covers_nightly = true, .only_crop = kind.id}}}, seeds));
  }
  std::vector<std::string> parts;
  std::set<std::string> winners;
  for (const sky::Season season : sky::kAll<sky::Season>) {
    const auto best = std::ranges::max_element(
        all, {}, [&](const auto& each) { return harvest_in(each.second, season); });
    winners.insert(best->first.substr(0, best->first.find(' ')));
    parts.push_back(fmt::format("{}: {} ({:.0f})", sky::name(season), best->first,
                                harvest_in(best->second, season)));
  }
  const auto best = std::ranges::max_element(
      all, {}, [](const auto& each) { return mean(each.second, year_of); });
  return {fmt::format("best in {}; over the year: {} ({:.0f})", fmt::join(parts, ", "), best->first,
                      mean(best->second, year_of)),
          winners.size() > 1};
}

Verdict neglect(int seeds) {
  const Runs runs = play_seeds({{{}}}, seeds);
  const double losing = percent(runs, [](const Playthrough& run) { return run.departures > 0; });
  const int fewest = std::ranges::min(runs, {}, &Playthrough::fewest_settlers).fewest_settlers;
  return {fmt::format("{:.0f}% lose settlers, {:.1f} on average; the fewest left is {}", losing,
                      mean(runs, &Playthrough::departures), fewest),
          losing > 50 && fewest > 0};
}

Verdict preparation(int seeds) {
  Verdict verdict{"nobody is lost in", true};
  const config::Settings rules = balance_rules();
  for (const std::string& biome : game_of(rules).play.start_biomes) {
    const Runs runs = play_seeds(
        {{{.farms = true, .reads_forecast = true, .prepares = true, .braces = true}}, biome},
        seeds);
    const double whole = percent(runs, [](const Playthrough& run) { return run.departures == 0; });
    verdict.result += fmt::format(" {:.0f}% of {} ({:.1f} settlers);", whole, biome,
                                  mean(runs, &Playthrough::settlers));
    verdict.is_met &= whole >= 90;
  }
  verdict.result.pop_back();
  return verdict;
}

Verdict stripping(int seeds) {
  const Runs left = play_seeds({{{}}}, seeds);
  const Runs stripped = play_seeds({{{.strips_forest = true}}}, seeds);
  int worse = 0;
  for (std::size_t i = 0; i < left.size(); ++i)
    worse += stripped[i].settlers < left[i].settlers ? 1 : 0;
  const double settlers = mean(stripped, &Playthrough::settlers);
  return {fmt::format("{:.1f} settlers against {:.1f}; fewer on {} of {} seeds", settlers,
                      mean(left, &Playthrough::settlers), worse, seeds),
          2 * worse > seeds};
}

Verdict friends(int seeds) {
  const Style founder{.farms = true, .reads_forecast = true, .prepares = true, .braces = true};
  const Style member{.prepares = true, .braces = true, .is_founder = false};
  const auto unharmed = [](const Runs& runs) {
    return 100 * mean(runs, &Playthrough::trials_weathered) / mean(runs, &Playthrough::trials);
  };
  const double one = unharmed(play_seeds({{founder}}, seeds));
  const double two = unharmed(play_seeds({{founder, member}}, seeds));
  return {fmt::format("{:.0f}% of trials unharmed, against {:.0f}% for one", two, one),
          two >= one + 25};
}

Verdict opening(int seeds) {
  const Runs runs = play_seeds(
      {{{.farms = true, .reads_forecast = true, .sleeps = false}}, "", std::chrono::minutes(20)},
      seeds);
  const double all = percent(runs, [](const Playthrough& run) {
    return year_of(run) > 0 && run.buildings > 0 && run.saw_front && run.warnings_acted_on > 0;
  });
  const double unwarned = mean(runs, &Playthrough::unwarned_losses) * seeds;
  return {fmt::format("{:.0f}% have all four (harvest {:.0f}%, building {:.0f}%, front {:.0f}%, "
                      "warning {:.0f}%); {:.0f} losses had no warning",
                      all, percent(runs, year_of), percent(runs, &Playthrough::buildings),
                      percent(runs, &Playthrough::saw_front),
                      percent(runs, &Playthrough::warnings_acted_on), unwarned),
          all >= 90 && unwarned == 0};
}

}  // namespace

bool check_homestead(int seeds, const std::string& only) {
  const std::vector<std::pair<std::string, Verdict (*)(int)>> targets{
      {"forecast", forecast},   {"neglect", neglect}, {"preparation", preparation},
      {"stripping", stripping}, {"friends", friends}, {"opening", opening},
      {"routines", routines}};
  bool is_balanced = true;
  for (const auto& [name, measure] : targets) {
    if (name.find(only) == std::string::npos) continue;
    const Verdict verdict = measure(seeds);
    is_balanced &= verdict.is_met;
    std::cout << fmt::format("| {} | {} | {} |", name, verdict.result,
                             verdict.is_met ? "met" : "MISSED")
              << std::endl;
  }
  return is_balanced;
}

}  // namespace almanac::test
