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
  UNIQUE (plot_x, plot_y)
) STRICT;

-- Only plots that have been changed. Each has lived up to at_ms, and is caught up from there.
CREATE TABLE plot (
  x      INTEGER NOT NULL,
  y      INTEGER NOT NULL,
  at_ms  INTEGER NOT NULL CHECK (at_ms >= 0),
  waters TEXT,  -- if it is settled: [depth, ice, snow] for each tile; depth and snow in hundredths
  PRIMARY KEY (x, y)
) STRICT;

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

-- What settlements are made of. Each has lived up to its at_ms, and is caught up from there.
-- Ages and timers are in ticks, and positions in tiles of the whole map.

CREATE TABLE colony (
  settlement_id  INTEGER PRIMARY KEY,
  at_ms          INTEGER NOT NULL CHECK (at_ms >= 0),
  age            INTEGER NOT NULL CHECK (age >= 0),
  last_day       INTEGER,
  food           INTEGER NOT NULL CHECK (food >= 0),
  wood           INTEGER NOT NULL CHECK (wood >= 0),
  stone          INTEGER NOT NULL CHECK (stone >= 0),
  fine_wood      INTEGER NOT NULL CHECK (fine_wood >= 0),
  seeds          INTEGER NOT NULL CHECK (seeds >= 0),
  spirit         INTEGER NOT NULL,
  last_revel     INTEGER,  -- the age at which it ended
  anchor_kept_in INTEGER,  -- a season, counted from day 0
  revels_held    INTEGER NOT NULL,
  anchors_kept   INTEGER NOT NULL,
  anchors_missed INTEGER NOT NULL,
  stream         TEXT NOT NULL,
  is_famished    INTEGER NOT NULL,
  has_had_snow   INTEGER NOT NULL,
  has_had_storm  INTEGER NOT NULL,
  told           INTEGER NOT NULL  -- the last entry of the chronicle that the owner has seen
) STRICT;

CREATE TABLE settler (
  settlement_id        INTEGER NOT NULL,
  number               INTEGER NOT NULL,
  name                 TEXT NOT NULL,
  role                 TEXT NOT NULL,
  x                    INTEGER NOT NULL CHECK (x >= 0),
  y                    INTEGER NOT NULL CHECK (y >= 0),
  activity             TEXT NOT NULL,
  task_x               INTEGER NOT NULL CHECK (task_x >= 0),
  task_y               INTEGER NOT NULL CHECK (task_y >= 0),
  task_progress        INTEGER NOT NULL,
  load                 TEXT NOT NULL,
  load_amount          INTEGER NOT NULL,
  rest                 INTEGER NOT NULL,
  sustenance           INTEGER NOT NULL,
  beauty               INTEGER NOT NULL,
  appetite             INTEGER NOT NULL,
  morale               INTEGER NOT NULL,
  tier                 TEXT NOT NULL,
  has_seen_grove       INTEGER NOT NULL,
  music                INTEGER NOT NULL,
  building             INTEGER NOT NULL,
  gathering            INTEGER NOT NULL,
  music_experience     INTEGER NOT NULL,
  building_experience  INTEGER NOT NULL,
  gathering_experience INTEGER NOT NULL,
  nature               INTEGER NOT NULL,
  solitude             INTEGER NOT NULL,
  composed_ticks       INTEGER NOT NULL CHECK (composed_ticks >= 0),
  composed_morale      INTEGER NOT NULL,
  PRIMARY KEY (settlement_id, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE mood (
  settlement_id INTEGER NOT NULL,
  settler       INTEGER NOT NULL,
  kind          TEXT NOT NULL,
  value         INTEGER NOT NULL,
  ticks_left    INTEGER NOT NULL,
  label         TEXT NOT NULL,  -- for the view alone
  PRIMARY KEY (settlement_id, settler, kind)
) STRICT, WITHOUT ROWID;

CREATE TABLE build_order (
  settlement_id INTEGER NOT NULL,
  place         INTEGER NOT NULL,
  kind          TEXT NOT NULL,
  x             INTEGER,
  y             INTEGER,
  PRIMARY KEY (settlement_id, place)
) STRICT, WITHOUT ROWID;

CREATE TABLE clearing (
  settlement_id INTEGER NOT NULL,
  place         INTEGER NOT NULL,
  x             INTEGER NOT NULL,
  y             INTEGER NOT NULL,
  PRIMARY KEY (settlement_id, place)
) STRICT, WITHOUT ROWID;

CREATE TABLE composition (
  settlement_id INTEGER NOT NULL,
  place         INTEGER NOT NULL,
  title         TEXT NOT NULL,
  composer      TEXT NOT NULL,
  depth         INTEGER NOT NULL,
  performances  INTEGER NOT NULL,
  PRIMARY KEY (settlement_id, place)
) STRICT, WITHOUT ROWID;

-- One that is under way.
CREATE TABLE revel (
  settlement_id INTEGER PRIMARY KEY,
  ticks         INTEGER NOT NULL,
  pieces        INTEGER NOT NULL,
  depth         INTEGER NOT NULL,
  is_sparse     INTEGER NOT NULL
) STRICT;

CREATE TABLE chronicle_entry (
  settlement_id INTEGER NOT NULL,
  number        INTEGER NOT NULL,
  game_ms       INTEGER NOT NULL,
  day           INTEGER NOT NULL,
  season        TEXT NOT NULL,
  text          TEXT NOT NULL,
  PRIMARY KEY (settlement_id, number)
) STRICT, WITHOUT ROWID;

-- The tables are private. These views are promised, and docs/database.md describes them.

CREATE VIEW settlements AS
SELECT s.id, s.name, s.owner, s.plot_x * 40 + 20 AS x, s.plot_y * 30 + 15 AS y, s.founded_ms,
       c.at_ms AS as_of_ms, c.age / 100 + 1 AS day,
       (SELECT count(*) FROM settler WHERE settlement_id = s.id) AS population,
       (SELECT CAST(round(avg(morale)) AS INTEGER) FROM settler WHERE settlement_id = s.id) AS morale,
       c.food, c.wood, c.stone, c.fine_wood, c.spirit, c.stream,
       c.revels_held, c.anchors_kept, c.anchors_missed
FROM settlement s JOIN colony c ON c.settlement_id = s.id;

CREATE VIEW settlers AS
SELECT s.name AS settlement, p.name, p.role, p.activity, p.x, p.y, p.rest, p.sustenance, p.beauty,
       p.morale, p.tier, p.music, p.building, p.gathering, p.nature, p.solitude
FROM settler p JOIN settlement s ON s.id = p.settlement_id;

CREATE VIEW moods AS
SELECT s.name AS settlement, p.name AS settler, m.label, m.value, m.ticks_left
FROM mood m
JOIN settler p ON p.settlement_id = m.settlement_id AND p.number = m.settler
JOIN settlement s ON s.id = m.settlement_id;

CREATE VIEW buildings AS
SELECT s.name AS settlement, t.feature AS kind, t.plot_x * 40 + t.tile % 40 AS x,
       t.plot_y * 30 + t.tile / 40 AS y, t.progress AS work
FROM thing t JOIN settlement s USING (plot_x, plot_y)
WHERE t.feature IN ('dwelling', 'workshop', 'garden', 'feast_hall');

CREATE VIEW build_queues AS
SELECT s.name AS settlement, o.place, o.kind, o.x, o.y
FROM build_order o JOIN settlement s ON s.id = o.settlement_id;

CREATE VIEW clearings AS
SELECT s.name AS settlement, c.x, c.y
FROM clearing c JOIN settlement s ON s.id = c.settlement_id;

CREATE VIEW compositions AS
SELECT s.name AS settlement, c.title, c.composer, c.depth, c.performances
FROM composition c JOIN settlement s ON s.id = c.settlement_id;

CREATE VIEW chronicles AS
SELECT s.name AS settlement, e.number, e.game_ms, e.day, e.season, e.text
FROM chronicle_entry e JOIN settlement s ON s.id = e.settlement_id;

CREATE VIEW waters AS
SELECT s.name AS settlement, p.x * 40 + w.key % 40 AS x, p.y * 30 + w.key / 40 AS y,
       json_extract(w.value, '$[0]') / 100.0 AS depth, json_extract(w.value, '$[1]') AS ice,
       json_extract(w.value, '$[2]') / 100.0 AS snow
FROM settlement s JOIN plot p ON p.x = s.plot_x AND p.y = s.plot_y, json_each(p.waters) w;
