#include "tests/support/test_game.hpp"

namespace almanac::test {

void Seat::send(play::Update update) {
  around.learn(update);
  tidings.insert(tidings.end(), update.tidings.begin(), update.tidings.end());
  tiles.insert(tiles.end(), update.tiles.begin(), update.tiles.end());
  outcomes.insert(outcomes.end(), update.outcomes.begin(), update.outcomes.end());
  for (const auto& remark : update.remarks) remarks.push_back(remark.speaker + ": " + remark.text);
}

TestGame::TestGame(std::string_view world_file, std::uint64_t seed)
    : world(world_file.empty() ? config::built_in_world() : settings_of(world_file), seed),
      game(*world) {
  world->set_paused(true);
}

Seat& TestGame::join(const std::string& name, const std::string& token) {
  const auto seat = seats_.emplace_back(std::make_shared<Seat>());
  game->join(seat, name, token, store_error, now);
  tick();
  return *seat;
}

void TestGame::send(Seat& seat, play::Input input) {
  input.number = seat.last_number = successor(seat.last_number);
  game->receive(seat, input.number, input, now);
}

std::string TestGame::act(Seat& seat, play::Input input) {
  send(seat, std::move(input));
  for (int ticks = 0; seat.outcomes.empty() || seat.outcomes.back().number != seat.last_number;
       ++ticks) {
    if (ticks > 1000) return "unanswered";
    tick();
  }
  const auto& refused = seat.outcomes.back().refused;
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

void TestGame::place(Seat& seat, const std::function<bool(const terrain::Tile&)>& suits) {
  const auto from = player(seat).position;
  std::optional<terrain::TilePos> best;
  for (int i = 0; i < 121 * 121; ++i) {
    const terrain::TilePos at{from.x + i % 121 - 60, from.y + i / 121 - 60};
    if (suits(world->land().tile(at, world->moment())) &&
        (!best || distance_squared(at, from) < distance_squared(*best, from)))
      best = at;
  }
  place(seat, best.value());
}

void TestGame::place(Seat& seat, terrain::TilePos position) {
  player(seat).position = position;
  tick();
}

void TestGame::restart() {
  game->dismiss_all({Reason::kShuttingDown, ""});
  world.commit();
  game.reset();
  world.restart();
  game.emplace(*world);
}

std::string steady_world(double heat, std::string_view more) {
  return fmt::format(R"(
    weather = {{ jitter = 0, diurnal_amplitude = 0, blend_minutes = 0, season_heat.spring = 0 }}
    biomes.b = {{ weather_weights.clear = 1, heat_bias = {} }}
    {})",
                     heat, more);
}

}  // namespace almanac::test
