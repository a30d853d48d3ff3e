// Fetches and keeps a radar's frames. A radar costs the server more than any other call, so this
// asks only for what is about to be shown, with one request at a time.
import { ignoreRefusal } from "./api.js";
import { HOUR_MS } from "./format.js";
import { radarPicture } from "./radar-picture.js";

const BATCH_HOURS = 6;
const MOST_FRAMES = 200;
const MOST_PICTURES = 4;
const REST_MS = 150;
const RETRY_MS = 3000;
const PRESENT_KEEPS_MS = 5000;
/** An operator can change the future at any time, and no event says so. */
const FORECAST_KEEPS_MS = 60_000;

/** @typedef {{radar: Api.Radar, frame: Api.RadarFrame, expires: number}} Shot */
/** @typedef {{area: Api.Rect, columns: number, rows: number}} Grid */

export class RadarFeed {
  /** @type {Map<number | "now", Shot>} By the hour since day 0. */
  #shots = new Map();
  /** @type {Map<Shot, HTMLCanvasElement>} */
  #pictures = new Map();
  /** @type {Grid | undefined} */
  #grid;
  #generation = 0;
  #busyUntil = 0;
  #ask;
  #onArrival;

  /**
   * @param {(request: Api.Some<Api.GetRadarRequest>) => Promise<{radar: Api.Radar}>} ask
   * @param {(radar: Api.Radar) => void} onArrival
   */
  constructor(ask, onArrival) {
    this.#ask = ask;
    this.#onArrival = onArrival;
  }

  /** @param {Grid} grid */
  setGrid(grid) {
    if (JSON.stringify(grid) === JSON.stringify(this.#grid)) return;
    this.#grid = grid;
    this.forget();
  }

  forget() {
    this.#generation++;
    this.#shots.clear();
  }

  present() {
    if (this.#isDue("now")) this.#fetch({}, () => ["now", PRESENT_KEEPS_MS]);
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
    let hour = from;
    while (hour <= Math.min(to, last) && !this.#isDue(hour)) hour++;
    if (hour > Math.min(to, last)) return;
    let count = 1;
    while (count < BATCH_HOURS && hour + count <= last && this.#isDue(hour + count)) count++;
    this.#fetch({ at: { game_ms: String(hour * HOUR_MS) }, frame_count: count }, (i) => [
      hour + i,
      hour + i < now ? Infinity : FORECAST_KEEPS_MS,
    ]);
  }

  /** @param {Shot} shot */
  pictureOf(shot) {
    const picture = this.#pictures.get(shot) ?? radarPicture(shot.radar, shot.frame);
    this.#pictures.set(shot, picture);
    dropOldest(this.#pictures, MOST_PICTURES);
    return picture;
  }

  /** @param {number | "now"} key */
  #isDue(key) {
    return (this.#shots.get(key)?.expires ?? 0) <= performance.now();
  }

  /**
   * @param {Api.Some<Api.GetRadarRequest>} request
   * @param {(index: number) => [key: number | "now", keepsMs: number]} file
   */
  async #fetch(request, file) {
    if (!this.#grid || performance.now() < this.#busyUntil) return;
    this.#busyUntil = Infinity;
    const generation = this.#generation;
    try {
      const { radar } = await this.#ask({ ...this.#grid, ...request });
      this.#busyUntil = performance.now() + REST_MS;
      if (generation !== this.#generation) return;
      radar.frames.forEach((frame, i) => {
        const [key, keepsMs] = file(i);
        this.#shots.set(key, { radar, frame, expires: performance.now() + keepsMs });
      });
      dropOldest(this.#shots, MOST_FRAMES);
      this.#onArrival(radar);
    } catch (error) {
      this.#busyUntil = performance.now() + RETRY_MS;
      ignoreRefusal(error);
    }
  }
}

/** @type {(map: Map<unknown, unknown>, most: number) => void} */
function dropOldest(map, most) {
  for (const key of map.keys()) if (map.size > most) map.delete(key);
}
