-- Real instants, scheduled announcements and bans' reasons, with views for operators.

ALTER TABLE colony RENAME TO settlement_state;

ALTER TABLE clock ADD COLUMN missed_ms INTEGER NOT NULL DEFAULT 0;  -- downtime to catch up on
ALTER TABLE clock ADD COLUMN last_announcement_id INTEGER NOT NULL DEFAULT 0;

-- Until such an override begins, its start_ms and end_ms are estimates.
ALTER TABLE override ADD COLUMN real_start_utc_ms INTEGER;
ALTER TABLE override ADD COLUMN real_length_ms INTEGER;

-- Those that are not yet sent. Each is due at a game time or at a real one.
CREATE TABLE announcement (
  id      INTEGER PRIMARY KEY,
  game_ms INTEGER,
  utc_ms  INTEGER CHECK ((utc_ms IS NULL) != (game_ms IS NULL)),
  text    TEXT NOT NULL,
  author  TEXT NOT NULL
) STRICT;

ALTER TABLE player ADD COLUMN ban_reason TEXT NOT NULL DEFAULT '';
ALTER TABLE player ADD COLUMN invitation TEXT NOT NULL DEFAULT '';

-- The reason for an earlier ban is in the audit log, as "NAME: REASON".
UPDATE player SET ban_reason = coalesce((
  SELECT substr(detail, length(player.name) + 3) FROM audit
  WHERE action = 'player ban'
    AND (detail = player.name OR substr(detail, 1, length(player.name) + 2) = player.name || ': ')
  ORDER BY audit.id DESC LIMIT 1), '')
WHERE banned;

CREATE VIEW audit_log AS
SELECT id, strftime('%Y-%m-%dT%H:%M:%fZ', utc_ms / 1000.0, 'unixepoch') AS utc, utc_ms, game_ms,
       author, action, detail
FROM audit;

CREATE VIEW overrides AS
SELECT o.id, o.zone, o.state, o.intensity / 1000000.0 AS intensity, o.priority, o.start_ms, o.end_ms,
       strftime('%Y-%m-%dT%H:%M:%fZ', o.real_start_utc_ms / 1000.0, 'unixepoch') AS real_start,
       CASE WHEN o.end_ms = o.start_ms THEN 'cancelled'
            WHEN o.end_ms <= c.game_ms THEN 'finished'
            WHEN o.start_ms > c.game_ms THEN 'scheduled'
            ELSE 'in_force' END AS status,
       o.survives_restart, o.author, o.reason
FROM override o, clock c;
