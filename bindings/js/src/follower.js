import { object, whole, wrong } from "./arguments.js";
import { Clock } from "./clock.js";
import { AlmanacError } from "./error.js";
import { load } from "./library.js";
import { Refused, timelinesOf } from "./timeline-stream.js";
import { World } from "./world.js";

const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 10_000;
const MISSED_HEARTBEATS = 3;

/**
 * @typedef {object} FollowerOptions
 * @property {string | URL} address The server's admin HTTP port, such as "http://127.0.0.1:7703".
 * @property {string} token From `almanacctl token create NAME --can timeline`.
 * @property {number} [heartbeatMs] From 100 to 10,000. The default is 2,000.
 * @property {(world: World) => void} [onUpdate] Is called after each timeline and heartbeat.
 * @property {(problem: AlmanacError) => void} [onProblem] Is called at each lost connection or refusal.
 * @property {typeof fetch} [fetch] In place of the global one.
 */

// Neither of these two quotes what it refuses, since a token may have been put in the wrong place.

/** @param {string | URL} address */
function streamAt(address) {
  try {
    const { protocol, origin, pathname, href } = new URL(address);
    if (/^https?:$/.test(protocol) && href === origin + pathname)
      return `${href.replace(/\/$/, "")}/almanac.v1.AdminService/WatchTimeline`;
  } catch {
    // It is refused below.
  }
  const rule = "begin with http:// or https://, and have no user or query";
  throw new AlmanacError("bad_argument", `the address must ${rule}`);
}

/** @param {unknown} token */
function headersWith(token) {
  if (typeof token !== "string" || !/^[!-~]+$/.test(token.trim()))
    throw new AlmanacError("bad_argument", "the token must be one word, as almanacctl printed it");
  return { authorization: `Bearer ${token.trim()}` };
}

/** An error in the caller's function is reported as uncaught, and is no fault of the stream's. */
const notify = (/** @type {() => void} */ callback) => queueMicrotask(callback);

/** Keeps a world and a smooth clock up to date from a server, until it is refused or closed. */
export class Follower {
  /** The world, once the first timeline has come. It rejects if the follower stops before that. */
  ready;

  /** @type {"connecting" | "following" | "reconnecting" | "stopped"} */
  #state = "connecting";
  /** @type {AlmanacError | undefined} */
  #problem;
  /** @type {World | undefined} */
  #world;
  /** @type {Clock | undefined} */
  #clock;
  /** Ends the connection, or the wait for the next one. */
  #interrupt = () => {};
  #waitMs = FIRST_WAIT_MS;
  #silenceMs;
  #open;
  #onUpdate;
  #onProblem;

  /** @param {FollowerOptions} options */
  constructor(options) {
    const { address, token, heartbeatMs = 2000, ...functions } = object("the options", options);
    const { onUpdate, onProblem, fetch = globalThis.fetch } = functions;
    for (const [name, value] of Object.entries({ onUpdate, onProblem, fetch }))
      if (value !== undefined && typeof value !== "function")
        throw wrong(name, "a function", value);
    this.#silenceMs = MISSED_HEARTBEATS * whole("heartbeatMs", heartbeatMs, 100, 10_000);
    this.#onUpdate = onUpdate;
    this.#onProblem = onProblem;
    const url = `${streamAt(address)}?heartbeat_ms=${heartbeatMs}`;
    const headers = headersWith(token);
    /** @param {AbortSignal} signal */
    this.#open = (signal) => fetch(url, { headers, signal, redirect: "error", cache: "no-store" });

    /** @type {Promise<World>} */
    const ready = new Promise((resolve, reject) => this.#run(resolve).then(reject, reject));
    // A program may use only the callbacks.
    ready.catch(() => {});
    this.ready = ready;
  }

  /** Unset until the first timeline. After that it is always the same object. */
  get world() {
    return this.#world;
  }

  get state() {
    return this.#state;
  }

  /** Why it is reconnecting or has stopped. */
  get problem() {
    return this.#problem;
  }

  /** The game milliseconds to show. They stand still while the server is out of reach. */
  now() {
    if (!this.#clock)
      throw new AlmanacError("not_ready", "no timeline has come yet; await `ready`");
    return this.#clock.now();
  }

  /** Stops following. The world stays as it is, and is yours to use or free. */
  close() {
    if (this.#isStopped) return;
    this.#state = "stopped";
    this.#problem = new AlmanacError("closed", "the follower was closed");
    this.#clock?.hold();
    this.#interrupt();
  }

  get #isStopped() {
    return this.#state === "stopped";
  }

  /** Returns why it stopped. @param {(world: World) => void} onWorld */
  async #run(onWorld) {
    await load().catch((cause) => this.#lose(new Refused(cause.reason, cause.message, { cause })));
    while (!this.#isStopped) {
      await this.#follow(onWorld).catch((cause) => this.#lose(cause));
      if (this.#isStopped) break;
      await new Promise((resolve) => {
        // A random share of the wait keeps clients from all returning at the same moment.
        const timer = setTimeout(resolve, (this.#waitMs * (1 + Math.random())) / 2);
        this.#interrupt = () => resolve(clearTimeout(timer));
      });
      this.#waitMs = Math.min(2 * this.#waitMs, LONGEST_WAIT_MS);
    }
    return this.#problem;
  }

  /** @param {any} cause */
  #lose(cause) {
    if (this.#isStopped) return;
    // Node says only "fetch failed", and gives the reason as that error's cause.
    const why = cause?.cause?.message || cause?.message;
    const message = `no answer from the server's --admin-http-listen: ${why}`;
    const problem =
      cause instanceof AlmanacError ? cause : new AlmanacError("unreachable", message, { cause });
    this.#state = cause instanceof Refused ? "stopped" : "reconnecting";
    this.#problem = problem;
    this.#clock?.hold();
    notify(() => this.#onProblem?.(problem));
  }

  /** Reads one connection, and throws when it ends. @param {(world: World) => void} onWorld */
  async #follow(onWorld) {
    const connection = new AbortController();
    this.#interrupt = () => connection.abort();
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let watchdog;
    const expectMore = () => {
      clearTimeout(watchdog);
      watchdog = setTimeout(this.#interrupt, this.#silenceMs);
    };
    try {
      expectMore();
      let isWhole = true;
      const response = await this.#open(connection.signal);
      for await (const timeline of timelinesOf(response, connection.signal, expectMore)) {
        if (this.#isStopped) return;
        const world = await this.#take(timeline, isWhole);
        if (this.#isStopped) return;
        // Another world at the same address may have the same epoch, and an earlier time.
        if (!this.#clock || (isWhole && world.clock.game_ms < this.#clock.now()))
          this.#clock = new Clock();
        this.#clock.sync(world.clock);
        this.#world = world;
        isWhole = false;
        this.#state = "following";
        this.#problem = undefined;
        this.#waitMs = FIRST_WAIT_MS;
        onWorld(world);
        notify(() => this.#onUpdate?.(world));
      }
    } catch (cause) {
      if (cause instanceof AlmanacError || !connection.signal.aborted) throw cause;
      throw new AlmanacError("silent", "the server has gone silent");
    } finally {
      clearTimeout(watchdog);
      connection.abort();
    }
  }

  /** @param {Uint8Array} timeline @param {boolean} isWhole */
  async #take(timeline, isWhole) {
    try {
      this.#world?.update(timeline);
      return this.#world ?? (await World.fromTimeline(timeline));
    } catch (cause) {
      // A new connection mends a change that does not fit, but would bring the same whole timeline.
      if (!(cause instanceof AlmanacError) || (!isWhole && cause.reason !== "freed")) throw cause;
      throw new Refused(cause.reason, cause.message);
    }
  }
}
