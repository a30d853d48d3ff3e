-- A world's own kinds of weather, seasons, dates and moons.

ALTER TABLE override ADD COLUMN own_kind TEXT NOT NULL DEFAULT '';  -- `state` is what it was like
ALTER TABLE event ADD COLUMN moon TEXT NOT NULL DEFAULT '';
UPDATE event SET moon = 'moon' WHERE kind = 'moon';

-- Empty for a built-in season. `season` is what it is like.
ALTER TABLE chronicle_entry ADD COLUMN season_id TEXT NOT NULL DEFAULT '';
ALTER TABLE chronicle_entry ADD COLUMN season_name TEXT NOT NULL DEFAULT '';

-- The calendar of the latest rules, spelt out so that views can give dates. Only views read these
-- tables, and the server fills them whenever it opens the world or its rules change.

-- One cycle of leap years, from year 0.
CREATE TABLE calendar_year (
  first_day       INTEGER PRIMARY KEY,
  number          INTEGER NOT NULL,  -- as it is shown
  is_leap         INTEGER NOT NULL,
  week_days_before INTEGER NOT NULL
) STRICT;

CREATE TABLE calendar_cycle (
  only_row   INTEGER PRIMARY KEY CHECK (only_row = 1),
  years      INTEGER NOT NULL,
  days       INTEGER NOT NULL,
  week_days  INTEGER NOT NULL,
  week       TEXT NOT NULL,  -- a JSON list of names
  has_months INTEGER NOT NULL
) STRICT;

CREATE TABLE calendar_day (
  is_leap          INTEGER NOT NULL,
  day_of_year      INTEGER NOT NULL,
  month            TEXT NOT NULL,
  day              INTEGER NOT NULL,  -- from 1
  week_days_before INTEGER,           -- null if it is not in the week
  season_id        TEXT NOT NULL,
  PRIMARY KEY (is_leap, day_of_year)
) STRICT, WITHOUT ROWID;

-- Each as of the clock's last save.
CREATE TABLE moon (
  place INTEGER PRIMARY KEY,
  id    TEXT NOT NULL,
  name  TEXT NOT NULL,
  phase TEXT NOT NULL,
  lit   INTEGER NOT NULL  -- in millionths
) STRICT;

CREATE VIEW moons AS SELECT id, name, phase, lit / 1000000.0 AS lit FROM moon ORDER BY place;

-- The date of each day that a stored game time falls on.
CREATE VIEW dates AS
WITH stored (day) AS (
  SELECT game_ms / 86400000 FROM clock
  UNION SELECT game_ms / 86400000 FROM chronicle_entry
  UNION SELECT game_ms / 86400000 FROM audit
  UNION SELECT founded_ms / 86400000 FROM settlement
  UNION SELECT at_ms / 86400000 FROM settlement_state
  UNION SELECT start_ms / 86400000 FROM override
  UNION SELECT end_ms / 86400000 FROM override WHERE end_ms NOT NULL
), parts AS (
  SELECT s.day AS game_day, y.number + s.day / c.days * c.years AS year, d.month, d.day, d.season_id,
         c.has_months,
         json_extract(c.week, '$[' || ((s.day / c.days * c.week_days + y.week_days_before +
                                        d.week_days_before) % json_array_length(c.week)) || ']') AS weekday
  FROM stored s, calendar_cycle c
  JOIN calendar_year y
    ON y.first_day = (SELECT max(first_day) FROM calendar_year WHERE first_day <= s.day % c.days)
  JOIN calendar_day d ON d.is_leap = y.is_leap AND d.day_of_year = s.day % c.days - y.first_day
)
SELECT game_day, year, month, day, weekday, season_id,
       coalesce(weekday || ', ', '') || month || ' ' || day || ', ' || iif(has_months, '', 'year ') || year AS text
FROM parts;

CREATE VIEW today AS
SELECT c.game_ms, d.year, d.month, d.day, d.weekday, d.season_id, d.text
FROM clock c JOIN dates d ON d.game_day = c.game_ms / 86400000;

-- The new columns of these two views come last.
DROP VIEW chronicles;
CREATE VIEW chronicles AS
SELECT s.name AS settlement, e.number, e.game_ms, e.day, e.season, e.text,
       iif(e.season_id = '', e.season, e.season_id) AS season_id
FROM chronicle_entry e JOIN settlement s ON s.id = e.settlement_id;

DROP VIEW overrides;
CREATE VIEW overrides AS
SELECT o.id, o.zone, o.state, o.intensity / 1000000.0 AS intensity, o.priority, o.start_ms, o.end_ms,
       strftime('%Y-%m-%dT%H:%M:%fZ', o.real_start_utc_ms / 1000.0, 'unixepoch') AS real_start,
       CASE WHEN o.end_ms = o.start_ms THEN 'cancelled'
            WHEN o.end_ms <= c.game_ms THEN 'finished'
            WHEN o.start_ms > c.game_ms THEN 'scheduled'
            ELSE 'in_force' END AS status,
       o.survives_restart, o.author, o.reason,
       iif(o.own_kind = '', o.state, o.own_kind) AS kind
FROM override o, clock c;
