// What is sent as changes adds up to what would have been sent whole.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>

#include "shared/wire/game/play.hpp"
#include "tests/support/test_game.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;
using terrain::TilePos;

play::Update over_the_wire(const play::Update& update) {
  return wire::decode(wire::encode(update, wire::TileForm::kPacked));
}

std::vector<play::OtherPlayer> list_of(std::vector<const play::Neighbour*> neighbours,
                                       TilePos from) {
  std::ranges::sort(neighbours, {}, [&](const play::Neighbour* each) {
    return std::pair(distance_squared(each->position, from), each->id);
  });
  std::vector<play::OtherPlayer> others;
  others.reserve(neighbours.size());
  for (const play::Neighbour* each : neighbours)
    others.push_back({*each->name, each->position, each->rest});
  return others;
}

RC_GTEST_PROP(Neighbours, AreTheNearestInSight, (std::uint64_t seed)) {
  Chance chance(seed);
  const int spread = 2 + static_cast<int>(chance.below(70));
  const auto anywhere = [&] {
    return TilePos{static_cast<int>(chance.below(spread)), static_cast<int>(chance.below(spread))};
  };
  std::vector<game::Player> players(1 + chance.below(150));
  for (int id = 0; game::Player & each : players) {
    each = {.id = game::PlayerId{++id}, .name = std::to_string(id), .position = anywhere()};
  }
  play::NeighbourTracker tracker;
  client::Surroundings client;
  int reach = 0;
  for (int turn = 0; turn < 12; ++turn) {
    std::vector<play::Neighbour> everyone;
    for (game::Player& each : players) {
      each.position =
          chance.one_in(9)
              ? anywhere()
              : TilePos{each.position.x + static_cast<int>(chance.below(2)), each.position.y};
      if (!chance.one_in(10))
        everyone.push_back({each.position, each.id,
                            chance.one_in(8) ? play::Rest::kAsleep : play::Rest::kAwake,
                            &each.name});
    }
    const game::Player& viewer = players[0];
    const int sight = 1 + static_cast<int>(chance.below(30));
    std::vector<const play::Neighbour*> in_sight;
    for (const auto& each : everyone) {
      if (each.id != viewer.id && is_within(each.position, viewer.position, sight))
        in_sight.push_back(&each);
    }
    auto wanted = list_of(in_sight, viewer.position);
    wanted.resize(std::min(wanted.size(), play::kMostNeighbours));

    const play::NeighbourIndex index(everyone);
    const auto nearest = index.nearest(viewer, sight, reach);
    RC_ASSERT(list_of(nearest, viewer.position) == wanted);
    client.learn(over_the_wire({.neighbours = tracker.changes_to(nearest)}));
    RC_ASSERT(std::ranges::is_permutation(client.others, wanted));
    RC_ASSERT(tracker.changes_to(nearest).empty());
  }
}

RC_GTEST_PROP(Sight, EveryTileInSightIsKnownAsItIsAfterAnyWalk, (std::uint64_t seed)) {
  Chance chance(seed);
  TestGame game("", seed % 3);
  TestConnection& ann = game.join("Ann");
  for (int turn = 0; turn < 12; ++turn) {
    const auto [x, y] = ann.around.self.position;
    const int stride = chance.one_in(4) ? 70 : 2;
    const auto near = [&](int coordinate) {
      return std::max(0, coordinate + static_cast<int>(chance.below(2 * stride + 1)) - stride);
    };
    if (chance.one_in(4)) game.world.advance(static_cast<int>(chance.below(12)) * kHour);
    if (chance.one_in(3)) game.act(ann, {play::Verb::kPlant});
    ann.tiles.clear();
    game.place(ann, TilePos{near(x), near(y)});
    const play::Self& self = ann.around.self;
    const auto packed = over_the_wire({.self = self, .tiles = ann.tiles}).tiles;
    RC_ASSERT(std::ranges::equal(packed, ann.tiles, [](const auto& one, const auto& other) {
      return one.position == other.position && one.tile == other.tile;
    }));
    bool is_known = true;
    for (int i = 0; i < 61 * 61; ++i) {
      const TilePos at{self.position.x + i % 61 - 30, self.position.y + i / 61 - 30};
      if (is_on(ann.around.terms.map, at) && is_within(at, self.position, self.sight))
        is_known &= ann.around.land.at(at) == game.world.tile(at);
    }
    RC_ASSERT(is_known);
  }
}

TEST(PromptAnswers, ComeBetweenTicksWhileOthersMovementComesLessOften) {
  TestGame game(steady_world());
  TestConnection& ann = game.join("Ann");
  TestConnection& bob = game.join("Bob");
  for (TestConnection* each : {&ann, &bob})
    game.send(*each, {.verb = play::Verb::kStep, .direction = terrain::Direction::kEast});
  game.game->serve_promptly({}, game.world.view().pace(), game.now);
  EXPECT_EQ(std::pair(ann.outcomes.size(), bob.outcomes.size()), std::pair(1UL, 1UL));

  TestConnection& cat = game.join("Cat");
  const std::pair before{ann.updates, bob.updates};
  for (int tick = 0; tick < 20; ++tick) {
    game.player(cat).position = {ann.around.self.position.x + tick % 7, ann.around.self.position.y};
    game.tick();
  }
  EXPECT_EQ(std::pair(ann.updates - before.first, bob.updates - before.second), std::pair(4, 4));
  game.tick(250ms);
  EXPECT_EQ(ann.around.position_of_player("Cat"), cat.around.self.position);
}

}  // namespace
}  // namespace almanac::test
