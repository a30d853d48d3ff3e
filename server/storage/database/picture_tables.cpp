#include "server/storage/database/picture_tables.hpp"

namespace almanac::storage {
namespace {

constexpr std::size_t kPieceBytes = std::size_t{1} << 20U;

std::shared_ptr<const sky::Picture> read_picture(SQLite::Database& connection,
                                                 sky::PictureHash hash) {
  std::string packed;
  std::size_t size = 0;
  Query(connection, "SELECT sum(length(bytes)) FROM picture_piece WHERE hash = ?", hash).next(size);
  packed.reserve(size);
  Query pieces(connection, "SELECT bytes FROM picture_piece WHERE hash = ? ORDER BY number", hash);
  for (std::string piece; pieces.next(piece);) packed += piece;
  const auto picture = sky::Picture::unpack(std::move(packed));
  if (!picture || (*picture)->hash() != hash) damaged("a picture of its map is not whole");
  return *picture;
}

}  // namespace

std::map<RevisionId, sky::Pictures> read_pictures(SQLite::Database& connection) {
  std::map<RevisionId, sky::Pictures> by_revision;
  std::map<sky::PictureHash, std::shared_ptr<const sky::Picture>> by_hash;
  Query uses(connection, "SELECT revision, layer, hash FROM revision_picture");
  RevisionId revision{};
  sky::Layer layer{};
  for (sky::PictureHash hash{}; uses.next(revision, layer, hash);) {
    auto& picture = by_hash[hash];
    if (!picture) picture = read_picture(connection, hash);
    by_revision[revision][layer] = picture;
  }
  return by_revision;
}

std::size_t count_pieces(const sky::Picture& picture) {
  return (picture.packed().size() + kPieceBytes - 1) / kPieceBytes;
}

void write_piece(StatementCache& run, const sky::Picture& picture, std::size_t number) {
  // INSERT OR IGNORE would first copy the bytes into a row.
  run("INSERT INTO picture_piece (hash, number, bytes) SELECT ?1, ?2, ?3 WHERE NOT EXISTS "
      "(SELECT 1 FROM picture_piece WHERE hash = ?1 AND number = ?2)",
      picture.hash(), number,
      Blob{std::string_view(picture.packed()).substr(number * kPieceBytes, kPieceBytes)});
}

void write_pictures(StatementCache& run, RevisionId revision, const sky::Pictures& pictures) {
  run("DELETE FROM revision_picture WHERE revision = ?1 OR (revision <> ?2 AND revision NOT IN "
      "(SELECT id FROM revision))",
      revision, kFirstRules);
  for (const sky::Layer layer : sky::kAll<sky::Layer>) {
    const auto& picture = pictures[layer];
    if (!picture) continue;
    run("INSERT INTO revision_picture (revision, layer, hash) VALUES (?, ?, ?)", revision, layer,
        picture->hash());
    for (std::size_t number = 0; number < count_pieces(*picture); ++number)
      write_piece(run, *picture, number);
  }
}

void drop_unused_pictures(SQLite::Database& connection) {
  connection.exec(
      "DELETE FROM picture_piece WHERE hash NOT IN (SELECT hash FROM revision_picture)");
}

}  // namespace almanac::storage
