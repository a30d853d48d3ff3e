// Compiling a world's rules, and packing them for storage so that neither the database, the start
// nor memory grows by a whole world file with each reload. Slow for a large file, and safe on any
// thread.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "server/sim/world/view.hpp"

namespace almanac::world {

// `id` must be above that of every stored revision. The result shares what it can with `previous`,
// which must be stored.
std::shared_ptr<const WorldRevision> make_world_revision(Seed seed, config::Settings settings,
                                                         RevisionId id,
                                                         const WorldRevision* previous);

// What a settlement needs of each revision, to catch up through it.
using GameRules = std::map<RevisionId, config::Settings>;
config::Settings game_rules_of(config::Settings settings);

struct RevisionHistory {
  std::vector<sky::Revision> revisions;
  GameRules game_rules;
  std::shared_ptr<const WorldRevision> latest;
  std::vector<RevisionRecord> repacked;  // to be saved, if an earlier release stored them whole
};

// These throw if the rules are damaged.
RevisionHistory unpack(Seed seed, const std::vector<RevisionRecord>& records);
config::Settings read_stored(const std::string& text);
sky::Calendar latest_calendar(const SavedWorld& saved);

}  // namespace almanac::world
