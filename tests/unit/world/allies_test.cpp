// Warnings allow for the settlers who will arrive from an ally.
#include <gtest/gtest.h>

#include <algorithm>

#include "tests/support/test_game.hpp"

namespace almanac::test {
namespace {

using play::Verb;

// Ann and Bo each found a town in a hard autumn, and Bo joins Ann's.
void found_two_allies(TestGame& game) {
  TestConnection& ann = game.join("Ann");
  EXPECT_EQ(game.act(ann, {.verb = Verb::kFound, .text = "Oakhollow"}), "done");
  TestConnection& bo = game.join("Bo");
  EXPECT_EQ(game.act(bo, {.verb = Verb::kFound, .text = "Bowick"}), "done");
  EXPECT_EQ(game.act(ann, {.verb = Verb::kInvite, .text = "Bo"}), "done");
  EXPECT_EQ(game.act(bo, {Verb::kJoin}), "done");
}

std::vector<play::Threat> harms_during(std::vector<play::Threat> harms, Interval span) {
  std::erase_if(harms, [&](const play::Threat& harm) {
    const bool is_to_settlers = harm.harm == terrain::Harm::kIllness ||
                                harm.harm == terrain::Harm::kDeparture ||
                                harm.harm == terrain::Harm::kColdHearths;
    return !is_to_settlers || !span.contains(harm.time - kInstant);
  });
  return harms;
}

void expect_in_chronicle(const settlement::SettlementState& state, const play::Threat& harm) {
  if (harm.harm == terrain::Harm::kColdHearths) return;  // which is noted only once in a season
  EXPECT_TRUE(std::ranges::any_of(state.chronicle, [&](const play::ChronicleEntry& entry) {
    return entry.time == harm.time - kInstant && entry.text.starts_with(harm.subject);
  })) << harm.subject;
}

// Lives through the winter, and returns how many settlers came from the ally.
int expect_true_warnings(TestWorld& world, terrain::PlotId plot) {
  constexpr GameDuration kStep = 12 * kHour;
  std::vector<play::Threat> earlier;
  for (GameTime now = day(24); now < day(36); now += kStep) {
    world.set(now);
    for (const auto& harm : harms_during(earlier, {now - kStep, now}))
      expect_in_chronicle(world.game().settlement_sims().on(plot).state(), harm);
    const auto later = world.game().settlement_sims().foresight_on(plot).harms;
    const Interval both{now, now + 72 * kHour - kStep};
    if (now > day(24))
      EXPECT_TRUE(harms_during(earlier, both) == harms_during(later, both)) << ms(now);
    earlier = later;
  }
  return static_cast<int>(std::ranges::count_if(
      world.game().settlement_sims().on(plot).state().chronicle,
      [](const auto& entry) { return entry.text.find(" came from ") != std::string::npos; }));
}

TEST(Allies, EveryWarningComesTrueThoughSettlersArriveMeanwhile) {
  config::Settings rules = must(config::load_preset("homestead"));
  rules.clock.start = day(20);
  game_of(rules).hardship.firewood = sky::Micro(3);
  game_of(rules).play.forecast_hours = 72;
  int arrivals = 0;
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    TestGame game(config::write_world(rules), seed);
    found_two_allies(game);
    arrivals += expect_true_warnings(game.world, game.world.game().settlements()[seed % 2].plot);
  }
  EXPECT_GE(arrivals, 4);
}

}  // namespace
}  // namespace almanac::test
