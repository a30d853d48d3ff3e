-- What an alert is about. The end is 0 if it is past the forecast's horizon.
ALTER TABLE event ADD COLUMN place TEXT NOT NULL DEFAULT '';
ALTER TABLE event ADD COLUMN start_ms INTEGER NOT NULL DEFAULT 0;
ALTER TABLE event ADD COLUMN end_ms INTEGER NOT NULL DEFAULT 0;

-- The spells that each place has lately been alerted to, so that none is announced twice.
CREATE TABLE alert (
  place     TEXT NOT NULL,
  kind      TEXT NOT NULL,
  start_ms  INTEGER NOT NULL,
  end_ms    INTEGER NOT NULL,  -- unless it was named, only as far as the spell was known to last
  names_end INTEGER NOT NULL,
  PRIMARY KEY (place, kind, start_ms)
) STRICT, WITHOUT ROWID;
