#include "tests/support/test_colony.hpp"

namespace almanac::test {

TestColony::TestColony(config::Settings rules, std::uint64_t seed)
    : settings(std::move(rules)),
      timeline(timeline_of(settings, seed)),
      history{timeline, [this](RevisionId) -> const config::Settings& { return settings; }},
      middle(terrain::middle_of(
          {settings.world.map.width_plots / 2, settings.world.map.height_plots / 2})),
      now(settings.clock.start),
      land(Seed{seed}, settings, {}) {
  const auto plot = plot_of(middle);
  living.emplace(colony::Colony{.at = now}, land.as_generated(plot),
                 land.settle(plot, {timeline, now, settings}), history);
  living->found(history);
}

TestColony TestColony::under(std::string_view state, double heat, int day, std::string_view more) {
  std::string seasons;
  for (const auto season : sky::kAll<sky::Season>)
    seasons +=
        fmt::format("{} = {{ weather_weights.{} = 1, season_heat = 0 }}\n", name(season), state);
  return TestColony(settings_of(fmt::format(R"(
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

void TestColony::run(int ticks) {
  now += ticks * play::kTick;
  living->live(history, now, ticks);
}

colony::Life TestColony::life(sky::Season season) {
  const colony::Life real = life();
  colony::Conditions conditions = real.now;
  conditions.season = season;
  conditions.date =
      conditions.calendar.date(kFirstMoment + raw(season) * conditions.calendar.season_length());
  return {real.colony, real.ground, real.rules, conditions, real.dice};
}

terrain::TilePos TestColony::build(terrain::Building kind, int east, int south) {
  life().ground.put(at(east, south), {.feature = feature_of(kind), .progress = 100, .goal = 100});
  return at(east, south);
}

void TestColony::lay(terrain::Terrain terrain, terrain::TilePos position) {
  life().ground.put(position, {terrain});
}

void TestColony::flood(terrain::TilePos position, int depth, int ice, int snow) {
  life().ground.record().waters[index_of(position)] = {static_cast<std::uint16_t>(depth * 100),
                                                       static_cast<std::uint16_t>(snow * 100),
                                                       static_cast<std::uint8_t>(ice)};
  life().ground.read_water(settings.water);
}

std::string TestColony::story() {
  std::string lines;
  for (const auto& entry : life().colony.chronicle) lines += entry.text + "\n";
  return lines;
}

}  // namespace almanac::test
