-- A world. Game times are milliseconds since day 0; UTC times are milliseconds since 1970.
-- Scales and intensities are in millionths.

-- What is fixed when the world is made.
CREATE TABLE world (
  only_row        INTEGER PRIMARY KEY CHECK (only_row = 1),
  id              TEXT NOT NULL,
  seed            INTEGER NOT NULL,  -- the bits of an unsigned number
  days_per_season INTEGER NOT NULL CHECK (days_per_season BETWEEN 1 AND 1000),
  roll_version    INTEGER NOT NULL,
  terrain_version INTEGER NOT NULL,
  first_rules     TEXT NOT NULL      -- the land keeps the zones that it was made with
) STRICT;

-- Written by every commit, so that it is never behind anything else.
CREATE TABLE clock (
  only_row         INTEGER PRIMARY KEY CHECK (only_row = 1),
  game_ms          INTEGER NOT NULL CHECK (game_ms >= 0),
  scale            INTEGER NOT NULL CHECK (scale > 0),
  paused           INTEGER NOT NULL,
  epoch            INTEGER NOT NULL,
  saved_utc_ms     INTEGER NOT NULL,
  events_utc_ms    INTEGER NOT NULL,  -- events at a UTC hour have fired up to here
  move_kind        TEXT CHECK (move_kind IN ('advance', 'skip', 'rewind')),
  move_target_ms   INTEGER,           -- an accepted move, which a restart finishes
  last_override_id INTEGER NOT NULL,
  last_revision_id INTEGER NOT NULL,
  last_event       INTEGER NOT NULL
) STRICT;

CREATE TABLE revision (
  id       INTEGER PRIMARY KEY,
  start_ms INTEGER NOT NULL UNIQUE,
  rules    TEXT NOT NULL  -- a world file with every key spelt out
) STRICT;

CREATE TABLE override (
  id               INTEGER PRIMARY KEY,
  zone             TEXT NOT NULL,
  state            TEXT NOT NULL,
  intensity        INTEGER NOT NULL CHECK (intensity BETWEEN 0 AND 1000000),
  priority         INTEGER NOT NULL,
  start_ms         INTEGER NOT NULL CHECK (start_ms >= 0),
  end_ms           INTEGER CHECK (end_ms >= start_ms),
  survives_restart INTEGER NOT NULL,
  author           TEXT NOT NULL,
  reason           TEXT NOT NULL
) STRICT;

-- The parts of long skips that the land does not live through.
CREATE TABLE gap (
  start_ms INTEGER PRIMARY KEY,
  end_ms   INTEGER NOT NULL CHECK (end_ms > start_ms)
) STRICT;

CREATE TABLE settlement (
  id         INTEGER PRIMARY KEY,
  name       TEXT NOT NULL UNIQUE,
  plot_x     INTEGER NOT NULL,
  plot_y     INTEGER NOT NULL,
  owner      TEXT,
  founded_ms INTEGER NOT NULL,
  food       INTEGER NOT NULL,
  wood       INTEGER NOT NULL,
  stone      INTEGER NOT NULL,
  fine_wood  INTEGER NOT NULL,
  seeds      INTEGER NOT NULL,
  UNIQUE (plot_x, plot_y)
) STRICT;

-- Only plots that have been changed. Each has lived up to at_ms, and is caught up from there.
CREATE TABLE plot (
  x     INTEGER NOT NULL,
  y     INTEGER NOT NULL,
  at_ms INTEGER NOT NULL CHECK (at_ms >= 0),
  PRIMARY KEY (x, y)
) STRICT, WITHOUT ROWID;

-- A tile that differs from the generated one.
CREATE TABLE thing (
  plot_x   INTEGER NOT NULL,
  plot_y   INTEGER NOT NULL,
  tile     INTEGER NOT NULL CHECK (tile BETWEEN 0 AND 1199),
  terrain  TEXT NOT NULL,
  feature  TEXT NOT NULL,
  progress INTEGER NOT NULL,
  goal     INTEGER NOT NULL CHECK (progress BETWEEN 0 AND goal),
  planter  INTEGER NOT NULL,
  PRIMARY KEY (plot_x, plot_y, tile),
  FOREIGN KEY (plot_x, plot_y) REFERENCES plot (x, y)
) STRICT, WITHOUT ROWID;

CREATE TABLE player (
  id         INTEGER PRIMARY KEY,
  name       TEXT NOT NULL UNIQUE,
  token_hash BLOB NOT NULL,     -- empty while the name is unclaimed
  banned     INTEGER NOT NULL,
  x          INTEGER NOT NULL CHECK (x >= 0),
  y          INTEGER NOT NULL CHECK (y >= 0),
  thirst     INTEGER NOT NULL,  -- each need is full at 10^15
  hunger     INTEGER NOT NULL,
  stamina    INTEGER NOT NULL,
  deeds      INTEGER NOT NULL,  -- a bit for each
  food       INTEGER NOT NULL,
  wood       INTEGER NOT NULL,
  stone      INTEGER NOT NULL,
  fine_wood  INTEGER NOT NULL,
  seeds      INTEGER NOT NULL
) STRICT;

CREATE TABLE event (
  sequence  INTEGER PRIMARY KEY,
  kind      TEXT NOT NULL,
  game_ms   INTEGER NOT NULL,
  zone      TEXT NOT NULL,
  name      TEXT NOT NULL,
  previous  TEXT NOT NULL,
  text      TEXT NOT NULL,
  count     INTEGER NOT NULL,
  from_ms   INTEGER NOT NULL,
  due_in_ms INTEGER NOT NULL
) STRICT;

CREATE TABLE audit (
  id      INTEGER PRIMARY KEY,
  utc_ms  INTEGER NOT NULL,
  game_ms INTEGER NOT NULL,
  author  TEXT NOT NULL,
  action  TEXT NOT NULL,
  detail  TEXT NOT NULL
) STRICT;

-- A day's replies to requests that carried an id, so that a retry takes effect once.
CREATE TABLE reply (
  request_id  TEXT PRIMARY KEY,
  fingerprint BLOB NOT NULL,
  reply       BLOB NOT NULL,
  utc_ms      INTEGER NOT NULL
) STRICT;
CREATE INDEX reply_by_age ON reply (utc_ms);
