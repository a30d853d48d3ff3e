-- The plain crop is a kind like any other, and a kind's hours are in millionths. What a plain crop
-- gives follows the rules in force, so its food and seeds here are only the defaults.
ALTER TABLE crop ADD COLUMN is_plain INTEGER NOT NULL DEFAULT 0;
UPDATE crop SET hours = hours * 1000000;
INSERT OR IGNORE INTO crop
SELECT plot_x, plot_y, tile, 'crop', 'grain', goal / 3600000, 8, 2, -100000000, 100000000, -100000000,
       0, 0, 0, 0, 0, 0, 0, 0, 0, NULL, NULL, 1
FROM thing WHERE feature = 'crop';

-- Milestones become entries of the chronicle that are never deleted.
CREATE TEMP TABLE old_entry AS
SELECT *, row_number() OVER (PARTITION BY settlement_id, game_ms, text ORDER BY number) AS nth
FROM chronicle_entry;
CREATE INDEX temp.old_entry_by_time ON old_entry (settlement_id, game_ms);
CREATE TEMP TABLE old_milestone AS
SELECT *, row_number() OVER (PARTITION BY settlement_id, game_ms, text ORDER BY number) AS nth
FROM milestone;
CREATE INDEX temp.old_milestone_by_time ON old_milestone (settlement_id, game_ms);
DROP VIEW milestones;
DROP VIEW chronicles;
DROP TABLE milestone;
DROP TABLE chronicle_entry;

CREATE TABLE chronicle_entry (
  settlement_id INTEGER NOT NULL,
  number        INTEGER NOT NULL,
  aside         INTEGER NOT NULL,  -- 0, except as below
  game_ms       INTEGER NOT NULL,
  day           INTEGER NOT NULL,
  season        TEXT NOT NULL,
  text          TEXT NOT NULL,
  season_id     TEXT NOT NULL,
  season_name   TEXT NOT NULL,
  topic         TEXT NOT NULL,
  is_milestone  INTEGER NOT NULL,
  PRIMARY KEY (settlement_id, number, aside)
) STRICT, WITHOUT ROWID;

INSERT INTO chronicle_entry
SELECT settlement_id, e.number, 0, game_ms, e.day, e.season, text, e.season_id, e.season_name, e.topic,
       m.number NOT NULL
FROM old_entry e LEFT JOIN old_milestone m USING (settlement_id, game_ms, text, nth);

-- A milestone that the chronicle lacks goes aside, after the entry that came before it, so that no
-- entry's number changes. A rewind lowers the time, but never the day.
INSERT INTO chronicle_entry
SELECT m.settlement_id,
       coalesce((SELECT max(number) FROM old_entry
                 WHERE settlement_id = m.settlement_id AND (day, game_ms) <= (m.day, m.game_ms)),
                (SELECT min(number) - 1 FROM old_entry WHERE settlement_id = m.settlement_id), 0),
       m.number, m.game_ms, m.day, m.season, m.text, m.season_id, m.season_name, m.topic, 1
FROM old_milestone m LEFT JOIN old_entry e USING (settlement_id, game_ms, text, nth)
WHERE e.number IS NULL;

DROP TABLE old_entry;
DROP TABLE old_milestone;

CREATE VIEW chronicles AS
SELECT s.name AS settlement, e.number, e.game_ms, e.day, e.season, e.text,
       iif(e.season_id = '', e.season, e.season_id) AS season_id, e.is_milestone
FROM chronicle_entry e JOIN settlement s ON s.id = e.settlement_id;

CREATE VIEW milestones AS
SELECT s.name AS settlement,
       row_number() OVER (PARTITION BY e.settlement_id ORDER BY e.number, e.aside) AS number,
       e.game_ms, e.day, e.season, e.topic, e.text
FROM chronicle_entry e JOIN settlement s ON s.id = e.settlement_id WHERE e.is_milestone;
