// Zones with their indexes: by id, by name and by position. Immutable, so revisions share one.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include <array>
#include "shared/sky/math/keyed_hash.hpp"
#include "shared/sky/zones/shape_index.hpp"
#include "shared/sky/zones/zone_id.hpp"
#include "shared/sky/zones/zone_rules.hpp"

namespace almanac::sky {

class ZoneTable {
 public:
  struct Row {
    ZoneRules rules;
    ZoneId id;  // its first
    KeyedHash hash;
    std::size_t biome;  // an index into biomes()
  };

  // The ways to call a zone, in order of precedence. An id may be an earlier one, and is listed
  // as folded only if folding changes it.
  enum class Key { kId, kFoldedId, kFoldedName };

  ZoneTable(Seed seed, std::vector<ZoneRules> zones);

  const std::vector<Row>& rows() const { return rows_; }
  const std::vector<std::string>& biomes() const { return biomes_; }
  const ShapeIndex& shapes() const { return shapes_; }

  // The rows with that key, in order. Only a name can have more than one.
  const std::vector<std::size_t>& find(Key kind, const std::string& key) const;

 private:
  const ShapeIndex shapes_;
  std::vector<Row> rows_;
  std::vector<std::string> biomes_;
  std::array<std::unordered_map<std::string, std::vector<std::size_t>>, 3> by_key_;
};

}  // namespace almanac::sky
