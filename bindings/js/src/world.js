import {
  bytesOf,
  finite,
  int64,
  numbers,
  object,
  seedOf,
  text,
  texts,
  whole,
  wrong,
} from "./arguments.js";
import { collectColumns, prepareColumns, prepared } from "./columns.js";
import { AlmanacError } from "./error.js";
import * as layouts from "./layouts.js";
import {
  bytes,
  c,
  check,
  doubles,
  error,
  Handle,
  load,
  Scratch,
  textAt,
  view,
  withCopy,
} from "./library.js";
import { readArea, readClock, Reader, readFix, readInt64, readList } from "./reader.js";

/** @import * as types from "./types.js" */

const { AREA, CLOCK_READING, DATE, GRID, KIND, MOON, PLACE, SKY, SPELL, ZONE } = layouts;

const MAX_INT32 = 2 ** 31 - 1;
const DATE_TEXT_BYTES = 512;
const SPELLS_IN_A_CALL = 64;
const MAX_SPELLS = 100_000;

const input = new Scratch();
const inputText = new Scratch();
const inputList = new Scratch();
const output = new Scratch();
const outputCount = new Scratch();

/** A bigint is allocated, so the calls of one frame share that of their moment. */
const latest = { number: 0, bigint: 0n };

/** Keeps the constructor from being given a number that is not a world. */
const KEY = Symbol();

/** @param {types.Place} place */
function writePlace(place) {
  const isZone = typeof place === "string";
  if (!isZone && (typeof place !== "object" || place === null))
    throw wrong("the place", "{x, y} or the id of a zone", place);
  const zone = isZone ? inputText.hold(text("the zone", place)) : 0;
  const hasBiome = !isZone && place.biome_id !== undefined;
  const biome = hasBiome ? inputText.hold(text("biome_id", place.biome_id)) : 0;
  const at = input.reserve(PLACE.size + 8);
  const hasAltitude = !isZone && place.altitude_m !== undefined;
  view.setFloat64(at + PLACE.x, isZone ? 0 : finite("x", place.x), true);
  view.setFloat64(at + PLACE.y, isZone ? 0 : finite("y", place.y), true);
  view.setInt32(at + PLACE.zone, zone, true);
  view.setInt32(at + PLACE.biome_id, biome, true);
  view.setInt32(at + PLACE.altitude_m, hasAltitude ? at + PLACE.size : 0, true);
  if (hasAltitude) view.setFloat64(at + PLACE.size, finite("altitude_m", place.altitude_m), true);
  return at;
}

/** Returns the address of an array of C strings. @param {readonly string[]} list */
function writeTexts(list) {
  let next = inputText.hold(list.join("\0"));
  const at = inputList.reserve(4 * list.length);
  for (let i = 0; i < list.length; i++) {
    view.setInt32(at + 4 * i, next, true);
    while (bytes[next++] !== 0);
  }
  return at;
}

/**
 * A world's weather and calendar, at any place and time. Where a moment is optional, the default is
 * that of `clock`, and a typed one such as "+6h" or "dawn" counts from there.
 */
export class World {
  #handle;
  #reader = new Reader();

  /** @private @param {symbol} key @param {number} address */
  constructor(key, address) {
    if (key !== KEY) {
      const ways = "World.fromPreset, World.fromToml or World.fromTimeline";
      throw new AlmanacError("bad_argument", `a world comes from awaiting ${ways}`);
    }
    this.#handle = new Handle("world", check(address), c.almanac_world_free);
  }

  /** A built-in world, with nothing forced. @param {string} name @param {types.Seed} seed */
  static async fromPreset(name, seed) {
    await load();
    const preset = inputText.hold(text("the preset", name));
    return new World(KEY, c.almanac_world_from_preset(preset, seedOf(seed), error));
  }

  /**
   * The world of a world file, with nothing forced.
   * @param {string | types.Bytes} file its contents
   * @param {types.Seed} seed
   */
  static async fromToml(file, seed) {
    await load();
    const contents =
      typeof file === "string" ? new TextEncoder().encode(file) : bytesOf("the world file", file);
    const address = withCopy(contents, (at, size) =>
      c.almanac_world_from_toml(at, size, seedOf(seed), error),
    );
    return new World(KEY, address);
  }

  /** A server's world, as `almanacctl timeline export` writes it. @param {types.Bytes} timeline */
  static async fromTimeline(timeline) {
    await load();
    const address = withCopy(bytesOf("the timeline", timeline), (at, size) =>
      c.almanac_world_from_timeline(at, size, error),
    );
    return new World(KEY, address);
  }

  /** @param {number} address */
  #become(address) {
    this.#handle.reset(check(address));
    this.#reader = new Reader();
  }

  /**
   * Takes a whole timeline, or the change that follows this world's. If that fails, nothing changes.
   * @param {types.Bytes} timeline
   */
  update(timeline) {
    withCopy(bytesOf("the timeline", timeline), (at, size) =>
      this.#become(c.almanac_world_updated(this.#handle.address, at, size, error)),
    );
  }

  /** Replaces the cache with an empty one of at most this size. @param {number} maxBytes */
  setCacheBytes(maxBytes) {
    whole("the size of the cache", maxBytes, 0, MAX_INT32);
    this.#become(c.almanac_world_with_cache_bytes(this.#handle.address, maxBytes, error));
  }

  /** Gives the world's memory back now, without waiting for the garbage collector. */
  free() {
    this.#handle.reset();
  }

  /** The id of the server's world. It is empty unless this came from a timeline. */
  get id() {
    return textAt(c.almanac_world_id(this.#handle.address));
  }

  get seed() {
    return BigInt.asUintN(64, c.almanac_world_seed(this.#handle.address));
  }

  /** Where a new server's clock would start. */
  get startMs() {
    return Number(c.almanac_world_start_ms(this.#handle.address));
  }

  /** The last moment of the calendar, or the last that a number can hold if that is sooner. */
  get lastMs() {
    return Math.min(Number(c.almanac_world_last_ms(this.#handle.address)), Number.MAX_SAFE_INTEGER);
  }

  /** In tiles. There is weather outside it too. */
  get map() {
    const at = output.reserve(AREA.size);
    check(c.almanac_world_map(this.#handle.address, at, error));
    return readArea(at);
  }

  /** The reading that came with the latest timeline. Any other world is paused at its start. */
  get clock() {
    const at = output.reserve(CLOCK_READING.size);
    check(c.almanac_world_clock(this.#handle.address, at, error));
    return readClock(at);
  }

  /**
   * Reads a time such as "Reaping 10, 1492 18:00", "+6h" or "dawn", and returns game milliseconds.
   * @param {string} typed
   * @param {types.Moment} [now] what it counts from
   */
  moment(typed, now) {
    const from = this.#ms(now);
    const words = inputText.hold(text("the time", typed));
    const at = output.reserve(8);
    check(c.almanac_moment(this.#handle.address, words, from, at, error));
    if (Number.isSafeInteger(readInt64(at))) return readInt64(at);
    throw new AlmanacError("bad_time", `'${typed}' is over 2^53 ms, which a number cannot hold`);
  }

  /**
   * It may overwrite the scratch memory, so a method calls it first.
   * @param {types.Moment | undefined} moment
   * @returns {bigint}
   */
  #ms(moment) {
    if (moment === undefined) return BigInt(this.clock.game_ms);
    // The HTTP API gives game milliseconds as a string of digits.
    if (typeof moment === "string")
      return int64("the moment", /^\d+$/.test(moment) ? Number(moment) : this.moment(moment));
    if (moment !== latest.number) {
      latest.bigint = int64("the moment", moment);
      latest.number = moment;
    }
    return latest.bigint;
  }

  /** Everything about one place's sky. @param {types.Place} place @param {types.Moment} [moment] */
  sky(place, moment) {
    const ms = this.#ms(moment);
    const at = output.reserve(SKY.size);
    check(c.almanac_sky_at(this.#handle.address, ms, writePlace(place), at, error));
    return this.#reader.sky(at);
  }

  /**
   * Chosen fields at many points. Give the fields' names to get new arrays, or an array for each.
   * @template {types.Field} Chosen
   * @param {types.Points} points
   * @param {readonly Chosen[] | Record<Chosen, Float32Array>} fields
   * @param {types.Moment} [moment]
   * @returns {Record<Chosen, Float32Array>}
   */
  sample(points, fields, moment) {
    const ms = this.#ms(moment);
    if (Array.isArray(points)) throw wrong("the points", "{ x: [...], y: [...] }", points);
    const { x, y, altitude_m, biome_id } = object("the points", points);
    const count = numbers("x", x).length;
    const at = input.reserve(8 * count * (altitude_m === undefined ? 2 : 3));
    const altitudes = altitude_m === undefined ? 0 : at + 16 * count;
    doubles.set(x, at / 8);
    doubles.set(numbers("y", y, count), at / 8 + count);
    if (altitudes) doubles.set(numbers("altitude_m", altitude_m, count), altitudes / 8);
    const biomes = biome_id === undefined ? 0 : writeTexts(texts("biome_id", biome_id, count));
    const columns = prepareColumns(fields, count);
    const world = this.#handle.address;
    const { address: table, count: width } = prepared;
    const ys = at + 8 * count;
    check(
      c.almanac_sample_in_biomes(world, ms, count, at, ys, altitudes, biomes, width, table, error),
    );
    return collectColumns(columns, count);
  }

  /**
   * The same for an area that is cut into equal boxes, which are read at their middles.
   * @template {types.Field} Chosen
   * @param {types.Grid} grid
   * @param {readonly Chosen[] | Record<Chosen, Float32Array>} fields
   * @param {types.Moment} [moment]
   * @returns {Record<Chosen, Float32Array>}
   */
  sampleGrid(grid, fields, moment) {
    const ms = this.#ms(moment);
    const at = this.#writeGrid(grid);
    const count = grid.columns * grid.rows;
    const columns = prepareColumns(fields, count);
    const world = this.#handle.address;
    check(c.almanac_sample_grid(world, ms, at, prepared.count, prepared.address, error));
    return collectColumns(columns, count);
  }

  /**
   * The ground's height and the zone in the middle of each box, for drawing the land.
   * @param {types.Grid} grid
   * @param {types.Moment} [moment] a reload can change the map
   * @returns {types.MapSample}
   */
  sampleMap(grid, moment) {
    const ms = this.#ms(moment);
    const at = this.#writeGrid(grid);
    const count = grid.columns * grid.rows;
    const heights = output.reserve(8 * count);
    const zones = heights + 4 * count;
    check(c.almanac_sample_map(this.#handle.address, ms, at, heights, zones, error));
    const copy = (/** @type {number} */ from) => new Int32Array(bytes.buffer, from, count).slice();
    return { heights_m: copy(heights), zones: copy(zones) };
  }

  /** @param {types.Grid} grid */
  #writeGrid(grid) {
    const area = object("the grid's area", object("the grid", grid).area ?? this.map);
    const at = input.reserve(GRID.size);
    view.setFloat64(at + AREA.x, finite("area.x", area.x ?? 0), true);
    view.setFloat64(at + AREA.y, finite("area.y", area.y ?? 0), true);
    view.setFloat64(at + AREA.width, finite("area.width", area.width), true);
    view.setFloat64(at + AREA.height, finite("area.height", area.height), true);
    view.setInt32(at + GRID.columns, whole("columns", grid.columns, 1, MAX_INT32), true);
    view.setInt32(at + GRID.rows, whole("rows", grid.rows, 1, MAX_INT32), true);
    return at;
  }

  /**
   * The spells between two moments, which may be in the past.
   * @param {types.Place} place
   * @param {types.Moment} [from]
   * @param {types.Moment} [until] a typed one counts from `from`
   */
  forecast(place, from, until = "+1d") {
    let start = this.#ms(from);
    const end = this.#ms(typeof until === "string" ? this.moment(until, Number(start)) : until);
    const where = writePlace(place);
    const at = output.reserve(SPELLS_IN_A_CALL * SPELL.size);
    const written = outputCount.reserve(4);
    const world = this.#handle.address;
    /** @type {types.Spell[]} */
    const spells = [];
    for (;;) {
      check(c.almanac_forecast(world, start, end, where, SPELLS_IN_A_CALL, at, written, error));
      const count = view.getInt32(written, true);
      spells.push(...readList(at, count, SPELL, (spell) => this.#reader.spell(spell)));
      if (spells.length > MAX_SPELLS) {
        const advice = "ask for a shorter span";
        throw new AlmanacError(
          "over_limit",
          `a forecast has at most ${MAX_SPELLS} spells; ${advice}`,
        );
      }
      if (count < SPELLS_IN_A_CALL) return spells;
      start = BigInt(spells[spells.length - 1].end_ms);
      if (start === end) return spells;
    }
  }

  /** @param {types.Moment} [moment] */
  date(moment) {
    const ms = this.#ms(moment);
    const at = output.reserve(DATE.size);
    check(c.almanac_date_at(this.#handle.address, ms, at, error));
    return this.#reader.date(at);
  }

  /** The day as "Tide, Reaping 10, 1492". @param {types.Moment} [moment] */
  dateText(moment) {
    const ms = this.#ms(moment);
    const at = output.reserve(DATE_TEXT_BYTES);
    check(c.almanac_date_text(this.#handle.address, ms, DATE_TEXT_BYTES, at, error));
    return textAt(at);
  }

  /**
   * @template T
   * @param {Function} list
   * @param {types.Moment | undefined} moment
   * @param {{size: number}} layout
   * @param {(at: number) => T} read
   */
  #list(list, moment, layout, read) {
    const ms = this.#ms(moment);
    const total = outputCount.reserve(4);
    check(list(this.#handle.address, ms, 0, 0, total, error));
    const count = view.getInt32(total, true);
    const at = output.reserve(count * layout.size);
    check(list(this.#handle.address, ms, count, at, total, error));
    return readList(at, count, layout, read);
  }

  /**
   * The cyclones that live between two moments, in order of birth.
   * @param {types.Moment} [from]
   * @param {types.Moment} [until] a typed one counts from `from`
   */
  storms(from, until = "+1d") {
    const start = this.#ms(from);
    const end = this.#ms(typeof until === "string" ? this.moment(until, Number(start)) : until);
    /** @type {(call: Function, ...index: number[]) => (...all: unknown[]) => number} */
    const within =
      (call, ...index) =>
      (world, ms, ...room) =>
        call(world, ms, end, ...index, ...room);
    const storms = this.#list(within(c.almanac_storms), Number(start), layouts.STORM, (at) =>
      this.#reader.storm(at),
    );
    storms.forEach((storm, i) => {
      storm.track = this.#list(
        within(c.almanac_storm_track, i),
        Number(start),
        layouts.FIX,
        readFix,
      );
    });
    return storms;
  }

  /** @param {types.Moment} [moment] */
  moons(moment) {
    return this.#list(c.almanac_moons, moment, MOON, (at) => this.#reader.moon(at));
  }

  /** The first is "default". A reload can change them. @param {types.Moment} [moment] */
  zones(moment) {
    return this.#list(c.almanac_zones, moment, ZONE, (at) => this.#reader.zone(at));
  }

  /** The ids that a position may give as its `biome_id`. @param {types.Moment} [moment] */
  biomes(moment) {
    return this.#list(c.almanac_biomes, moment, { size: 4 }, (at) =>
      textAt(view.getInt32(at, true)),
    );
  }

  /** The seven built-in kinds of weather, and then the world's own. @param {types.Moment} [moment] */
  kinds(moment) {
    return this.#list(c.almanac_kinds, moment, KIND, (at) => this.#reader.kind(at));
  }
}
