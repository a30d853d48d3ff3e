#include "tests/support/test_game.hpp"
#include "server/sim/game/play/moderation.hpp"

namespace almanac::test {

void TestConnection::send(play::Update update) {
  ++updates;
  around.learn(update);
  tidings.insert(tidings.end(), update.tidings.begin(), update.tidings.end());
  tiles.insert(tiles.end(), update.tiles.begin(), update.tiles.end());
  outcomes.insert(outcomes.end(), update.outcomes.begin(), update.outcomes.end());
  for (const auto& remark : update.remarks) remarks.push_back(remark.speaker + ": " + remark.text);
}

TestGame::TestGame(std::string_view world_file, std::uint64_t seed)
    : world(world_file.empty() ? config::built_in_world() : settings_of(world_file), seed),
      game(world.game()) {
  world->set_paused(true);
}

TestConnection& TestGame::join(const std::string& name, const std::string& token,
                               const std::string& invitation) {
  return join_as({name, token, {invitation, invitation}});
}

void TestGame::delete_player(const std::string& name) {
  play::delete_players(world.game(), *game, {},
                       must(play::plan_deletion(world.game(), name)).players, "");
}

TestConnection& TestGame::join_as(const play::Credentials& credentials) {
  const auto connection = connections_.emplace_back(std::make_shared<TestConnection>());
  game->join(connection, credentials, store_error, now);
  tick();
  return *connection;
}

void TestGame::send(TestConnection& connection, play::Input input) {
  input.number = connection.last_number = successor(connection.last_number);
  game->receive(connection, input.number, input, now);
}

std::string TestGame::act(TestConnection& connection, play::Input input) {
  send(connection, std::move(input));
  for (int ticks = 0;
       connection.outcomes.empty() || connection.outcomes.back().number != connection.last_number;
       ++ticks) {
    if (ticks > 1000) return "unanswered";
    tick();
  }
  const auto& refused = connection.outcomes.back().refused;
  return refused ? std::string(name(*refused)) : "done";
}

void TestGame::tick(std::chrono::milliseconds real) {
  now += real;
  world.run(real);
  game->play(store_error, now);
  if (const auto waiter = game->take_waiter()) {
    world.commit();
    waiter(std::nullopt);
  }
  while (!world->continue_move()) {
  }
  game->report(world.view().pace(), now);
}

void TestGame::place(TestConnection& connection,
                     const std::function<bool(const terrain::Tile&)>& suits) {
  const auto from = player(connection).position;
  std::optional<terrain::TilePos> best;
  for (int i = 0; i < 121 * 121; ++i) {
    const terrain::TilePos at{from.x + i % 121 - 60, from.y + i / 121 - 60};
    if (suits(world.tile(at)) &&
        (!best || distance_squared(at, from) < distance_squared(*best, from)))
      best = at;
  }
  place(connection, best.value());
}

void TestGame::place(TestConnection& connection, terrain::TilePos position) {
  player(connection).position = position;
  look_around();
}

void TestGame::look_around() {
  now += std::chrono::milliseconds(200);
  tick();
}

void TestGame::restart() {
  game->dismiss_all({Reason::kShuttingDown, ""});
  world.commit();
  crash();
}

void TestGame::crash() {
  game.reset();
  world.restart();
  game.emplace(world.game());
}

std::string steady_world(double heat, std::string_view more) {
  return fmt::format(R"(
    weather = {{ jitter = 0, diurnal_amplitude = 0, blend_minutes = 0, season_heat.spring = 0 }}
    biomes.b = {{ weather_weights.clear = 1, heat_bias = {} }}
    {})",
                     heat, more);
}

}  // namespace almanac::test
