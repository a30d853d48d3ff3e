-- Crops of a world's own kinds. Each keeps the figures that its kind had when it was planted.
-- Temperatures are in millionths of a degree.
CREATE TABLE crop (
  plot_x INTEGER NOT NULL,
  plot_y INTEGER NOT NULL,
  tile INTEGER NOT NULL,
  kind TEXT NOT NULL,
  look TEXT NOT NULL,
  hours INTEGER NOT NULL,
  food INTEGER NOT NULL,
  seeds INTEGER NOT NULL,
  grows_above_c INTEGER NOT NULL,
  grows_below_c INTEGER NOT NULL,
  dies_below_c INTEGER NOT NULL,
  storm_hours INTEGER NOT NULL,
  dry_hours INTEGER NOT NULL,
  wilt_hours INTEGER NOT NULL,
  keeps_hours INTEGER NOT NULL,
  age INTEGER NOT NULL,  -- this and the next four count hours
  dry_for INTEGER NOT NULL,
  stormed_for INTEGER NOT NULL,
  ripe_for INTEGER NOT NULL,
  covered_for INTEGER NOT NULL,
  killed_by TEXT,
  died_ms INTEGER,
  PRIMARY KEY (plot_x, plot_y, tile)
) STRICT, WITHOUT ROWID;

ALTER TABLE thing ADD COLUMN condition TEXT NOT NULL DEFAULT 'sound';  -- of a building
ALTER TABLE thing ADD COLUMN bracing INTEGER NOT NULL DEFAULT 0;

-- The goods that have no column of their own in player and settlement_state.
CREATE TABLE carried (
  player_id INTEGER NOT NULL,
  good TEXT NOT NULL,
  amount INTEGER NOT NULL CHECK (amount > 0),
  PRIMARY KEY (player_id, good)
) STRICT, WITHOUT ROWID;

CREATE TABLE stocked (
  settlement_id INTEGER NOT NULL,
  good TEXT NOT NULL,
  amount INTEGER NOT NULL CHECK (amount > 0),
  PRIMARY KEY (settlement_id, good)
) STRICT, WITHOUT ROWID;

ALTER TABLE player ADD COLUMN last_played_ms INTEGER;
ALTER TABLE settler ADD COLUMN hardship INTEGER NOT NULL DEFAULT 0;
ALTER TABLE settler ADD COLUMN is_ill INTEGER NOT NULL DEFAULT 0;

-- A settlement that has no row here has the neutral value of each.
CREATE TABLE settlement_stakes (
  settlement_id INTEGER PRIMARY KEY,
  field_crop TEXT NOT NULL,
  field_harvest INTEGER NOT NULL,
  firewood_owed INTEGER NOT NULL,
  is_hearth_cold INTEGER NOT NULL,
  last_trial TEXT NOT NULL,
  trial_seen INTEGER NOT NULL,
  haven INTEGER,
  season INTEGER,  -- counted from day 0; the rest is this season's
  hungry_days INTEGER NOT NULL,
  departures INTEGER NOT NULL,
  harvest INTEGER NOT NULL,
  has_weathered_trial INTEGER NOT NULL,
  has_lacked_firewood INTEGER NOT NULL,
  goals_met INTEGER NOT NULL  -- a bit for each
) STRICT;

CREATE TABLE field (
  settlement_id INTEGER NOT NULL,
  place INTEGER NOT NULL,
  x INTEGER NOT NULL,
  y INTEGER NOT NULL,
  PRIMARY KEY (settlement_id, place)
) STRICT, WITHOUT ROWID;

CREATE TABLE unlocked (
  settlement_id INTEGER NOT NULL,
  building TEXT NOT NULL,
  PRIMARY KEY (settlement_id, building)
) STRICT, WITHOUT ROWID;

CREATE TABLE ally (
  settlement_id INTEGER NOT NULL,
  place INTEGER NOT NULL,
  ally_id INTEGER NOT NULL,
  taken_in INTEGER NOT NULL,  -- the last of the ally's departures that has been looked at
  PRIMARY KEY (settlement_id, place)
) STRICT, WITHOUT ROWID;

CREATE TABLE departure (
  settlement_id INTEGER NOT NULL,
  number INTEGER NOT NULL,
  game_ms INTEGER NOT NULL,
  to_id INTEGER,
  name TEXT NOT NULL,
  role TEXT NOT NULL,
  music INTEGER NOT NULL,
  building INTEGER NOT NULL,
  gathering INTEGER NOT NULL,
  PRIMARY KEY (settlement_id, number)
) STRICT, WITHOUT ROWID;

ALTER TABLE chronicle_entry ADD COLUMN topic TEXT NOT NULL DEFAULT 'other';

-- An entry that names a player is matched first, since a name can hold any words.
UPDATE chronicle_entry SET topic = CASE
  WHEN text GLOB '* left a gift of *' THEN 'help'
  WHEN number = 1 AND text GLOB '* settlers came to the glade' THEN 'founding'
  WHEN text GLOB '* composed "*" (depth *)' THEN 'song'
  WHEN text GLOB 'a * was finished' THEN 'building'
  WHEN text GLOB 'a * revel ended, after *' THEN 'revel'
  WHEN text GLOB 'word of the revel brought *' THEN 'newcomer'
  WHEN text GLOB 'food ran short, *' THEN 'hunger'
  ELSE 'other' END;

-- Unlike the chronicle's entries, these are never deleted.
CREATE TABLE milestone (
  settlement_id INTEGER NOT NULL,
  number INTEGER NOT NULL,
  game_ms INTEGER NOT NULL,
  day INTEGER NOT NULL,
  season TEXT NOT NULL,
  text TEXT NOT NULL,
  season_id TEXT NOT NULL,
  season_name TEXT NOT NULL,
  topic TEXT NOT NULL,
  PRIMARY KEY (settlement_id, number)
) STRICT, WITHOUT ROWID;

INSERT INTO milestone
SELECT settlement_id, row_number() OVER (PARTITION BY settlement_id ORDER BY number), game_ms, day,
       season, text, season_id, season_name, topic
FROM chronicle_entry WHERE topic IN ('founding', 'building', 'newcomer', 'hunger');

CREATE VIEW milestones AS
SELECT s.name AS settlement, m.number, m.game_ms, m.day, m.season, m.topic, m.text
FROM milestone m JOIN settlement s ON s.id = m.settlement_id;

CREATE VIEW fields AS
SELECT s.name AS settlement, f.x, f.y, k.field_crop AS crop
FROM field f JOIN settlement s ON s.id = f.settlement_id
JOIN settlement_stakes k ON k.settlement_id = f.settlement_id;

DROP VIEW buildings;
CREATE VIEW buildings AS
SELECT s.name AS settlement, t.feature AS kind, t.plot_x * 40 + t.tile % 40 AS x,
       t.plot_y * 30 + t.tile / 40 AS y, t.progress AS work
FROM thing t JOIN settlement s USING (plot_x, plot_y)
WHERE t.feature NOT IN ('none', 'berries', 'deadwood', 'rocks', 'fine_wood', 'wild_plant', 'crop',
                        'campfire', 'banner');
