// A zone as a world file describes it. Members are named as the keys.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/base/types/rgb.hpp"
#include "shared/sky/zones/shape.hpp"

namespace almanac::sky {

inline constexpr std::size_t kMaxZones = 10'000;
inline constexpr std::size_t kMaxFormerIds = 16;

struct ZoneRules {
  std::string id;
  std::string biome;
  Shape shape;  // an empty rectangle if the zone is painted
  int priority = 0;
  std::optional<double> latitude;
  std::optional<std::string> name;
  std::vector<std::string> was;  // its earlier ids, the first of them first
  std::optional<Rgb> colour;

  // The id that seeds its weather and that its overrides are kept under, whatever it is called now.
  const std::string& first_id() const { return was.empty() ? id : was.front(); }

  bool operator==(const ZoneRules&) const = default;
};

}  // namespace almanac::sky
