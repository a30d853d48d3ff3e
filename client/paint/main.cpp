// almanac-paint: writes the sprites for the browser game, which has no Cairo to paint them with.
#include <fstream>
#include <iostream>
#include <span>

#include "client/paint/packing.hpp"
#include "client/paint/png.hpp"

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error("name the folder for sprites.png and sprites.bin");
  const std::filesystem::path folder = argv[1];
  const auto [image, placements] = almanac::art::paint_sprites();
  write_png(image, folder / "sprites.png");
  const auto bytes = std::as_bytes(std::span(placements));
  std::ofstream table;
  table.exceptions(std::ios::failbit | std::ios::badbit);
  table.open(folder / "sprites.bin", std::ios::binary);
  table.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)).flush();
  return 0;
} catch (const std::exception& error) {
  std::cerr << "almanac-paint: " << error.what() << '\n';
  return 1;
}
