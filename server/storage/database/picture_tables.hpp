// The pictures of a world's map, and which revisions have them.
#pragma once

#include <map>

#include "server/storage/database/sql.hpp"
#include "shared/sky/zones/map_rules.hpp"

namespace almanac::storage {

// Stands for the rules from which the land is generated, which outlast the first revision.
inline constexpr RevisionId kFirstRules{0};

// Revisions that have the same picture share it.
std::map<RevisionId, sky::Pictures> read_pictures(SQLite::Database& connection);

std::size_t count_pieces(const sky::Picture& picture);

// It does nothing if the piece is there.
void write_piece(StatementCache& run, const sky::Picture& picture, std::size_t number);

// Writes any of their pieces that are missing, too.
void write_pictures(StatementCache& run, RevisionId revision, const sky::Pictures& pictures);

// Those of revisions that were rewound or replaced, and of reloads that did not go through.
void drop_unused_pictures(SQLite::Database& connection);

}  // namespace almanac::storage
