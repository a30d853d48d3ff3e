// Which keys a world's author wrote, so that a warning never points at a key that the file lacks.
// A key counts as written if it differs from its default. That also works for a stored revision,
// which spells out every key, and a default is never the mistake. Any thread may read this.
#pragma once

#include <set>
#include <string>

#include "shared/sky/config/settings.hpp"

namespace almanac::climate {

// It knows [weather], [biomes], the keys that set the seasons' lengths, and those of [map] that
// set the temperature.
class WrittenKeys {
 public:
  explicit WrittenKeys(const config::Settings& settings);

  // Whether the key was written, or is a table in which one was.
  bool has(const std::string& key) const;

 private:
  std::set<std::string> keys_;
};

}  // namespace almanac::climate
