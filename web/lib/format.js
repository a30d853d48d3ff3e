// Numbers and identifiers in words.
import { modulo } from "./numbers.js";

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

/**
 * "temperate_plains" becomes "Temperate plains".
 * @param {string} id
 */
export const words = (id) => id.charAt(0).toUpperCase() + id.slice(1).replaceAll("_", " ");

/**
 * "MOON_PHASE_FIRST_QUARTER" becomes "First quarter".
 * @type {(value: string, prefix: string) => string}
 */
export const enumWords = (value, prefix) => words(value.slice(prefix.length + 1).toLowerCase());

/** @type {(count: number, noun: string) => string} */
export const countOf = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} share */
export const percent = (share) => `${Math.round(share * 100)}%`;

/** @param {Api.Position} position */
export const coordinates = ({ x, y }) => `${Math.floor(x)}, ${Math.floor(y)}`;

/** @param {number} gameMs */
export function hourOf(gameMs) {
  const minutes = Math.floor(modulo(gameMs, DAY_MS) / MINUTE_MS);
  const parts = [Math.floor(minutes / 60), minutes % 60];
  return parts.map((part) => String(part).padStart(2, "0")).join(":");
}

/** @param {Api.Time} time */
export const dateAndHour = (time) => `${time.date.text}, ${hourOf(Number(time.game_ms))}`;

/**
 * A length of time in its largest fitting unit, whatever its sign.
 * @param {number} ms
 */
export function roughly(ms) {
  const length = Math.abs(ms);
  if (length < MINUTE_MS) return countOf(Math.round(length / 1000), "second");
  if (length < 90 * MINUTE_MS) return countOf(Math.round(length / MINUTE_MS), "minute");
  if (length < 2 * DAY_MS) return countOf(Math.round(length / HOUR_MS), "hour");
  return countOf(Math.round(length / DAY_MS), "day");
}

const COMPASS = "north north-east east south-east south south-west west north-west".split(" ");

/** @param {number} degrees Clockwise from north. */
export const compassPoint = (degrees) => COMPASS[modulo(Math.round(degrees / 45), 8)];
