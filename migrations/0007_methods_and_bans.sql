-- The method by which a revision's weather is computed. The server adds a revision with the latest
-- one when it opens the world, so the past keeps the weather that it had.
ALTER TABLE revision ADD COLUMN method INTEGER NOT NULL DEFAULT 1;

-- The event on a real clock that has scheduled the override, if any.
ALTER TABLE override ADD COLUMN event_id TEXT NOT NULL DEFAULT '';

-- Tells the player's invitation from a later one with the same name. Invitations are not in the
-- database, so the server fills this in when it opens the world.
ALTER TABLE player ADD COLUMN invitation_id TEXT NOT NULL DEFAULT '';

-- Goods from starting packs: those that a player carries, and those that others have given them.
CREATE TABLE starter_goods (
  player_id INTEGER NOT NULL,
  good      TEXT NOT NULL,
  carried   INTEGER NOT NULL CHECK (carried >= 0),
  received  INTEGER NOT NULL CHECK (received >= 0),
  PRIMARY KEY (player_id, good)
) STRICT, WITHOUT ROWID;
