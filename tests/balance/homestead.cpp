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

struct Seeds {
  std::size_t first = 1;
  std::size_t count = 0;
};

Runs play_seeds(const Setup& setup, Seeds seeds) {
  Runs runs(seeds.count);
  const auto play_half = [&](std::size_t first) {
    for (std::size_t i = first; i < runs.size(); i += 2)
      runs[i] = play_through(setup, seeds.first + i);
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

using enum Style::Covers;
using enum Style::Defence;

const Style kGoodPlayer{.farms = true,
                        .reads_forecast = true,
                        .covers = kWhenWarned,
                        .defence = kRight,
                        .stocks_wood = true,
                        .is_ambitious = true};

Style good_player_but(const std::function<void(Style&)>& change) {
  Style style = kGoodPlayer;
  change(style);
  return style;
}

std::string by_season(const Runs& runs) {
  std::vector<double> seasons;
  seasons.reserve(sky::kAll<sky::Season>.size());
  for (const sky::Season season : sky::kAll<sky::Season>)
    seasons.push_back(harvest_in(runs, season));
  return fmt::format("{:.0f} food ({:.0f})", mean(runs, year_of), fmt::join(seasons, ", "));
}

// Each routine meets the trials, which the calendar gives, but never looks at the weather ahead.
Verdict routines(Seeds seeds) {
  const std::vector<std::pair<std::vector<std::string>, Style::Covers>> all{
      {{"roots"}, kNever},
      {{"grain"}, kNever},
      {{"rye"}, kNever},
      {{"melons"}, kNightly},
      {{"greens"}, kNightly},
      {{"grain"}, kNightly},
      {{"greens", "roots"}, kNightly},
      {{"greens", "grain"}, kNever},
      {{"greens", "grain"}, kNightly},
      {{}, kNever},
      {{}, kNightly}};
  Verdict verdict{"", true};
  double best = 0;
  for (const auto& [crops, covers] : all) {
    const Runs runs =
        play_seeds({{{.farms = true, .covers = covers, .crops = crops, .defence = kRight}}}, seeds);
    const double lean = percent(
        runs, [](const Playthrough& run) { return 2 * run.winter_food < 3 * run.winter_need; });
    verdict.result += fmt::format(
        "{}{}: {}, {:.0f}% lean; ",
        crops.empty() ? "by the thermometer" : fmt::format("{}", fmt::join(crops, " and ")),
        covers == kNightly ? ", covered nightly" : "", by_season(runs), lean);
    verdict.is_met &= lean >= 80;
    best = std::max(best, mean(runs, year_of));
  }
  const Runs reading = play_seeds(
      {{good_player_but([](Style& style) { style.is_ambitious = style.stocks_wood = false; })}},
      seeds);
  const double unwarned =
      mean(reading, &Playthrough::unwarned_losses) * static_cast<double>(seeds.count);
  verdict.result +=
      fmt::format("by the forecast: {}, {:.2f} times the best; {:.0f} losses had no warning",
                  by_season(reading), mean(reading, year_of) / best, unwarned);
  verdict.is_met &= mean(reading, year_of) >= 2 * best && unwarned == 0;
  return verdict;
}

Verdict ignoring(Seeds seeds) {
  const Runs runs =
      play_seeds({{good_player_but([](Style& style) { style.defence = kFirstTwo; })}}, seeds);
  const double losing = percent(runs, &Playthrough::late_losses);
  return {fmt::format("{:.0f}% lose a settler or a building", losing), losing >= 80};
}

Verdict defences(Seeds seeds) {
  const auto play_with = [&](Style::Defence defence) {
    return play_seeds({{good_player_but([&](Style& style) {
                        style.defence = defence;
                        style.stocks_wood = defence == kRight;
                      })}},
                      seeds);
  };
  const Runs none = play_with(kNone);
  const Runs wrong = play_with(kWrong);
  const Runs right = play_with(kRight);
  const auto describe = [](const Runs& runs) {
    return fmt::format("{:.1f} trials weathered and {:.1f} settlers lost",
                       mean(runs, &Playthrough::trials_weathered),
                       mean(runs, &Playthrough::departures));
  };
  return {fmt::format("none: {}; the wrong one: {}; the right one: {}", describe(none),
                      describe(wrong), describe(right)),
          mean(wrong, &Playthrough::trials_weathered) <=
                  mean(none, &Playthrough::trials_weathered) + 0.5 &&
              mean(right, &Playthrough::trials_weathered) >= 3.5};
}

Verdict great_work(Seeds seeds) {
  const Runs alone = play_seeds({{kGoodPlayer}, 5}, seeds);
  const Runs pair = play_seeds(
      {{kGoodPlayer, good_player_but([](Style& style) { style.is_founder = false; })}, 5}, seeds);
  const double in_time = percent(alone, [](const Playthrough& run) {
    return run.great_work_percent == 100 && run.seasons > 8 && run.seasons <= 16;
  });
  const double seasons = mean(alone, &Playthrough::seasons);
  const double idle = mean(alone, &Playthrough::idle_surplus_seasons);
  return {fmt::format("alone, {:.0f}% finish in the third or fourth year, in season {:.1f} on "
                      "average, with {:.1f} settlers; food was spent in {:.1f} of those seasons, "
                      "and a surplus had no use in {:.2f}; two finish in season {:.1f}",
                      in_time, seasons, mean(alone, &Playthrough::settlers),
                      mean(alone, &Playthrough::seasons_with_a_use), idle,
                      mean(pair, &Playthrough::seasons)),
          in_time > 50 && idle < 0.5 && mean(pair, &Playthrough::seasons) <= seasons - 2};
}

// Another player keeps the clock running meanwhile.
Verdict escaping(Seeds seeds) {
  const auto play_with = [&](Style::Defence defence, std::optional<GameDuration> lead) {
    return play_seeds({{good_player_but([&](Style& style) {
                          style.defence = defence;
                          style.leaves_before_trials = lead;
                        }),
                        {.is_hermit = true}},
                       2},
                      seeds);
  };
  const Runs stays = play_with(kRight, {});
  const Runs late = play_with(kNone, 2 * kHour);
  const Runs early = play_with(kNone, 3 * kDay);
  const auto built = [](const Runs& runs) { return mean(runs, &Playthrough::great_work_percent); };
  return {
      fmt::format("after two years the great work is {:.0f}% built by one who stays, {:.0f}% by "
                  "one who leaves 2 hours before each trial, and loses {:.1f} settlers, and "
                  "{:.0f}% by one who leaves 3 days before",
                  built(stays), built(late), mean(late, &Playthrough::departures), built(early)),
      built(late) < built(stays) && built(early) < built(stays) &&
          mean(late, &Playthrough::departures) > 1};
}

Verdict neglect(Seeds seeds) {
  const Runs runs = play_seeds({{{}}}, seeds);
  const double losing = percent(runs, &Playthrough::departures);
  const int fewest = std::ranges::min(runs, {}, &Playthrough::settlers).settlers;
  return {fmt::format("{:.0f}% lose settlers, {:.1f} on average; the fewest left is {}", losing,
                      mean(runs, &Playthrough::departures), fewest),
          losing > 50 && fewest > 0};
}

Verdict opening(Seeds seeds) {
  const Runs runs = play_seeds(
      {{good_player_but([](Style& style) { style.sleeps = false; })}, 1, std::chrono::minutes(20)},
      seeds);
  const double all = percent(runs, [](const Playthrough& run) {
    return year_of(run) > 0 && run.buildings > 0 && run.saw_front && run.warnings_acted_on > 0;
  });
  return {fmt::format("{:.0f}% have all four (harvest {:.0f}%, building {:.0f}%, front {:.0f}%, "
                      "warning {:.0f}%)",
                      all, percent(runs, year_of), percent(runs, &Playthrough::buildings),
                      percent(runs, &Playthrough::saw_front),
                      percent(runs, &Playthrough::warnings_acted_on)),
          all >= 90};
}

}  // namespace

bool check_homestead(int first_seed, int seeds, const std::string& only) {
  const std::vector<std::pair<std::string, Verdict (*)(Seeds)>> targets{
      {"routines", routines},     {"ignoring", ignoring}, {"defences", defences},
      {"great work", great_work}, {"escaping", escaping}, {"neglect", neglect},
      {"opening", opening}};
  bool is_balanced = true;
  for (const auto& [name, measure] : targets) {
    if (name.find(only) == std::string::npos) continue;
    const Verdict verdict =
        measure({static_cast<std::size_t>(first_seed), static_cast<std::size_t>(seeds)});
    is_balanced &= verdict.is_met;
    std::cout << fmt::format("| {} | {} | {} |", name, verdict.result,
                             verdict.is_met ? "met" : "MISSED")
              << std::endl;
  }
  return is_balanced;
}

}  // namespace almanac::test
