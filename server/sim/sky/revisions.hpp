// Compiling a world's rules, and packing them for storage so that neither the database, the start
// nor memory grows by a whole world file with each reload. Slow for a large file, and safe on any
// thread.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "server/sim/sky/view.hpp"
#include "shared/sky/config/world_reader.hpp"

namespace almanac::world {

// `id` must be above that of every stored revision. The result shares what it can with `previous`,
// which must be stored.
std::shared_ptr<const WorldRevision> make_world_revision(Seed seed, config::Settings settings,
                                                         RevisionId id,
                                                         const WorldRevision* previous);

// Each revision's extension, which a module needs to catch up through it. Most reloads leave it
// alone, and then share it.
class ExtensionHistory {
 public:
  void add(RevisionId id, const config::Extension& extension) {
    const bool is_same = !all_.empty() && all_.rbegin()->second->equals(extension);
    all_.emplace(id, is_same ? all_.rbegin()->second : extension.clone());
  }
  const config::Extension& at(RevisionId id) const { return *all_.at(id); }

 private:
  std::map<RevisionId, std::shared_ptr<const config::Extension>> all_;
};

struct RevisionHistory {
  std::vector<sky::Revision> revisions;
  ExtensionHistory extensions;
  std::shared_ptr<const WorldRevision> latest;
  std::vector<RevisionRecord> repacked;  // to be saved, if an earlier release stored them whole
};

// These throw if the rules are damaged.
RevisionHistory unpack(const config::WorldReader& reader, Seed seed,
                       const std::vector<RevisionRecord>& records);
config::Settings read_stored(const config::WorldReader& reader, const sky::StoredRules& rules);
sky::Calendar latest_calendar(const SavedWorld& saved);

}  // namespace almanac::world
