import { ignoreRefusal } from "./api.js";

const RETRY_MS = 3000;
const REST_MS = 250;

/**
 * Keeps something up to date. Its task runs now and then, and soon after it is asked to, but never
 * twice at once, so an old reply cannot overwrite a newer one. A hidden page asks for nothing.
 */
export class Refresher {
  #dueAt = 0;
  #isRunning = false;
  #task;
  #everyMs;

  /**
   * @param {() => Promise<unknown>} task
   * @param {number} everyMs
   */
  constructor(task, everyMs) {
    this.#task = task;
    this.#everyMs = everyMs;
  }

  soon() {
    this.#dueAt = 0;
  }

  /** Call this often. It runs the task if that is due. */
  async tick() {
    if (this.#isRunning || document.hidden || performance.now() < this.#dueAt) return;
    this.#isRunning = true;
    this.#dueAt = performance.now() + this.#everyMs;
    try {
      await this.#task();
    } catch (error) {
      this.#dueAt = Math.min(this.#dueAt, performance.now() + RETRY_MS);
      ignoreRefusal(error);
    } finally {
      setTimeout(() => (this.#isRunning = false), REST_MS);
    }
  }
}
