// Fetches and keeps a radar's frames. A radar costs the server more than any other call, so this
// asks only for what is about to be shown, with one request at a time.
import { bytesOf, ignoreRefusal } from "./api.js";
import { HOUR_MS } from "./format.js";
import { radarPicture } from "./radar-picture.js";

const BATCH_HOURS = 6;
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

/**
 * `askedAt` is by `performance.now()`. A shot that was already past then never changes.
 * @typedef {{radar: Api.Radar, frame: Api.RadarFrame, askedAt: number, isPast: boolean}} Shot
 */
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
  #changedAt = 0;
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

  /** Frames that are not past are fetched again as they are needed, and shown until then. */
  expireFuture() {
    this.#changedAt = performance.now();
  }

  present() {
    if (this.#isDue("now", SHOWN_KEEPS_MS)) this.#fetch({}, () => ["now", false]);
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
    while (count < BATCH_HOURS && hour + count <= last && this.#isDue(hour + count)) count++;
    this.#fetch({ at: { game_ms: String(hour * HOUR_MS) }, frame_count: count }, (i) => [
      hour + i,
      hour + i < now,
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
  #isDue(key, keepsMs = FORECAST_KEEPS_MS) {
    const shot = this.#shots.get(key);
    if (!shot) return true;
    return !shot.isPast && shot.askedAt < Math.max(this.#changedAt, performance.now() - keepsMs);
  }

  /**
   * @param {Api.Some<Api.GetRadarRequest>} request
   * @param {(index: number) => [key: number | "now", isPast: boolean]} file
   */
  async #fetch(request, file) {
    if (!this.#grid || performance.now() < this.#busyUntil) return;
    this.#busyUntil = Infinity;
    const generation = this.#generation;
    const askedAt = performance.now();
    try {
      const { radar } = await this.#ask({ ...this.#grid, ...request });
      this.#busyUntil = performance.now() + REST_MS;
      if (generation !== this.#generation) return;
      radar.frames.forEach((frame, i) => {
        const [key, isPast] = file(i);
        const [old, shot] = [this.#shots.get(key), { radar, frame, askedAt, isPast }];
        if (old && contradicts(shot, old)) this.#changedAt = Math.max(this.#changedAt, askedAt);
        this.#shots.set(key, shot);
      });
      dropOldest(this.#shots, MOST_FRAMES);
      this.#onArrival(radar);
    } catch (error) {
      this.#busyUntil = performance.now() + RETRY_MS;
      ignoreRefusal(error);
    }
  }
}

/**
 * Whether two shots give different weather for one moment. Each has a legend of its own.
 * @type {(a: Shot, b: Shot) => boolean}
 */
function contradicts(a, b) {
  if (a.frame.game_ms !== b.frame.game_ms) return false;
  const [ours, theirs] = [a, b].map(({ radar, frame }) =>
    Array.from(bytesOf(frame.kinds), (kind) => radar.legend[kind].label),
  );
  return ours.some((label, i) => label !== theirs[i]);
}

/** @type {(map: Map<unknown, unknown>, most: number) => void} */
function dropOldest(map, most) {
  for (const key of map.keys()) if (map.size > most) map.delete(key);
}
