// Game time and real time side by side, since an operator plans in one and types in the other.
import { countOf, dateAndHour, DAY_MS, HOUR_MS, MINUTE_MS } from "../lib/format.js";
import { known, pace } from "./known.js";

/** @type {Record<string, number>} */
const UNITS = { second: 1000, minute: MINUTE_MS, hour: HOUR_MS, day: DAY_MS };
const PART = /(\d+\.?\d*|\.\d+) *([a-z]+) */g;

/** @param {string} utcMs */
export const realTime = (utcMs) =>
  new Date(Number(utcMs)).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });

/**
 * When something is due. If that is a real instant, its game date is only an estimate.
 * @type {(time: Api.Time, realInstant: string) => string}
 */
export function dueTime(time, realInstant) {
  if (!realInstant) return dateAndHour(time);
  const real = new Date(realInstant).toLocaleString(undefined, {
    ...{ weekday: "long", year: "numeric", month: "short", day: "numeric" },
    ...{ hour: "numeric", minute: "2-digit", timeZoneName: "short" },
  });
  return `${real} (in the game, about ${dateAndHour(time)})`;
}

/**
 * Such as "75 real seconds" or "2.5 game hours".
 * @type {(ms: number, clock: "game" | "real") => string}
 */
export function lengthIn(ms, clock) {
  const unit = Object.keys(UNITS).findLast((each) => ms >= 2 * UNITS[each]) ?? "second";
  return countOf(Number((ms / UNITS[unit]).toFixed(1)), `${clock} ${unit}`);
}

/** @type {(gameMs: number, realMs?: number) => string} */
export function bothLengths(gameMs, realMs = gameMs / pace()) {
  if (realMs === 0) return lengthIn(gameMs, "game");
  return `${lengthIn(gameMs, "game")}, or ${lengthIn(realMs, "real")} at this pace`;
}

/** @param {string} word "h", "hour", "hours" and the like. */
function unitMs(word) {
  if (word === "ms") return 1;
  const { months = [], seasons = [] } = known?.world.calendar ?? {};
  const year = (months.length > 0 ? months : seasons).reduce((sum, { days }) => sum + days, 0);
  const stem = word.replace(/(.)s$/, "$1");
  const units = Object.entries({ ...UNITS, year: year * DAY_MS });
  return units.find(([name]) => name.startsWith(stem))?.[1] ?? NaN;
}

/**
 * Estimates a typed duration, for hints and drawings. What counts is how the server reads it.
 * @param {string} text Such as "1d12h" or "real:2h".
 * @returns {number | undefined} Game milliseconds.
 */
export function gameMsOf(text) {
  const [, real, parts] = /^\+?(real:)?(.*)/.exec(text.trim().toLowerCase()) ?? [];
  if (parts.replace(PART, "") !== "") return undefined;
  let ms = 0;
  for (const [, count, word] of parts.matchAll(PART)) ms += Number(count) * unitMs(word);
  if (real) ms *= pace();
  return ms > 0 && Number.isFinite(ms) ? ms : undefined;
}
