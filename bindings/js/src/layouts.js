// Where the members of almanac.h's structs are, in wasm32. A test compares them with the compiler's.

/** @typedef {{size: number, alignment: number}} Type */

const CHAR = { size: 1, alignment: 1 };
const INT32 = { size: 4, alignment: 4 };
const INT64 = { size: 8, alignment: 8 };
const DOUBLE = INT64;
const POINTER = INT32;

/** @type {(type: Type, count: number) => Type} */
const array = ({ size, alignment }, count) => ({ size: size * count, alignment });

/**
 * @template {string} Member
 * @param {Record<Member, Type>} members
 * @returns {Readonly<Record<Member, number> & Type>}
 */
function struct(members) {
  /** @type {[string, Type][]} */
  const entries = Object.entries(members);
  let end = 0;
  const next = (/** @type {number} */ alignment) => Math.ceil(end / alignment) * alignment;
  const offsets = entries.map(([name, type]) => {
    end = next(type.alignment) + type.size;
    return [name, end - type.size];
  });
  const alignment = Math.max(...entries.map(([, type]) => type.alignment));
  return Object.fromEntries([...offsets, ["size", next(alignment)], ["alignment", alignment]]);
}

export const ERROR = struct({ reason: array(CHAR, 32), message: array(CHAR, 2016) });
export const AREA = struct({ x: DOUBLE, y: DOUBLE, width: DOUBLE, height: DOUBLE });
export const GRID = struct({ area: AREA, columns: INT32, rows: INT32 });
export const COLUMN = struct({ field: POINTER, values: POINTER });
export const ZONE = struct({ id: POINTER, name: POINTER, biome_id: POINTER });

export const PLACE = struct({
  x: DOUBLE,
  y: DOUBLE,
  altitude_m: POINTER,
  zone: POINTER,
  biome_id: POINTER,
});

export const KIND = struct({
  state: INT32,
  colour: INT32,
  id: POINTER,
  label: POINTER,
  values: POINTER,
});

export const DATE = struct({
  game_ms: INT64,
  day: INT64,
  year: INT64,
  shown_year: INT64,
  season: INT32,
  day_of_season: INT32,
  month: INT32,
  day_of_month: INT32,
  weekday: INT32,
  hour: INT32,
  minute: INT32,
  second: INT32,
  season_id: POINTER,
  season_name: POINTER,
  month_name: POINTER,
  weekday_name: POINTER,
});

export const MOON = struct({
  lit: DOUBLE,
  age: DOUBLE,
  phase: INT32,
  colour: INT32,
  id: POINTER,
  name: POINTER,
});

export const EASED = struct({
  visibility_m: DOUBLE,
  light: DOUBLE,
  weather_light: DOUBLE,
  particles: DOUBLE,
  cloud_cover: DOUBLE,
  sun_elevation_deg: DOUBLE,
  sun_azimuth_deg: DOUBLE,
});

export const SKY = struct({
  kind_index: array(DOUBLE, 48), // and the other fields of a sample, in their order
  sun_azimuth_deg: DOUBLE,
  sun_colour: array(DOUBLE, 3),
  zenith_colour: array(DOUBLE, 3),
  horizon_colour: array(DOUBLE, 3),
  fog_colour: array(DOUBLE, 3),
  latitude_deg: DOUBLE,
  eased: EASED,
  eased_per_hour: EASED,
  next_start_ms: INT64,
  next_from_deg: DOUBLE,
  heavy: INT32,
  forced: INT32,
  band: INT32,
  local_season: INT32,
  moon_phase: INT32,
  moon_count: INT32,
  date: DATE,
  moons: array(MOON, 8),
  kind: KIND,
  next_kind: KIND,
  zone: ZONE,
  local_season_id: POINTER,
  event_id: POINTER,
  storm: POINTER,
});

export const SPELL = struct({
  start_ms: INT64,
  end_ms: INT64,
  intensity: DOUBLE,
  heavy: INT32,
  forced: INT32,
  kind: KIND,
  event_id: POINTER,
  storm: POINTER,
});

export const FIX = struct({ game_ms: INT64, x: DOUBLE, y: DOUBLE, wind_mps: DOUBLE });

export const STORM = struct({
  now: FIX,
  landfall: FIX,
  start_ms: INT64,
  end_ms: INT64,
  radius_tiles: DOUBLE,
  eye_tiles: DOUBLE,
  clockwise: INT32,
  forced: INT32,
  kind: KIND,
  name: POINTER,
});

export const CLOCK_READING = struct({
  epoch: INT64,
  sequence: INT64,
  game_ms: INT64,
  utc_ms: INT64,
  game_ms_per_second: DOUBLE,
  scale: DOUBLE,
  paused: INT32,
  reserved: INT32,
});
