// A revision's rules as text, which is how the database and a replica get them.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "shared/sky/kinds/sky_config.hpp"
#include "shared/sky/zones/zone_list.hpp"

namespace almanac::sky {

// A large world's zones are stored once, as a numbered list, and each revision stores its patch.
struct StoredZones {
  RevisionId list{};  // the revision that the list was made for
  ZonePatch patch;
  std::shared_ptr<const std::string> text;  // of the list
};

struct StoredRules {
  std::string text;  // a world file; with `zones`, it has only the zones that the patch inserts
  std::optional<StoredZones> zones;
  Method method = kLatestMethod;
  Pictures pictures;  // those that the text names
};

}  // namespace almanac::sky
