// The native half of bench.js, which sends it the work that the npm package is also given.
//   native-bench WORLD_FILE POINTS_FILE CACHE_BYTES FIELD...
// Each line of input is a list of calls, and is answered with the nanoseconds that they took.
#include <almanac/almanac.h>

#include <chrono>
#include <cstring>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

namespace {

enum class Verb : char { kPoints = 'p', kGrid = 'g', kSky = 's' };

struct Call {
  char verb = 0;
  std::int64_t game_ms = 0;
  almanac_area area{};  // a sky is at its corner
};

constexpr std::int32_t kGridSide = 256;

std::string contents_of(const std::string& path) {
  std::ostringstream contents;
  contents << std::ifstream(path, std::ios::binary).rdbuf();
  return contents.str();
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  almanac_error error{};
  const std::string text = contents_of(words.at(0));
  const almanac_world* const world =
      almanac_world_with_cache_bytes(almanac_world_from_toml(text.data(), text.size(), 42, &error),
                                     std::stoul(words.at(2)), &error);

  const std::string bytes = contents_of(words.at(1));
  std::vector<double> points(bytes.size() / sizeof(double));  // every x, and then every y
  std::memcpy(points.data(), bytes.data(), bytes.size());
  const std::size_t count = points.size() / 2;
  std::vector<float> values(count * (words.size() - 3));
  std::vector<almanac_column> columns;
  for (std::size_t i = 3; i < words.size(); ++i)
    columns.push_back({words[i].c_str(), &values[columns.size() * count]});

  const auto perform = [&](const Call& call) {
    switch (static_cast<Verb>(call.verb)) {
      case Verb::kPoints:
        return almanac_sample(world, call.game_ms, count, points.data(), &points[count], nullptr,
                              columns.size(), columns.data(), &error);
      case Verb::kGrid: {
        const almanac_grid grid{call.area, kGridSide, kGridSide};
        return almanac_sample_grid(world, call.game_ms, &grid, columns.size(), columns.data(),
                                   &error);
      }
      case Verb::kSky: {
        const almanac_place place{call.area.x, call.area.y, nullptr, nullptr};
        almanac_sky sky;
        return almanac_sky_at(world, call.game_ms, &place, &sky, &error);
      }
    }
    return false;
  };

  for (std::string line; std::getline(std::cin, line);) {
    std::vector<Call> calls;
    std::istringstream input(line);
    for (Call call; input >> call.verb >> call.game_ms >> call.area.x >> call.area.y >>
                    call.area.width >> call.area.height;)
      calls.push_back(call);
    const auto start = std::chrono::steady_clock::now();
    for (const Call& call : calls) {
      if (perform(call)) continue;
      std::cerr << std::data(error.message) << '\n';
      return 1;
    }
    std::cout << std::chrono::nanoseconds(std::chrono::steady_clock::now() - start).count() << '\n'
              << std::flush;
  }
}
