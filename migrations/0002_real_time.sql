-- Real instants, scheduled announcements, shared lists of zones, and more about bans, names and
-- moves, with views for operators.

ALTER TABLE colony RENAME TO settlement_state;

ALTER TABLE clock ADD COLUMN missed_ms INTEGER NOT NULL DEFAULT 0;  -- downtime to catch up on
ALTER TABLE clock ADD COLUMN last_announcement_id INTEGER NOT NULL DEFAULT 0;

-- A large world's revisions share their zones. Such a revision's `rules` has only the zones that
-- its patch inserts. The server repacks revisions that were stored whole.
CREATE TABLE zone_list (
  id    INTEGER PRIMARY KEY,
  zones TEXT NOT NULL  -- as in a world file
) STRICT;
ALTER TABLE revision ADD COLUMN zone_list INTEGER;
ALTER TABLE revision ADD COLUMN zone_patch TEXT;  -- {"dropped": [...], "inserted_at": [...]}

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

ALTER TABLE player ADD COLUMN last_seen_utc_ms INTEGER NOT NULL DEFAULT 0;
UPDATE player SET last_seen_utc_ms = (SELECT saved_utc_ms FROM clock);

-- A deleted player's id is not used again, since crops may still have it.
ALTER TABLE clock ADD COLUMN last_player_id INTEGER NOT NULL DEFAULT 0;
UPDATE clock SET last_player_id = (SELECT coalesce(max(id), 0) FROM player);

-- If a move is stopped, a retry of the call that began it gets this message in place of its reply.
ALTER TABLE clock ADD COLUMN move_request_id TEXT NOT NULL DEFAULT '';
ALTER TABLE reply ADD COLUMN cancelled TEXT NOT NULL DEFAULT '';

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
