#include "tests/support/test_settlement.hpp"

namespace almanac::test {

TestSettlement::TestSettlement(config::Settings rules, std::uint64_t seed)
    : settings(std::move(rules)),
      timeline(timeline_of(settings, seed)),
      history{timeline,
              [this](RevisionId) -> const config::GameSettings& { return game_of(settings); }},
      middle(terrain::middle_of(
          {settings.world.map.width_plots / 2, settings.world.map.height_plots / 2})),
      now(settings.clock.start),
      land(std::make_shared<land::Origin>(Seed{seed}, settings), {}) {
  const auto plot = plot_of(middle);
  sim.emplace(settlement::SettlementState{.at = now}, land.as_generated(plot),
              land.settle(plot, {timeline, now, game_of(settings)}), history);
  sim->found(history);
}

TestSettlement TestSettlement::under(std::string_view state, double heat, int day,
                                     std::string_view more) {
  std::string seasons;
  for (const auto season : sky::kAll<sky::Season>)
    seasons +=
        fmt::format("{} = {{ weather_weights.{} = 1, season_heat = 0 }}\n", name(season), state);
  return TestSettlement(settings_of(fmt::format(R"(
    world_clock.start = "{}d"
    {}
    [weather]
    jitter = 0
    diurnal_amplitude = 0
    match_temperature = false
    heavy_intensity = 1
    heat_delta = {{ cloudy = 0, rain = 0, storm = 0, snow = 0, fog = 0, drought = 0 }}
    [biomes.b]
    heat_bias = {}
    {})",
                                                day, more, heat, seasons)));
}

void TestSettlement::run(int ticks) {
  now += ticks * play::kTick;
  sim->simulate(history, now, ticks);
}

settlement::TickContext TestSettlement::context(sky::Season season) {
  const settlement::TickContext real = context();
  settlement::Conditions conditions = real.now;
  conditions.season = built_in_index(season);
  const sky::Calendar& calendar = real.now.calendar();
  conditions.date = calendar.date(calendar.season_starting_in(0, conditions.season).span.start);
  return {real.settlement, real.ground,   real.rules, conditions,
          real.hash,       real.timeline, real.zone};
}

terrain::TilePos TestSettlement::build(terrain::Building kind, int east, int south) {
  context().ground.put(at(east, south),
                       {.feature = feature_of(kind), .progress = 100, .goal = 100});
  return at(east, south);
}

void TestSettlement::lay(terrain::Terrain terrain, terrain::TilePos position) {
  context().ground.put(position, {terrain});
}

void TestSettlement::flood(terrain::TilePos position, int depth, int ice, int snow) {
  context().ground.record().waters[index_of(position)] = {static_cast<std::uint16_t>(depth * 100),
                                                          static_cast<std::uint16_t>(snow * 100),
                                                          static_cast<std::uint8_t>(ice)};
  context().ground.read_water(game_of(settings).water);
}

std::string TestSettlement::story() {
  std::string lines;
  for (const auto& entry : context().settlement.chronicle) lines += entry.text + "\n";
  return lines;
}

}  // namespace almanac::test
