import { finite, int64, object } from "./arguments.js";
import { AlmanacError } from "./error.js";
import { CLOCK_READING } from "./layouts.js";
import { c, check, error, Handle, Scratch, view } from "./library.js";
import { readInt64 } from "./reader.js";

const scratch = new Scratch();

const secondsOf = (/** @type {number} */ realMs) => finite("the real time", realMs) / 1000;

/**
 * Game time between a server's readings. Within an epoch it never runs backward. `realMs` is from
 * any steady clock, and by default from `performance.now()`.
 */
export class Clock {
  #handle;

  constructor() {
    if (!c) throw new AlmanacError("not_loaded", "await load() or a world before making a clock");
    this.#handle = new Handle("clock", check(c.almanac_clock_new(error)), c.almanac_clock_free);
  }

  /**
   * Call this when a reading arrives.
   * @param {{epoch: number, game_ms: number, game_ms_per_second: number}} reading
   */
  sync(reading, realMs = performance.now()) {
    const { epoch, game_ms, game_ms_per_second } = object("the reading", reading);
    const rate = finite("game_ms_per_second", game_ms_per_second);
    const at = scratch.reserve(CLOCK_READING.size);
    view.setBigInt64(at + CLOCK_READING.epoch, int64("epoch", epoch), true);
    view.setBigInt64(at + CLOCK_READING.game_ms, int64("game_ms", game_ms), true);
    view.setFloat64(at + CLOCK_READING.game_ms_per_second, rate, true);
    check(c.almanac_clock_sync(this.#handle.address, at, secondsOf(realMs), error));
  }

  /** Stops the clock until the next reading. Call this when the server is unreachable. */
  hold(realMs = performance.now()) {
    check(c.almanac_clock_hold(this.#handle.address, secondsOf(realMs), error));
  }

  /** The game milliseconds to show, which are 0 before the first reading. */
  now(realMs = performance.now()) {
    const at = scratch.reserve(8);
    check(c.almanac_clock_at(this.#handle.address, secondsOf(realMs), at, error));
    return readInt64(at);
  }

  free() {
    this.#handle.reset();
  }
}
