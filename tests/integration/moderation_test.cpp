// Keeping people out: named invitations and bans, even when nothing can be saved.
#include <SQLiteCpp/Database.h>
#include <gmock/gmock.h>

#include <csignal>
#include <filesystem>

#include "shared/rpc/target.hpp"
#include "tests/support/http_client.hpp"
#include "tests/support/plain_player.hpp"
#include "tests/support/socket.hpp"
#include "tests/support/test_server.hpp"
#include "tests/support/worlds.hpp"

namespace almanac::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

Outcome join_as(const TestServer& server, const std::string& target, const std::string& name) {
  return run({"XDG_CONFIG_HOME=" + server.files.path("config"), program("almanac"), "--server",
              target, "--name", name, "--plain", "--json"},
             "look\n");
}

std::string invite(const TestServer& server, const std::string& name) {
  return server.invitation("--name " + name);
}

TEST(Invitations, ANamedOneIsListedAndRevokedAloneWithItsStreams) {
  TestServer server("", {"--tls"});
  const auto engine = invite(server, "engine");
  const auto friends = invite(server, "friend");
  server.keep_port();
  server.restart(SIGKILL);
  Stream<v1::WatchSkyResponse> doomed(engine);
  Stream<v1::WatchSkyResponse> spared(friends);
  doomed.next();
  spared.next();

  EXPECT_THAT(server.ctl_text("invite list"), AllOf(HasSubstr("engine"), HasSubstr("friend  1")));

  server.ctl_text("invite revoke ENGINE");
  EXPECT_THAT(doomed.end().message, HasSubstr("revoked your invitation"));
  EXPECT_TRUE(
      spared.after(server.ctl<v1::ForceWeatherResponse>("weather force all fog")).sky().forced());
  server.restart(SIGKILL);
  EXPECT_EQ(join_as(server, engine, "Mallory").status, 1);
  EXPECT_EQ(join_as(server, friends, "Ann").status, 0);
  EXPECT_EQ(
      server.files.read("data/named.invitations").find(must(rpc::parse_target(friends)).secret),
      std::string::npos);
}

TEST(Invitations, RevokingOneEndsAPlayersStream) {
  const TestServer server("", {"--tls"});
  PlayStream player(invite(server, "eve"));
  player.join("Eve");
  ASSERT_TRUE(player.read());
  EXPECT_THAT(server.ctl_text("invite revoke eve"), HasSubstr("Streams closed: 1"));
  EXPECT_EQ(player.end().reason, "unauthenticated");
  EXPECT_TRUE(eventually([&] { return server.status().players() == 0; }));
}

TEST(Bans, ShowTheirReasonAndCannotBeDodgedWithANewName) {
  TestServer server("", {"--tls"});
  const auto eves = invite(server, "eve");
  ASSERT_EQ(join_as(server, eves, "Eve").status, 0);
  server.ctl_text("player ban eve --reason arson");
  server.keep_port();
  server.restart();
  for (const auto* name : {"Eve", "NotEve"})
    EXPECT_THAT(join_as(server, eves, name).err, HasSubstr("banned from this world: arson"))
        << name;
  server.ctl_text("player unban eve");
  EXPECT_EQ(join_as(server, eves, "NotEve").status, 0);
}

std::unique_ptr<PlayStream> open_play(const std::string& target, const std::string& name) {
  auto player = std::make_unique<PlayStream>(target);
  player->join(name);
  player->read();
  return player;
}

TEST(Bans, CoverEveryNameOfAnInvitationButNotALaterOneWithItsLabel) {
  TestServer server("", {"--tls"});
  const auto wrens = invite(server, "wren");
  open_play(wrens, "Wren");
  const auto outdated = server.ctl<v1::BanPlayerResponse>("player ban Wren --dry-run");
  const auto spare = open_play(wrens, "Spare");
  EXPECT_THAT(
      server.try_ctl(words("player ban Wren --precondition " + outdated.precondition())).err,
      HasSubstr("changed since the preview"));
  EXPECT_THAT(server.ctl_text("player ban Wren"), HasSubstr("Spare"));
  EXPECT_EQ(spare->end().reason, "banned");
  server.keep_port();
  server.restart(SIGKILL);
  const auto shared = server.invitation();
  for (const auto& target : {wrens, shared, invite(server, "yew")})
    EXPECT_EQ(open_play(target, "Spare")->end().reason, "banned");
  const auto banned = call<v1::ListPlayersResponse>(
      server.admin(), R"({"only_banned": true, "name_contains": "PAR"})");
  ASSERT_EQ(banned.players_size(), 1);
  EXPECT_EQ(banned.players(0).banned_with(), "Wren");

  server.ctl_text("player unban Spare");
  EXPECT_EQ(open_play(wrens, "Spare")->end().reason, "banned");
  const auto freed = open_play(shared, "Spare");
  EXPECT_THAT(server.ctl_text("player kick Spare --dry-run"), HasSubstr("would kick Spare."));
  server.ctl_text("player kick Spare");
  EXPECT_EQ(freed->end().reason, "kicked");

  const auto old_id = server.ctl<v1::ListInvitationsResponse>("invite list").invitations(0).id();
  server.ctl_text("invite revoke wren");
  const auto anothers = invite(server, "wren");
  EXPECT_EQ(join_as(server, anothers, "Robin").status, 0);
  EXPECT_EQ(open_play(anothers, "Wren")->end().reason, "banned");
  EXPECT_EQ(outcome_of<v1::RevokeInvitationRequest>(
                server.admin(), fmt::format(R"({{"name": "wren", "id": "{}"}})", old_id)),
            "ABORTED preview_outdated");
}

// Replaces the database with one of 0.2.0's schema, which has the same rows in the columns it
// knows.
void copy_into_released_schema(const std::string& path) {
  std::filesystem::rename(path, path + ".new");
  std::filesystem::copy_file(source_path("tests/saved/0.2.0/built-in/almanac/world.db"), path);
  SQLite::Database database(path, SQLite::OPEN_READWRITE);
  database.exec(fmt::format("ATTACH '{}.new' AS new", path));
  const auto* copies = R"(
    SELECT group_concat(format('DELETE FROM main.%s; INSERT INTO main.%s SELECT %s FROM new.%s;',
                               t.name, t.name,
                               (SELECT group_concat('"' || name || '"') FROM pragma_table_info(t.name)),
                               t.name), '')
    FROM main.sqlite_schema t JOIN new.sqlite_schema USING (type, name) WHERE type = 'table')";
  const std::string script = database.execAndGet(copies).getString();
  database.exec(script + "DELETE FROM main.milestone");
}

TEST(Bans, FromBeforeInvitationsHadIdsStillCoverTheirsButNotALaterOne) {
  TestServer server("", {"--tls"});
  open_play(invite(server, "reused"), "Old");
  server.ctl_text("player ban Old");
  server.ctl_text("invite revoke reused");
  const auto reused = invite(server, "reused");
  const auto eves = invite(server, "eve");
  open_play(eves, "Eve");
  server.ctl_text("player ban Eve");
  server.keep_port();
  server.stop();
  copy_into_released_schema(server.files.path("data/world.db"));
  server.start();
  EXPECT_EQ(join_as(server, reused, "Fresh").status, 0);
  EXPECT_EQ(open_play(eves, "NotEve")->end().reason, "banned");
}

TEST(Invitations, OneLetsInOnlyAFewNewNames) {
  const TestServer server("", words("--tls --max-new-names 2"));
  const auto eves = invite(server, "eve");
  for (const auto* name : {"One", "Two", "One"}) EXPECT_EQ(join_as(server, eves, name).status, 0);
  EXPECT_THAT(join_as(server, eves, "Three").err, HasSubstr("2 new names an hour"));
}

TEST(Invitations, ARenewalClosesWatchersAndStreamsThatHaveNotJoinedButNoPlayer) {
  const TestServer server("", {"--tls"});
  const auto shared = server.invitation();
  PlayStream lurker(shared);
  const auto player = open_play(shared, "Ann");
  Stream<v1::WatchSkyResponse> watcher(shared);
  Stream<v1::WatchSkyResponse> named(invite(server, "wren"));
  watcher.next();
  server.ctl_text("invite --renew");
  EXPECT_EQ(watcher.end().reason, "unauthenticated");
  EXPECT_EQ(lurker.end().reason, "unauthenticated");
  EXPECT_TRUE(
      named.after(server.ctl<v1::ForceWeatherResponse>("weather force all fog")).sky().forced());
  EXPECT_EQ(server.status().players(), 1);
}

TEST(Joins, HaveADeadlineOnBothTransports) {
  const TestServer server("", http_flags);
  const auto player = open_play(server.endpoints.listen, "Ann");
  PlayStream silent(server.endpoints.listen);
  const Socket socket(server.endpoints.http);
  socket.send(play_upgrade());
  EXPECT_THAT(silent.end().message, HasSubstr("within 10 seconds"));
  EXPECT_THAT(socket.read_to_end(), HasSubstr("within 10 seconds"));
  EXPECT_EQ(server.status().players(), 1);
}

TEST(Bans, AndKicksTakeEffectWhileTheDatabaseIsLockedAndAreSavedLater) {
  TestServer server;
  PlainPlayer ann(server, "Ann");
  PlainPlayer bob(server, "Bob");
  ann.act("look");
  bob.act("look");
  {
    SQLite::Database intruder(server.files.path("data/world.db"), SQLite::OPEN_READWRITE, 10'000);
    intruder.exec("BEGIN IMMEDIATE");
    for (const auto* command : {"player kick Ann", "player ban Bob --reason spam"})
      EXPECT_THAT(server.ctl_text(command), AllOf(HasSubstr("NOT SAVED"), HasSubstr("locked")));
    EXPECT_EQ(server.status().players(), 0);
    EXPECT_THAT(join_as(server, server.endpoints.listen, "Bob").err, HasSubstr("spam"));
  }
  EXPECT_TRUE(eventually([&] { return server.status().store_error().empty(); }));
  server.restart(SIGKILL);
  EXPECT_THAT(server.ctl_text("player list"), HasSubstr("banned for: spam"));
}

TEST(Tokens, AreRevokedAtOnceWhileNoFileCanBeWrittenAndAreSavedLater) {
  TestServer server;
  server.ctl_text("token create other");
  const auto token = server.ctl<v1::CreateTokenResponse>("token create leaver").token();
  const auto as_leaver = [&] {
    rpc::Caller caller = server.admin();
    caller.token = token;
    return outcome_of<v1::GetStatusRequest>(caller, "{}");
  };

  server.process->limit(RLIMIT_FSIZE, 0);
  EXPECT_THAT(server.ctl_text("token revoke leaver"), HasSubstr("NOT SAVED"));
  EXPECT_EQ(as_leaver(), "UNAUTHENTICATED unauthenticated");
  ASSERT_TRUE(eventually([&] { return health_of(server.endpoints.admin) == "NOT_SERVING"; }));
  server.process->limit(RLIMIT_FSIZE, RLIM_INFINITY);
  ASSERT_TRUE(eventually([&] { return health_of(server.endpoints.admin) == "SERVING"; }));
  server.restart(SIGKILL);
  EXPECT_EQ(as_leaver(), "UNAUTHENTICATED unauthenticated");
  EXPECT_EQ(server.ctl_text("token list"), "other\n");
}

TEST(Bans, AndTheAuditLogOutlastARestoreWhichSaysWhatItUndid) {
  TestServer server;
  const auto join = [&](const auto* name) {
    return join_as(server, server.endpoints.listen, name);
  };
  join("Early");
  server.ctl_text("backup " + server.files.path("b.db"));
  for (const auto* name : {"Late", "Innocent"}) join(name);
  for (const auto* command : {"player ban Early --reason first", "player ban Late --reason second",
                              "settlement found Lostford", "weather force all fog --persist"})
    server.ctl_text(command);
  server.stop();
  EXPECT_THAT(server.restore(server.files.path("b.db")).out,
              AllOf(HasSubstr("gone: Lostford"), HasSubstr("anew: Innocent"),
                    HasSubstr("still banned: Early and Late"), HasSubstr("weather force #1")));
  server.start();
  EXPECT_THAT(join("Early").err, HasSubstr("first"));
  EXPECT_THAT(join("Late").err, HasSubstr("second"));
  EXPECT_EQ(server.status().override_count(), 0);
  EXPECT_THAT(server.ctl_text("audit"), AllOf(HasSubstr("Lostford"), HasSubstr("restore")));
}

}  // namespace
}  // namespace almanac::test
