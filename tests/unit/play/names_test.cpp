// Who may have which name, and how a name is freed.
#include <gtest/gtest.h>

#include "server/sim/game/play/moderation.hpp"
#include "tests/support/test_game.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;
using play::Verb;

TEST(Names, ThatLookLikeAnothersOrLikeNothingAreRefused) {
  TestGame game;
  game.join("Wren");
  game.join("Bill");
  for (const auto* name :
       {"Wren\u00a0", "Wren\u2800", "Wr\u0435n", "WR\u0415N", "W ren", "\uff37ren", "BiII"})
    EXPECT_EQ(game.join(name, "other").closed, "name_taken") << name;
  for (const auto* name : {"\u3164", "\u2800\u2800", "\uffa0"})
    EXPECT_EQ(game.join(name).closed, "bad_text") << name;
}

TEST(Names, InAnyOneScriptAreWelcome) {
  TestGame game;
  for (const auto* name : {"Wren", "Wrén", "Крапивник", "Τρυποφράκτης", "鷦鷯", "ミソサザイ",
                           "굴뚝새", "نمنمة", "גדרון", "पिद्दी", "นกจู๋เต้น"})
    EXPECT_EQ(game.join(name).closed, "") << name;
}

TEST(Names, ABanCoversThoseThatLookAlike) {
  TestGame game;
  game.join("Mad Max");
  must(play::ban(game.world.game(), *game.game, {}, {"Mad Max"}, true));
  game.restart();
  for (const auto* name : {"Mad  Max", "M\u0430d Max"})
    EXPECT_EQ(game.join(name, "other").closed, "banned");
}

TEST(Names, ThatAlreadyLookAlikeBothKeepWorking) {
  TestGame game;
  for (const auto* name : {"Wren", "Wr\u0435n"})
    game.world.game().save(game.world.game().add_player(name));
  game.restart();
  for (const auto* name : {"Wren", "Wr\u0435n"})
    EXPECT_EQ(game.join(name, name).around.terms.name, name);
  game.delete_player("Wren");
  EXPECT_EQ(game.join("Wren").closed, "name_taken");
}

TEST(Names, OfSettlementsCannotBeImitatedByAPlayer) {
  TestGame game;
  ASSERT_EQ(game.act(game.join("Ann"), {.verb = Verb::kFound, .text = "Home"}), "done");
  EXPECT_EQ(game.act(game.join("Bob"), {.verb = Verb::kFound, .text = "H\u043eme"}), "name_taken");
}

TEST(Names, AreFreedByDeletingTheirPlayerWhoseCropsBecomeAnyones) {
  TestGame game(steady_world(0, "farming.crop_hours = 1"));
  TestConnection& ann = game.join("Ann");
  ASSERT_EQ(game.act(ann, {Verb::kPlant}), "done");
  const auto [id, field] = std::pair(game.player(ann).id, game.player(ann).position);
  game.delete_player("ann");
  EXPECT_EQ(ann.closed, "kicked");
  game.world.advance(1h);
  game.restart();
  EXPECT_TRUE(game.world.game().roster().all().empty());
  EXPECT_NE(game.player(game.join("Ann", "another token")).id, id);
  TestConnection& bob = game.join("Bob");
  game.place(bob, field);
  EXPECT_EQ(game.act(bob, {Verb::kHarvest}), "done");
}

TEST(Names, OfAbsenteesAreDeletedButNotThoseOfOwnersOrTheBanned) {
  TestGame game;
  ASSERT_EQ(game.act(game.join("Owner"), {.verb = Verb::kFound, .text = "Home"}), "done");
  for (const auto* name : {"Gone", "Banned", "Back"}) game.join(name);
  must(play::ban(game.world.game(), *game.game, {}, {"Banned"}, true));
  game.restart();
  game.world.restart(48h);
  game.game.emplace(game.world.game());
  game.game->leave(game.join("Back"));
  game.join("Here");
  const auto found = play::plan_deletion(game.world.game(), 24h);
  ASSERT_EQ(found.players.size(), 1U);
  EXPECT_EQ(std::pair(found.players[0]->name, found.kept), std::pair(std::string("Gone"), 2));
  play::delete_players(game.world.game(), *game.game, {}, found.players, "");
  EXPECT_EQ(game.world.game().roster().all().size(), 4U);
  for (const auto* name : {"Owner", "Banned"})
    EXPECT_EQ(reason_of(play::plan_deletion(game.world.game(), name)), "blocked");
}

}  // namespace
}  // namespace almanac::test
