// The client's core against a scripted server, with no socket and a clock that is stepped by hand.
#include <gtest/gtest.h>

#include "almanac/v1/world_service.pb.h"
#include "client/core/menus.hpp"
#include "shared/wire/game/play.hpp"
#include "tests/support/test_game.hpp"

namespace almanac::test {
namespace {

using namespace std::chrono_literals;
using State = client::ConnectionStatus::State;

struct ForgetfulProfile final : client::Profile {
  Result<std::string> token(const std::string& world_id, const std::string& /*name*/) override {
    return "for " + world_id;
  }
  std::string read_muted(const std::string& /*world_id*/, const std::string& /*name*/) override {
    return "";
  }
  bool write_muted(const std::string& /*world_id*/, const std::string& /*name*/,
                   const std::string& /*lines*/) override {
    return true;
  }
};

class Core : public testing::Test {
 protected:
  void pass(std::chrono::milliseconds time = 0ms) {
    calls.expire(now += time);
    game.poll(now);
    for (const client::Outgoing& message : calls.take_outgoing()) {
      if (const auto* open = std::get_if<client::OpenCall>(&message))
        opened[open->method.substr(open->method.rfind('/') + 1)] = *open;
      if (const auto* sent = std::get_if<client::SendRequest>(&message))
        inputs.emplace_back().ParseFromString(sent->request);
    }
  }

  void end(const std::string& method, const wire::Failure& how) {
    calls.receive({opened.extract(method).mapped().call, now, how});
    pass();
  }

  // Answers as a server whose world has this id, and returns the join that follows.
  v1::Join admit(const std::string& world_id) {
    v1::GetWorldResponse world;
    world.set_world_id(world_id);
    world.set_play_enabled(true);
    calls.receive({opened.at("GetWorld").call, now, world.SerializeAsString()});
    end("GetWorld", {.code = "OK"});
    const client::Surroundings& real = ann.around;
    const play::Update first{
        .terms = real.terms, .self = real.self, .sky = real.frame, .tiles = ann.tiles};
    calls.receive({opened.at("Play").call, now, wire::encode(first).SerializeAsString()});
    pass();
    v1::PlayRequest request;
    request.ParseFromString(opened.at("Play").request);
    return request.join();
  }

  void type(std::u32string_view keys) {
    for (const char32_t key : keys) menus.press(game, key, {});
    pass();
  }

  TestGame server{"[[crops]]\nid = 'beans'\n[[crops]]\nid = 'roots'"};
  TestConnection& ann = server.join("Ann");
  ForgetfulProfile profile;
  client::Calls calls{"there:1"};
  client::ClientGame game{calls, {"Ann"}, profile};
  client::Menus menus;
  client::Steady::time_point now{1h};
  std::map<std::string, client::OpenCall> opened;
  std::vector<v1::PlayRequest> inputs;
};

TEST_F(Core, NoticesASilentServerAndJoinsWhicheverWorldComesBack) {
  pass();
  EXPECT_EQ(admit("one").token(), "for one");
  end("GetWorld", {.code = "UNAVAILABLE"});
  pass(8s);
  EXPECT_TRUE(game.has_joined());
  pass(1ms);
  EXPECT_FALSE(game.has_joined());
  EXPECT_EQ(describe(game.watched().connection, now + 2s),
            "Reconnecting to there:1 for 2s: it does not answer");
  pass(249ms);
  EXPECT_FALSE(opened.contains("GetWorld"));
  pass(501ms);
  EXPECT_EQ(admit("two").token(), "for two");
  EXPECT_EQ(game.watched().connection.state, State::kLive);
}

TEST_F(Core, DoesNotKnockAgainAfterABan) {
  pass();
  admit("one");
  end("GetWorld", {.code = "UNAVAILABLE"});
  end("Play", {"PERMISSION_DENIED", "banned", "you are banned", true});
  pass(1h);
  EXPECT_EQ(game.ending().value().reason, Reason::kBanned);
  EXPECT_FALSE(opened.contains("GetWorld"));
}

TEST_F(Core, TurnsKeysIntoMenusPromptsAndInputs) {
  pass();
  admit("one");
  type(U"p");
  EXPECT_EQ(menus.items.at(1).label, "Roots");
  type(U"2pp");
  EXPECT_EQ(inputs.back().input().crop(), "roots") << "p again plants the last kind";
  type(U".3");
  EXPECT_EQ(inputs.back().input().text(), "dawn");
  type(U"T");
  menus.submit(game, "hello");
  pass();
  EXPECT_EQ(inputs.back().input().verb(), v1::VERB_SHOUT);

  const auto sent = inputs.size();
  type(U"mb");
  menus.escape(game);
  EXPECT_EQ(std::pair(menus.page, menus.menu),
            std::pair(client::Page::kWorldMap, client::Menu::kNone));
  menus.escape(game);
  type(U"b!");
  EXPECT_EQ(inputs.size(), sent);
  menus.escape(game);
  pass();
  EXPECT_EQ(inputs.back().input().verb(), v1::VERB_WAKE);
}

}  // namespace
}  // namespace almanac::test
