// A server's sky at one place, from an exported timeline: replica FILE X Y
#include <almanac/sky.hpp>
#include <fstream>
#include <iostream>
#include <sstream>

namespace kit = almanac::kit;

int main(int argc, char** argv) try {
  if (argc != 4) throw std::runtime_error("usage: replica FILE X Y");
  const std::ifstream file(argv[1], std::ios::binary);
  if (!file) throw std::runtime_error("cannot open the file");
  std::ostringstream bytes;
  bytes << file.rdbuf();
  const auto world = kit::World::from_timeline(bytes.str());
  const kit::Sky sky =
      world.sky(kit::Position{std::stod(argv[2]), std::stod(argv[3])}, world.clock().time);
  std::cout << sky.kind_id << ' ' << sky.temperature_c << "°C " << sky.wind_mps << " m/s\n";
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
