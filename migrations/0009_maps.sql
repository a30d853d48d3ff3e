-- The pictures of a world's map, packed as a TimelinePicture and named by the hash of those bytes.
-- They are cut into pieces, so that a large one can be written between other commits.
CREATE TABLE picture_piece (
  hash   INTEGER NOT NULL,
  number INTEGER NOT NULL,
  bytes  BLOB NOT NULL,
  PRIMARY KEY (hash, number)
);

CREATE TABLE revision_picture (
  revision INTEGER NOT NULL,  -- 0 for the first rules, from which the land is generated
  layer    TEXT NOT NULL,
  hash     INTEGER NOT NULL,
  PRIMARY KEY (revision, layer)
) WITHOUT ROWID;
