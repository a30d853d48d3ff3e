// Fetches and keeps a radar's frames. A radar costs the server more than any other call, so this
// asks only for what is about to be shown, with one request at a time.
import { ignoreRefusal } from "./api.js";

const MOST_FRAMES = 200;
const MOST_PICTURES = 4;
const REST_MS = 150;
const RETRY_MS = 3000;
/**
 * An operator can change the weather anywhere, and no event says so. The frame on the screen is
 * therefore checked this often, and if it has changed, all of the future is fetched again.
 */
const SHOWN_KEEPS_MS = 5000;
const FORECAST_KEEPS_MS = 30_000;

/** @typedef {import("./grid.js").Grid} Grid */

/**
 * @typedef {object} Frame One layer at one moment.
 * @property {Api.Rect} area
 * @property {string} gameMs
 * @property {() => (string | number)[]} content What each box has, to tell two frames apart.
 * @property {() => HTMLCanvasElement} paint
 */

/**
 * @typedef {object} Layer
 * @property {string} id
 * @property {number} batchHours The most frames that one request may bring.
 * @property {(area: Api.Rect, cellTiles: number) => Grid} gridFor
 * @property {(grid: Grid, hour: number | undefined, count: number) => Promise<Frame[]>} load
 *   One frame for each hour from that one since day 0, or with none, the present.
 * @property {() => void} reset For a new revision.
 * @property {() => unknown} legendKey Changes whenever the legend does, but for its units.
 * @property {(units: import("./units.js").Units) => HTMLElement[]} legend
 */

/**
 * `askedAt` is by `performance.now()`. A shot that was already past then never changes.
 * @typedef {{frame: Frame, askedAt: number, isPast: boolean}} Shot
 */

export class RadarFeed {
  /** @type {Map<number | "now", Shot>} By the hour since day 0. */
  #shots = new Map();
  /** @type {Map<Shot, HTMLCanvasElement>} */
  #pictures = new Map();
  /** @type {Grid | undefined} */
  #grid;
  #generation = 0;
  #busyUntil = 0;
  #changedAt = 0;
  #layer;

  /** @param {Layer} layer */
  constructor(layer) {
    this.#layer = layer;
  }

  /** @type {(layer: Layer, grid: Grid) => void} */
  show(layer, grid) {
    if (layer === this.#layer && JSON.stringify(grid) === JSON.stringify(this.#grid)) return;
    this.#layer = layer;
    this.#grid = grid;
    this.forget();
  }

  /** Paints each frame again as it is needed. */
  dropPictures() {
    this.#pictures.clear();
  }

  forget() {
    this.#generation++;
    this.#shots.clear();
  }

  /** Frames that are not past are fetched again as they are needed, and shown until then. */
  expireFuture() {
    this.#changedAt = performance.now();
  }

  present() {
    if (this.#isDue("now", SHOWN_KEEPS_MS)) this.#fetch(undefined, 1, () => ["now", false]);
    return this.#shots.get("now");
  }

  /** @param {number} hour */
  at(hour) {
    return this.#shots.get(hour);
  }

  /**
   * Starts to fetch the first hours of a range that are missing or old.
   * @param {{from: number, to: number, now: number, last: number}} hours
   */
  want({ from, to, now, last }) {
    const keepsMs = from === to ? SHOWN_KEEPS_MS : FORECAST_KEEPS_MS;
    let hour = from;
    while (hour <= Math.min(to, last) && !this.#isDue(hour, keepsMs)) hour++;
    if (hour > Math.min(to, last)) return;
    let count = 1;
    const { batchHours } = this.#layer;
    while (count < batchHours && hour + count <= last && this.#isDue(hour + count)) count++;
    this.#fetch(hour, count, (i) => [hour + i, hour + i < now]);
  }

  /** @param {Shot} shot */
  pictureOf(shot) {
    const picture = this.#pictures.get(shot) ?? shot.frame.paint();
    this.#pictures.set(shot, picture);
    dropOldest(this.#pictures, MOST_PICTURES);
    return picture;
  }

  /** @param {number | "now"} key */
  #isDue(key, keepsMs = FORECAST_KEEPS_MS) {
    const shot = this.#shots.get(key);
    if (!shot) return true;
    return !shot.isPast && shot.askedAt < Math.max(this.#changedAt, performance.now() - keepsMs);
  }

  /**
   * @param {number | undefined} hour
   * @param {number} count
   * @param {(index: number) => [key: number | "now", isPast: boolean]} file
   */
  async #fetch(hour, count, file) {
    if (!this.#grid || performance.now() < this.#busyUntil) return;
    this.#busyUntil = Infinity;
    const generation = this.#generation;
    const askedAt = performance.now();
    try {
      const frames = await this.#layer.load(this.#grid, hour, count);
      this.#busyUntil = performance.now() + REST_MS;
      if (generation !== this.#generation) return;
      frames.forEach((frame, i) => {
        const [key, isPast] = file(i);
        const [old, shot] = [this.#shots.get(key), { frame, askedAt, isPast }];
        if (old && contradicts(shot, old)) this.#changedAt = Math.max(this.#changedAt, askedAt);
        this.#shots.set(key, shot);
      });
      dropOldest(this.#shots, MOST_FRAMES);
    } catch (error) {
      this.#busyUntil = performance.now() + RETRY_MS;
      ignoreRefusal(error);
    }
  }
}

/**
 * Whether two shots give different weather for one moment.
 * @type {(a: Shot, b: Shot) => boolean}
 */
function contradicts(a, b) {
  if (a.frame.gameMs !== b.frame.gameMs) return false;
  const theirs = b.frame.content();
  return a.frame.content().some((each, i) => each !== theirs[i]);
}

/** @type {(map: Map<unknown, unknown>, most: number) => void} */
function dropOldest(map, most) {
  for (const key of map.keys()) if (map.size > most) map.delete(key);
}
