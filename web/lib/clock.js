/** Runs the game's clock between the server's reports of it. */
export class GameClock {
  /** The last time that the server gave. Unlike `now()`, it is never ahead of the server. */
  reportedMs = 0;
  #baseMs = 0;
  #floorMs = 0;
  #rate = 0;
  #setAt = 0;
  #epoch = "";

  /**
   * @param {Api.Time} time
   * @param {number} rate Game milliseconds in a real second.
   * @param {string} epoch
   * @returns {boolean} Whether the clock has jumped.
   */
  set(time, rate, epoch) {
    const jumped = epoch !== this.#epoch;
    // A report that was slow to arrive must not make a running clock tick backward.
    this.#floorMs = jumped || rate === 0 ? 0 : this.now();
    this.#baseMs = this.reportedMs = Number(time.game_ms);
    this.#rate = rate;
    this.#setAt = performance.now();
    this.#epoch = epoch;
    return jumped;
  }

  freeze() {
    this.#baseMs = this.now();
    this.#rate = 0;
  }

  now() {
    const run = (this.#rate * (performance.now() - this.#setAt)) / 1000;
    return Math.max(this.#floorMs, this.#baseMs + run);
  }
}
