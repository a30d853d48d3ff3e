-- A building's work is now any amount, of which its tile shows the percentage.
DROP VIEW buildings;
CREATE VIEW buildings AS
SELECT s.name AS settlement, t.feature AS kind, t.plot_x * 40 + t.tile % 40 AS x,
       t.plot_y * 30 + t.tile / 40 AS y, t.progress * 100 / t.goal AS work
FROM thing t JOIN settlement s USING (plot_x, plot_y)
WHERE t.feature NOT IN ('none', 'berries', 'deadwood', 'rocks', 'fine_wood', 'wild_plant', 'crop',
                        'campfire', 'banner');

ALTER TABLE plot ADD COLUMN rests_from_ms INTEGER;
ALTER TABLE thing ADD COLUMN soil_crop TEXT NOT NULL DEFAULT '';
ALTER TABLE thing ADD COLUMN soil_harvests INTEGER NOT NULL DEFAULT 0;

-- Covers and orders that exist keep their ways, because a settlement is caught up from its row.
ALTER TABLE crop ADD COLUMN cover_growth_percent INTEGER NOT NULL DEFAULT 50;
ALTER TABLE crop ADD COLUMN cover_sheds_rain INTEGER NOT NULL DEFAULT 0;
UPDATE crop SET cover_sheds_rain = covered_for > 0;
ALTER TABLE build_order ADD COLUMN gives_way INTEGER NOT NULL DEFAULT 0;

-- A settlement that has no row here has 0 of each.
CREATE TABLE settlement_progress (
  settlement_id INTEGER PRIMARY KEY,
  seasons_lived INTEGER NOT NULL,
  trials_weathered INTEGER NOT NULL,
  stages_paid INTEGER NOT NULL,  -- of the great work
  goals_drawn INTEGER NOT NULL,  -- this and the next are this season's
  spent INTEGER NOT NULL,
  trader_visits INTEGER NOT NULL,
  trader_due INTEGER NOT NULL,   -- this and the next are ages
  trader_leaves INTEGER NOT NULL
) STRICT;

-- On the trader's latest visit.
CREATE TABLE bought (
  settlement_id INTEGER NOT NULL,
  good TEXT NOT NULL,
  lots INTEGER NOT NULL,
  PRIMARY KEY (settlement_id, good)
) STRICT, WITHOUT ROWID;

-- A flood, a drought or a freeze that is under way.
CREATE TABLE ordeal (
  settlement_id INTEGER PRIMARY KEY,
  kind TEXT NOT NULL,
  strength INTEGER NOT NULL CHECK (strength > 0),
  hours INTEGER NOT NULL,
  unwarmed INTEGER NOT NULL,
  harmed INTEGER NOT NULL
) STRICT;
