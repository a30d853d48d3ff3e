// Turns stored rules back into compiled ones. Slow for a large file, and safe on any thread.
#pragma once

#include <span>

#include "shared/sky/config/world_reader.hpp"
#include "shared/sky/timeline/timeline.hpp"

namespace almanac::config {

// Only the latest revision's settings need all of their zones spelt out, or their events.
enum class Age { kPast, kLatest };

struct CompiledRules {
  Settings settings;
  std::shared_ptr<const sky::CompiledSky> compiled_sky;
};

// The latest of these revisions that uses that list of zones, or null.
const sky::Revision* user_of_list(std::span<const sky::Revision> revisions, RevisionId list);

// Null if none of these revisions has it.
std::shared_ptr<const sky::Picture> find_picture(std::span<const sky::Revision> revisions,
                                                 sky::PictureHash hash);

// The result shares its list of zones with any of `others` that has the same one.
Result<CompiledRules> compile_stored(const WorldReader& reader, Seed seed,
                                     const sky::StoredRules& stored, Age age,
                                     std::span<const sky::Revision> others);

}  // namespace almanac::config
