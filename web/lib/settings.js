// What the browser remembers for this server. It may refuse storage, as to a page in another site's
// frame, and a setting then lasts until the page is closed.
import { root } from "./root.js";

/** @type {Map<string, string>} */
const settings = new Map();

/** Several worlds may share a host, each under its own path. */
const keyOf = (/** @type {string} */ name) => `almanac:${root.pathname}:${name}`;

/** @typedef {"localStorage" | "sessionStorage"} Store The second is one tab's own. */

/** @type {(name: string, store?: Store) => string} */
export function setting(name, store = "localStorage") {
  try {
    return settings.get(name) ?? window[store].getItem(keyOf(name)) ?? "";
  } catch {
    return "";
  }
}

/** @type {(name: string, value: string, store?: Store) => boolean} False if it will not last. */
export function remember(name, value, store = "localStorage") {
  try {
    window[store].setItem(keyOf(name), value);
    // A copy in memory would hide what another tab stores later.
    settings.delete(name);
    return true;
  } catch {
    settings.set(name, value);
    return false;
  }
}
