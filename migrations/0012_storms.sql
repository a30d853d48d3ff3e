-- Figures that an override was given in place of its kind's, in millionths; null if it was not.
ALTER TABLE override ADD COLUMN temperature_c INTEGER;
ALTER TABLE override ADD COLUMN wind_mps INTEGER;
ALTER TABLE override ADD COLUMN wind_from_deg INTEGER;
ALTER TABLE override ADD COLUMN wind_rise_ms INTEGER;  -- null unless it is short, or travels

-- Null unless it is a cyclone. These are the bytes of a TimelineCyclone.
ALTER TABLE override ADD COLUMN cyclone BLOB;

CREATE VIEW override_figures AS
SELECT id, temperature_c / 1000000.0 AS temperature_c, wind_mps / 1000000.0 AS wind_mps,
       wind_from_deg / 1000000.0 AS wind_from_deg, cyclone NOT NULL AS is_cyclone
FROM override WHERE coalesce(temperature_c, wind_mps, wind_from_deg, cyclone) NOT NULL;

-- A date ends with the calendar's era. `week` starts with the weekday of day 0.
ALTER TABLE calendar_cycle ADD COLUMN era TEXT NOT NULL DEFAULT '';
DROP VIEW dates;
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
         c.has_months, c.era,
         json_extract(c.week, '$[' || ((s.day / c.days * c.week_days + y.week_days_before +
                                        d.week_days_before) % json_array_length(c.week)) || ']') AS weekday
  FROM stored s, calendar_cycle c
  JOIN calendar_year y
    ON y.first_day = (SELECT max(first_day) FROM calendar_year WHERE first_day <= s.day % c.days)
  JOIN calendar_day d ON d.is_leap = y.is_leap AND d.day_of_year = s.day % c.days - y.first_day
)
SELECT game_day, year, month, day, weekday, season_id,
       coalesce(weekday || ', ', '') || month || ' ' || day || ', ' || iif(has_months, '', 'year ') || year ||
         iif(era = '', '', ' ' || era) AS text
FROM parts;
