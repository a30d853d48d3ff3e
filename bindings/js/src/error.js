/** What every call throws. `reason` is a stable code, and `message` is for a person. */
export class AlmanacError extends Error {
  name = "AlmanacError";

  /** @param {string} reason @param {string} message @param {ErrorOptions} [options] */
  constructor(reason, message, options) {
    super(message, options);
    this.reason = reason;
  }
}
