// Players in a TestWorld, with no network and real time stepped by hand.
#pragma once

#include "client/core/surroundings.hpp"
#include "server/sim/game/play/session_manager.hpp"
#include "tests/support/test_world.hpp"

namespace almanac::test {

// A fake player connection that records what its client has been sent.
struct TestConnection : play::PlayerConnection {
  bool is_ready() const override { return true; }
  void send(play::Update update) override;
  void close(const std::optional<Refusal>& refusal) override {
    closed = refusal ? name(refusal->reason) : "ok";
  }

  client::Surroundings around;
  std::vector<play::SeenTile> tiles;
  std::vector<play::Outcome> outcomes;
  std::vector<std::string> remarks;
  std::vector<play::Tidings> tidings;
  std::string closed;
  int updates = 0;
  play::InputNumber last_number{};
};

class TestGame {
 public:
  // The game clock starts paused. An empty `world_file` means the built-in world.
  explicit TestGame(std::string_view world_file = "", std::uint64_t seed = 1);

  TestConnection& join(const std::string& name, const std::string& token = "token",
                       const std::string& invitation = "");
  TestConnection& join_as(const play::Credentials& credentials);
  void delete_player(const std::string& name);
  game::Player& player(const TestConnection& connection) {
    return *world.game().roster().find(connection.around.terms.name);
  }

  void send(TestConnection& connection, play::Input input);

  // Sends the input and waits for it. Gives "done", or the refusal's reason.
  std::string act(TestConnection& connection, play::Input input);

  // Runs one game tick, as the engine does every 50 ms.
  void tick(std::chrono::milliseconds real = std::chrono::milliseconds(50));

  // A tick that comes late enough for every idle player to be sent what has changed around them.
  void look_around();

  // Teleports the player to the nearest tile for which `suits` is true.
  void place(TestConnection& connection, const std::function<bool(const terrain::Tile&)>& suits);
  void place(TestConnection& connection, terrain::TilePos position);

  // Forgets whatever was not committed, as a crash would.
  void crash();

  // Everyone leaves, and the world starts again from its database.
  void restart();

  TestWorld world;
  std::optional<play::SessionManager> game;
  play::Steady::time_point now;
  play::StoreError store_error;

 private:
  std::vector<std::shared_ptr<TestConnection>> connections_;
};

// A world file whose weather is always clear, at a constant heat.
std::string steady_world(double heat = 0, std::string_view more = "");

}  // namespace almanac::test
