// One player's settlement, for the tests of the game's stakes.
#pragma once

#include <gtest/gtest.h>

#include "shared/game/config/world_file.hpp"
#include "tests/support/test_game.hpp"
#include "tests/support/worlds.hpp"

namespace almanac::test {

using Amendment = std::function<void(config::Settings&)>;

inline std::string amended(config::Settings rules, const Amendment& amend) {
  if (amend) amend(rules);
  return config::write_world(rules);
}

inline std::string homestead(const Amendment& amend = {}) {
  return amended(must(config::load_preset("homestead")), amend);
}

inline std::string old_homestead(const Amendment& amend = {}) {
  return amended(must(config::load_world(source_path("tests/saved/0.2.0/homestead/world.toml"))),
                 amend);
}

// Ann has founded Oakhollow in a world of the preset homestead.
struct Town {
  explicit Town(const std::string& rules = homestead(), std::uint64_t seed = 1)
      : game(rules, seed) {
    if (game.act(*ann, {.verb = play::Verb::kFound, .text = "Oakhollow"}) != "done")
      throw std::runtime_error(answer());
  }

  terrain::PlotId plot(std::size_t number = 0) {
    return game.world.game().settlements()[number].plot;
  }
  settlement::TickContext context(std::size_t number = 0) {
    return game.world.game().settlement_sims().context_on(plot(number));
  }
  settlement::SettlementState& state(std::size_t number = 0) { return context(number).settlement; }
  const play::SettlementReport& report() const { return ann->around.settlement.value(); }
  const std::string& answer() const { return ann->outcomes.back().text; }
  std::string act(play::Input input) { return game.act(*ann, std::move(input)); }

  void stock(terrain::Good good, int amount) {
    state().stock[good] = amount;
    game.world.game().save(plot());
  }
  void go_to(GameTime time) {
    game.world.set(time);
    act({play::Verb::kLook});
  }
  std::vector<play::ChronicleEntry> entries(play::Topic topic, std::size_t number = 0) {
    auto all = state(number).chronicle;
    std::erase_if(all, [&](const auto& entry) { return entry.topic != topic; });
    return all;
  }
  std::optional<play::Threat> warning(terrain::Harm harm) const {
    const auto& all = ann->around.prospects.warnings;
    const auto found = std::ranges::find(all, harm, &play::Threat::harm);
    return found == all.end() ? std::nullopt : std::optional(*found);
  }

  // Bo founds a town of his own, and joins Ann's.
  void add_friend() {
    TestConnection& bo = game.join("Bo");
    EXPECT_EQ(game.act(bo, {.verb = play::Verb::kFound, .text = "Bowick"}), "done");
    EXPECT_EQ(act({.verb = play::Verb::kInvite, .text = "Bo"}), "done");
    EXPECT_EQ(game.act(bo, {play::Verb::kJoin}), "done");
  }

  TestGame game;
  TestConnection* ann = &game.join("Ann");
};

}  // namespace almanac::test
