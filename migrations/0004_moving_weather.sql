-- Overrides that travel. Their zone is empty, and each figure is in millionths.

ALTER TABLE override ADD COLUMN x INTEGER;  -- null unless it travels, as are the next four
ALTER TABLE override ADD COLUMN y INTEGER;
ALTER TABLE override ADD COLUMN radius INTEGER;
ALTER TABLE override ADD COLUMN toward_deg INTEGER;
ALTER TABLE override ADD COLUMN speed INTEGER;

CREATE VIEW override_paths AS
SELECT id, x / 1000000.0 AS x, y / 1000000.0 AS y, radius / 1000000.0 AS radius,
       toward_deg / 1000000.0 AS toward_deg, speed / 1000000.0 AS speed_tiles_per_hour
FROM override WHERE x NOT NULL;
