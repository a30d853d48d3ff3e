// The first three days of winter, with no server: forecast [WORLD_FILE]
#include <almanac/sky.hpp>
#include <cmath>
#include <iostream>

namespace kit = almanac::kit;

int main(int argc, char** argv) try {
  constexpr std::uint64_t kSeed = 1;
  const auto world = argc > 1 ? kit::World::from_file(argv[1], kSeed) : kit::World::built_in(kSeed);
  const kit::GameTime winter = world.moment("winter", world.start());
  for (const kit::Spell& spell : world.forecast("default", winter, std::chrono::hours(72))) {
    const kit::Sky sky = world.sky("default", spell.start);
    std::cout << "Day " << sky.date.day_of_season + 1 << ", " << sky.date.hour
              << ":00: " << name(spell.state) << ", " << std::lround(sky.temperature_c) << "°C\n";
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
