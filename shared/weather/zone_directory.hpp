// Finds a zone from what someone typed: its id, an id that it used to have, or its name. The server
// and the relay both use it, so they agree. A const one may be read from any thread.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "shared/weather/sky_config.hpp"
#include "shared/weather/zone_id.hpp"

namespace almanac::sky {

class ZoneDirectory {
 public:
  // Zones are numbered from 0, in the order in which they are added.
  void add(const ZoneRules& zone);

  // By its id or an earlier one.
  std::optional<std::size_t> find_by_id(const ZoneId& id) const;

  // Also by its name, and in any letter case.
  std::optional<std::size_t> find(std::string_view typed) const;

  // The refusal for what find() does not find. It suggests the closest id.
  tl::unexpected<Refusal> unknown(std::string_view typed) const;

 private:
  std::vector<std::string> ids_;
  std::unordered_map<ZoneId, std::size_t> by_id_;
  std::unordered_map<std::string, std::size_t> by_folded_id_;
  std::unordered_map<std::string, std::size_t> by_folded_name_;
};

}  // namespace almanac::sky
