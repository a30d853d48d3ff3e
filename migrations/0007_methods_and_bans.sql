-- The method by which a revision's weather is computed. The server adds a revision with the latest
-- one when it opens the world, so the past keeps the weather that it had.
ALTER TABLE revision ADD COLUMN method INTEGER NOT NULL DEFAULT 1;

-- The event on a real clock that has scheduled the override, if any.
ALTER TABLE override ADD COLUMN event_id TEXT NOT NULL DEFAULT '';

-- Tells the player's invitation from a later one with the same name. Invitations are not in the
-- database, so the server fills this in when it opens the world.
ALTER TABLE player ADD COLUMN invitation_id TEXT NOT NULL DEFAULT '';

-- An invitation that was made after a player was last seen is not the one that they joined with.
CREATE TEMP TABLE made AS SELECT detail AS name, utc_ms FROM audit WHERE action = 'invite create';
CREATE INDEX temp.made_by_name ON made (name, utc_ms);
UPDATE player SET invitation_id = coalesce(
  (SELECT 'revoked ' || made.name || ' before ' || min(utc_ms) FROM made
   WHERE made.name = player.invitation AND utc_ms > player.last_seen_utc_ms), '');
DROP TABLE made;

-- Goods from starting packs: those that a player carries, and those that others have given them.
CREATE TABLE starter_goods (
  player_id INTEGER NOT NULL,
  good      TEXT NOT NULL,
  carried   INTEGER NOT NULL CHECK (carried >= 0),
  received  INTEGER NOT NULL CHECK (received >= 0),
  PRIMARY KEY (player_id, good)
) STRICT, WITHOUT ROWID;
