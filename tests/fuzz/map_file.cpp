// Any bytes are refused as a map, or give a world. As painted zones, they give a sound raster.
#include <algorithm>
#include <cassert>
#include <sstream>

#include "shared/base/text/unicode.hpp"
#include "shared/maps/import/import.hpp"
#include "shared/maps/png/painted_picture.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  using namespace almanac;
  const std::string content(bytes, size);
  maps::ImportOptions options;
  if (content.starts_with("\x89PNG")) options.height_range_m = {-500, 2'000};
  std::istringstream map(content);
  if (const auto world = maps::import_map(map, "fuzzed", options); !world)
    assert(text::printable_lines(world.error().message) == world.error().message);

  std::istringstream picture(content);
  constexpr auto kColours = std::to_array<sky::Rgb>({{0, 0, 0}, {255, 255, 255}, {128, 128, 128}});
  if (const auto zones = maps::read_painted_picture(picture, kColours))
    assert(std::ranges::max(zones->values) <= zones->palette.size());
  return 0;
}
