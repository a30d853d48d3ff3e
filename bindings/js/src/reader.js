// Copies the library's structs into plain objects, which outlive their world.
import * as layouts from "./layouts.js";
import { c, namesFrom, textAt, view } from "./library.js";

/** @import * as types from "./types.js" */

const { AREA, CLOCK_READING, DATE, EASED, FIX, KIND, MOON, SKY, SPELL, STORM, ZONE } = layouts;

const int32 = (/** @type {number} */ at) => view.getInt32(at, true);
const double = (/** @type {number} */ at) => view.getFloat64(at, true);
const flag = (/** @type {number} */ at) => int32(at) !== 0;

/** It makes no bigint on the way. @param {number} at */
export const readInt64 = (at) => int32(at + 4) * 2 ** 32 + view.getUint32(at, true);

/** @param {number} at */
const colour = (at) => (int32(at) < 0 ? null : `#${int32(at).toString(16).padStart(6, "0")}`);

/**
 * @template T
 * @param {number} at @param {number} count @param {{size: number}} layout
 * @param {(at: number) => T} read
 */
export function readList(at, count, { size }, read) {
  const items = [];
  for (let i = 0; i < count; i++) items.push(read(at + i * size));
  return items;
}

/** @param {number} at @returns {types.Colour} */
const readColour = (at) => ({ red: double(at), green: double(at + 8), blue: double(at + 16) });

/** @param {number} at @returns {types.Fix} */
export const readFix = (at) => ({
  game_ms: readInt64(at + FIX.game_ms),
  x: double(at + FIX.x),
  y: double(at + FIX.y),
  wind_mps: double(at + FIX.wind_mps),
});

/** @param {number} at @returns {types.Area} */
export const readArea = (at) => ({
  x: double(at + AREA.x),
  y: double(at + AREA.y),
  width: double(at + AREA.width),
  height: double(at + AREA.height),
});

/** @param {number} at @returns {types.ClockReading} */
export const readClock = (at) => ({
  epoch: readInt64(at + CLOCK_READING.epoch),
  sequence: readInt64(at + CLOCK_READING.sequence),
  game_ms: readInt64(at + CLOCK_READING.game_ms),
  utc_ms: readInt64(at + CLOCK_READING.utc_ms),
  game_ms_per_second: double(at + CLOCK_READING.game_ms_per_second),
  scale: double(at + CLOCK_READING.scale),
  paused: flag(at + CLOCK_READING.paused),
});

/** @param {number} at @returns {types.Eased} */
const readEased = (at) => ({
  visibility_m: double(at + EASED.visibility_m),
  light: double(at + EASED.light),
  weather_light: double(at + EASED.weather_light),
  particles: double(at + EASED.particles),
  cloud_cover: double(at + EASED.cloud_cover),
  sun_elevation_deg: double(at + EASED.sun_elevation_deg),
  sun_azimuth_deg: double(at + EASED.sun_azimuth_deg),
});

/** Reads what holds strings. It remembers them by address, so it serves one of the library's worlds. */
export class Reader {
  /** @type {Map<number, string>} */
  #texts = new Map();
  /** @type {Map<number, Readonly<Record<string, number>>>} */
  #values = new Map();

  /** @param {number} address */
  #textAt(address) {
    let text = this.#texts.get(address);
    if (text === undefined) this.#texts.set(address, (text = textAt(address)));
    return text;
  }

  /** @param {number} at */
  #text(at) {
    return this.#textAt(int32(at));
  }

  /** @param {Function} nameOf @param {number} at @returns {any} */
  #name(nameOf, at) {
    return this.#textAt(nameOf(int32(at)));
  }

  /** @param {number} address */
  #valuesAt(address) {
    let values = this.#values.get(address);
    if (values === undefined) {
      const nameOf = (/** @type {number} */ i) => c.almanac_value_name(address, i);
      const pairs = namesFrom(nameOf).map((name, i) => [
        name,
        c.almanac_value(address, nameOf(i), 0),
      ]);
      values = Object.freeze(/** @type {Record<string, number>} */ (Object.fromEntries(pairs)));
      this.#values.set(address, values);
    }
    return values;
  }

  /** @param {number} at @returns {types.Zone} */
  zone(at) {
    return {
      id: this.#text(at + ZONE.id),
      name: this.#text(at + ZONE.name),
      biome_id: this.#text(at + ZONE.biome_id),
    };
  }

  /** @param {number} at @returns {types.Kind} */
  kind(at) {
    return {
      id: this.#text(at + KIND.id),
      label: this.#text(at + KIND.label),
      state: this.#name(c.almanac_state_name, at + KIND.state),
      colour: colour(at + KIND.colour),
      values: this.#valuesAt(int32(at + KIND.values)),
    };
  }

  /** @param {number} at @returns {types.GameDate} */
  date(at) {
    return {
      game_ms: readInt64(at + DATE.game_ms),
      day: readInt64(at + DATE.day),
      year: readInt64(at + DATE.year),
      shown_year: readInt64(at + DATE.shown_year),
      season: this.#name(c.almanac_season_name, at + DATE.season),
      season_id: this.#text(at + DATE.season_id),
      season_name: this.#text(at + DATE.season_name),
      day_of_season: int32(at + DATE.day_of_season),
      month: int32(at + DATE.month),
      month_name: this.#text(at + DATE.month_name),
      day_of_month: int32(at + DATE.day_of_month),
      weekday: int32(at + DATE.weekday) < 0 ? null : int32(at + DATE.weekday),
      weekday_name: this.#text(at + DATE.weekday_name),
      hour: int32(at + DATE.hour),
      minute: int32(at + DATE.minute),
      second: int32(at + DATE.second),
    };
  }

  /** @param {number} at @returns {types.Moon} */
  moon(at) {
    return {
      id: this.#text(at + MOON.id),
      name: this.#text(at + MOON.name),
      phase: this.#name(c.almanac_moon_phase_name, at + MOON.phase),
      lit: double(at + MOON.lit),
      age: double(at + MOON.age),
      colour: colour(at + MOON.colour),
    };
  }

  /** @param {number} at @returns {types.Spell} */
  spell(at) {
    return {
      start_ms: readInt64(at + SPELL.start_ms),
      end_ms: readInt64(at + SPELL.end_ms),
      kind: this.kind(at + SPELL.kind),
      intensity: double(at + SPELL.intensity),
      heavy: flag(at + SPELL.heavy),
      forced: flag(at + SPELL.forced),
      event_id: this.#text(at + SPELL.event_id),
      storm: this.#text(at + SPELL.storm),
    };
  }

  /** Its track is left empty. @param {number} at @returns {types.Storm} */
  storm(at) {
    const fix = (/** @type {number} */ from) => (readInt64(from) < 0 ? null : readFix(from));
    return {
      name: this.#text(at + STORM.name),
      kind: this.kind(at + STORM.kind),
      start_ms: readInt64(at + STORM.start_ms),
      end_ms: readInt64(at + STORM.end_ms),
      radius_tiles: double(at + STORM.radius_tiles),
      eye_tiles: double(at + STORM.eye_tiles),
      clockwise: flag(at + STORM.clockwise),
      forced: flag(at + STORM.forced),
      now: fix(at + STORM.now),
      landfall: fix(at + STORM.landfall),
      track: [],
    };
  }

  /** @param {number} at of the sky @returns {types.NextWeather | null} */
  #next(at) {
    const start_ms = readInt64(at + SKY.next_start_ms);
    if (start_ms < 0) return null;
    const from = double(at + SKY.next_from_deg);
    return { start_ms, kind: this.kind(at + SKY.next_kind), from_deg: from < 0 ? null : from };
  }

  /** @param {number} at @returns {types.Sky} */
  sky(at) {
    return {
      kind: this.kind(at + SKY.kind),
      heavy: flag(at + SKY.heavy),
      forced: flag(at + SKY.forced),
      event_id: this.#text(at + SKY.event_id),
      storm: this.#text(at + SKY.storm),
      kind_index: double(at + 8 * 0),
      intensity: double(at + 8 * 1),
      precip_mm_per_hour: double(at + 8 * 2),
      heat: double(at + 8 * 3),
      temperature_c: double(at + 8 * 4),
      feels_like_c: double(at + 8 * 5),
      wind_mps: double(at + 8 * 6),
      wind_from_deg: double(at + 8 * 7),
      cloud_cover: double(at + 8 * 8),
      snow_depth_cm: double(at + 8 * 9),
      wetness: double(at + 8 * 10),
      sun_elevation_deg: double(at + 8 * 11),
      light: double(at + 8 * 12),
      weather_light: double(at + 8 * 13),
      visibility_m: double(at + 8 * 14),
      movement_mult: double(at + 8 * 15),
      audio_masking: double(at + 8 * 16),
      particles: double(at + 8 * 17),
      growth_mult: double(at + 8 * 18),
      thirst_mult: double(at + 8 * 19),
      hunger_mult: double(at + 8 * 20),
      stamina_regen_mult: double(at + 8 * 21),
      eased_visibility_m: double(at + 8 * 22),
      eased_light: double(at + 8 * 23),
      eased_particles: double(at + 8 * 24),
      eased_cloud_cover: double(at + 8 * 25),
      altitude_m: double(at + 8 * 26),
      pressure_hpa: double(at + 8 * 27),
      humidity: double(at + 8 * 28),
      dew_point_c: double(at + 8 * 29),
      cloud_base_m: double(at + 8 * 30),
      gust_mps: double(at + 8 * 31),
      band: this.#name(c.almanac_band_name, at + SKY.band),
      sun_azimuth_deg: double(at + SKY.sun_azimuth_deg),
      sun_colour: readColour(at + SKY.sun_colour),
      zenith_colour: readColour(at + SKY.zenith_colour),
      horizon_colour: readColour(at + SKY.horizon_colour),
      fog_colour: readColour(at + SKY.fog_colour),
      eased: readEased(at + SKY.eased),
      eased_per_hour: readEased(at + SKY.eased_per_hour),
      next: this.#next(at),
      zone: this.zone(at + SKY.zone),
      latitude_deg: double(at + SKY.latitude_deg),
      local_season: this.#name(c.almanac_season_name, at + SKY.local_season),
      local_season_id: this.#text(at + SKY.local_season_id),
      date: this.date(at + SKY.date),
      moon_phase: this.#name(c.almanac_moon_phase_name, at + SKY.moon_phase),
      moons: readList(at + SKY.moons, int32(at + SKY.moon_count), MOON, (moon) => this.moon(moon)),
    };
  }
}
