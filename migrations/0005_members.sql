-- The players who belong to a settlement besides its founder, or are invited to.

CREATE TABLE membership (
  settlement_id INTEGER NOT NULL,
  player_id INTEGER NOT NULL,
  has_joined INTEGER NOT NULL,
  told INTEGER NOT NULL,  -- the last entry of the chronicle that the player has been sent
  PRIMARY KEY (settlement_id, player_id)
) WITHOUT ROWID;

CREATE VIEW members AS
SELECT s.name AS settlement, p.name AS player,
       CASE WHEN m.has_joined THEN 'member' ELSE 'invited' END AS status
FROM membership m JOIN settlement s ON s.id = m.settlement_id JOIN player p ON p.id = m.player_id;
