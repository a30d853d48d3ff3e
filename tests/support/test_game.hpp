// Players in a TestWorld, with no network and real time stepped by hand.
#pragma once

#include "client/core/surroundings.hpp"
#include "server/play/game.hpp"
#include "tests/support/test_world.hpp"

namespace almanac::test {

// What one client has been sent.
struct Seat : play::Line {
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
  play::InputNumber last_number{};
};

class TestGame {
 public:
  // The game clock is paused. The built-in world is used if there is no text.
  explicit TestGame(std::string_view world_file = "", std::uint64_t seed = 1);

  Seat& join(const std::string& name, const std::string& token = "token");
  world::Player& player(const Seat& seat) { return *world->roster().find(seat.around.terms.name); }

  void send(Seat& seat, play::Input input);

  // Sends the input and waits for it. Gives "done", or the refusal's reason.
  std::string act(Seat& seat, play::Input input);

  // As the engine does every 50 ms.
  void tick(std::chrono::milliseconds real = std::chrono::milliseconds(50));

  // Puts the player on the nearest tile that suits, with no walking.
  void place(Seat& seat, const std::function<bool(const terrain::Tile&)>& suits);
  void place(Seat& seat, terrain::TilePos position);

  // Everyone leaves, and the world starts again from its database.
  void restart();

  TestWorld world;
  std::optional<play::Game> game;
  play::Steady::time_point now;
  play::StoreError store_error;

 private:
  std::vector<std::shared_ptr<Seat>> seats_;
};

// Always clear, at a steady heat.
std::string steady_world(double heat = 0, std::string_view more = "");

}  // namespace almanac::test
