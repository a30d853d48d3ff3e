// One of a world file's [[places]]: a point with a name, and the weather that it is alerted to.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/sky/time/time_text.hpp"
#include "shared/sky/zones/location.hpp"

namespace almanac::sky {

inline constexpr std::size_t kMaxPlaces = 2'000;
inline constexpr std::size_t kMaxAlertsOfPlace = 8;

struct AlertRule {
  std::string kind;  // as it was typed
  Length warning;

  bool operator==(const AlertRule&) const = default;
};

struct NamedPlace {
  std::string id;
  std::optional<std::string> name;
  Position pos;
  std::optional<double> altitude_m;
  std::optional<std::string> biome;
  std::vector<AlertRule> alerts;

  const std::string& label() const { return name ? *name : id; }
  Location location() const { return {pos, altitude_m, biome.value_or("")}; }

  bool operator==(const NamedPlace&) const = default;
};

}  // namespace almanac::sky
