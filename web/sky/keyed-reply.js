import { Refresher } from "../lib/refresher.js";

/**
 * A reply that is kept up to date, and that holds only for one key, such as a place in one epoch.
 * Once the key has changed it has no value, so a late or failed call cannot leave one place's
 * answer under another's name.
 * @template Reply
 */
export class KeyedReply {
  /** @type {{key: string, value: Reply} | undefined} */
  #latest;
  /** @type {string | undefined} */
  #failedKey;
  /** @type {string | undefined} */
  #askedKey;
  #keyOf;
  #refresher;

  /**
   * @param {object} options
   * @param {() => string} options.keyOf
   * @param {() => Promise<Reply>} options.load
   * @param {number} options.everyMs
   * @param {(before: Reply | undefined) => void} options.onSettled After a reply or a failure.
   */
  constructor({ keyOf, load, everyMs, onSettled }) {
    this.#keyOf = keyOf;
    this.#refresher = new Refresher(async () => {
      const key = (this.#askedKey = keyOf());
      const before = this.value;
      try {
        this.#latest = { key, value: await load() };
        this.#failedKey = undefined;
      } catch (error) {
        this.#failedKey = key;
        throw error;
      } finally {
        onSettled(before);
      }
    }, everyMs);
  }

  get value() {
    return this.#latest?.key === this.#keyOf() ? this.#latest.value : undefined;
  }

  /** A sentence for the reader if the last call failed, or else "". */
  trouble(/** @type {string} */ what) {
    if (this.#failedKey !== this.#keyOf()) return "";
    return `${what} could not be ${this.value ? "updated" : "loaded"}. Trying again…`;
  }

  soon() {
    this.#refresher.soon();
  }

  tick() {
    if (this.#askedKey !== this.#keyOf()) this.soon();
    this.#refresher.tick();
  }
}
