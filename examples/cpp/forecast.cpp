// Three days of weather from a moment, with no server: forecast [WORLD_FILE [MOMENT]]
#include <almanac/sky.hpp>
#include <cmath>
#include <iostream>

namespace kit = almanac::kit;

int main(int argc, char** argv) try {
  constexpr std::uint64_t kSeed = 1;
  const auto world = argc > 1 ? kit::World::from_file(argv[1], kSeed) : kit::World::built_in(kSeed);
  const kit::GameTime from = world.moment(argc > 2 ? argv[2] : "now", world.start());
  for (const kit::Spell& spell : world.forecast("default", from, std::chrono::hours(72))) {
    const kit::Sky sky = world.sky("default", spell.start);
    std::cout << sky.date.text << ", " << sky.date.hour << ":00: " << spell.kind_id << ", "
              << std::lround(sky.temperature_c) << "°C\n";
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
