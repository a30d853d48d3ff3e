// WebAssembly turns any argument into a number, so a wrong one is refused here, before the call.
import { AlmanacError } from "./error.js";

const HOLDS_NUMBERS = /^(Float|Int|Uint)/;

/** Unlike `instanceof`, this also knows an array from another frame or a test runner's sandbox. */
const tagOf = (/** @type {any} */ value) => value?.[Symbol.toStringTag];

/** @param {unknown} value */
function describe(value) {
  if (value === null || value === undefined || typeof value === "number") return String(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value !== "object") return `a ${typeof value}`;
  const type = tagOf(value) ?? (Array.isArray(value) ? "Array" : "object");
  const length = "length" in value ? ` of ${value.length}` : "";
  return `${/^[AIo]/.test(type) ? "an" : "a"} ${type}${length}`;
}

/** @param {string} name @param {string} wanted @param {unknown} value */
export const wrong = (name, wanted, value) =>
  new AlmanacError("bad_argument", `${name} must be ${wanted}, not ${describe(value)}`);

/** @param {string} name @param {unknown} value */
export function finite(name, value) {
  if (!Number.isFinite(value)) throw wrong(name, "a finite number", value);
  return /** @type {number} */ (value);
}

/** @param {string} name @param {unknown} value @param {number} least @param {number} most */
export function whole(name, value, least, most) {
  if (typeof value !== "number" || !Number.isInteger(value) || value < least || value > most)
    throw wrong(name, `a whole number from ${least} to ${most}`, value);
  return value;
}

/** A fraction is dropped. @param {string} name @param {unknown} value */
export function int64(name, value) {
  const floor = typeof value === "number" ? Math.floor(value) : NaN;
  if (!Number.isSafeInteger(floor)) throw wrong(name, "a number between -2^53 and 2^53", value);
  return BigInt(floor);
}

/** @param {unknown} value */
export function seedOf(value) {
  const isExact =
    typeof value === "bigint" ||
    Number.isSafeInteger(value) ||
    (typeof value === "string" && /^\d{1,20}$/.test(value));
  const seed = isExact ? BigInt(/** @type {import("./types.js").Seed} */ (value)) : -1n;
  if (BigInt.asUintN(64, seed) !== seed)
    throw wrong("the seed", "from 0 to 2^64 - 1, and a bigint or a string if over 2^53", value);
  return seed;
}

/** @template T @param {string} name @param {T} value */
export function object(name, value) {
  if (typeof value !== "object" || value === null) throw wrong(name, "an object", value);
  return value;
}

/** @param {string} name @param {unknown} value */
export function text(name, value) {
  if (typeof value !== "string" || value.includes("\0"))
    throw wrong(name, "a string with no zero character", value);
  return value;
}

/** @param {string} name @param {unknown} value */
export function bytesOf(name, value) {
  if (ArrayBuffer.isView(value))
    return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  if (tagOf(value) === "ArrayBuffer") return new Uint8Array(/** @type {ArrayBuffer} */ (value));
  throw wrong(name, "a Uint8Array or an ArrayBuffer", value);
}

/** @param {string} name @param {any} value @param {number} [count] @returns {ArrayLike<number>} */
export function numbers(name, value, count = value?.length) {
  const isTyped = ArrayBuffer.isView(value) && HOLDS_NUMBERS.test(tagOf(value));
  if (!isTyped && !Array.isArray(value)) throw wrong(name, "an array of numbers", value);
  const list = /** @type {ArrayLike<number>} */ (value);
  if (list.length !== count) throw wrong(name, `as long as x, which has ${count}`, value);
  for (let i = 0; !isTyped && i < count; i++)
    if (typeof list[i] !== "number") throw wrong(`${name}[${i}]`, "a number", list[i]);
  return list;
}

/** @param {string} name @param {unknown} value @param {number} count @returns {string[]} */
export function texts(name, value, count) {
  if (!Array.isArray(value)) throw wrong(name, "an array of strings", value);
  if (value.length !== count) throw wrong(name, `as long as x, which has ${count}`, value);
  for (const item of value) text(`each of ${name}`, item);
  return value;
}

/** @param {string} name @param {any} value @param {number} count */
export function checkColumn(name, value, count) {
  if (tagOf(value) !== "Float32Array" || value.length !== count)
    throw wrong(`the column ${name}`, `a Float32Array of ${count}`, value);
}
