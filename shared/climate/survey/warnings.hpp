// Warnings about rules that are valid but probably not what their author meant, such as endless
// rain, or degrees given to a key that takes heat. Each names its cause, which is a key that the
// author wrote. Any thread may call these.
#pragma once

#include <string>
#include <vector>

#include "shared/climate/survey/survey.hpp"
#include "shared/climate/survey/written_keys.hpp"
#include "shared/sky/config/settings.hpp"

namespace almanac::climate {

struct Warning {
  std::string_view kind;  // a stable name, such as "endless_rain"; docs/world-file.md lists them
  std::string key;        // the key of the world file to look at
  std::string text;

  std::string line() const { return key + ": " + text; }
  bool operator==(const Warning&) const = default;
};

using Warnings = std::vector<Warning>;

// About the climate of one surveyed zone.
Warnings climate_warnings(const sky::Zone& zone, const Survey& seasons, const WrittenKeys& written);

// About the keys that belong to no one climate.
Warnings world_warnings(const config::Settings& settings, const WrittenKeys& written);

// For a file that has no zones of its own. Some presets mean that, so it is not among those above.
std::optional<Warning> inherited_zones(const config::Settings& settings);

// The first two kinds, from a short survey of each climate. The work is bounded, however large the
// world.
Warnings check_world(const config::Settings& settings);

}  // namespace almanac::climate
