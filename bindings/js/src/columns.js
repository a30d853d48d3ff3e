// The columns of a sample: room for them in the library's memory, and the copy back out.
import { checkColumn, text, wrong } from "./arguments.js";
import { COLUMN } from "./layouts.js";
import { bytes, c, Scratch, textAt, view } from "./library.js";

/** @typedef {Record<string, Float32Array>} Columns */

const table = new Scratch();
const values = new Scratch();
const unknownName = new Scratch();

/** The library's own string for each field. @type {Map<string, number>} */
const fieldNames = new Map();

// A view is an object, so those of the latest samples are kept. A game asks for the same few sizes
// in each frame.
const MAX_SIZES = 16;
/** @type {Map<number, Float32Array[]>} */
const viewsBySize = new Map();

/** @param {string} field */
function addressOf(field) {
  if (fieldNames.size === 0) {
    for (let i = 0, name; (name = c.almanac_field_name(i)); i++) fieldNames.set(textAt(name), name);
  }
  // The library refuses it, and says which fields there are.
  return fieldNames.get(field) ?? unknownName.hold(text("a field", field));
}

/** The address of the almanac_columns that `prepareColumns` wrote, and how many there are. */
export const prepared = { address: 0, count: 0 };

/**
 * Returns the arrays that `collectColumns` is to fill.
 * @param {readonly string[] | Columns} wanted names, or the caller's arrays
 * @param {number} points
 * @returns {Columns}
 */
export function prepareColumns(wanted, points) {
  if (Array.isArray(wanted)) {
    // This comes first so that a sample that is too large is refused before its arrays are made.
    values.reserve(4 * points * wanted.length);
    const pairs = wanted.map((field) => [text("a field", field), new Float32Array(points)]);
    return prepareColumns(Object.fromEntries(pairs), points);
  }
  if (typeof wanted !== "object" || wanted === null)
    throw wrong("the fields", "an array of names, or an object of arrays", wanted);
  const columns = /** @type {Columns} */ (wanted);
  let count = 0;
  for (const field in columns) {
    checkColumn(field, columns[field], points);
    count++;
  }
  if (count === 0 && Symbol.iterator in columns) throw wrong("the fields", "an array", columns);
  let room = values.reserve(4 * points * count);
  let at = (prepared.address = table.reserve(COLUMN.size * count));
  prepared.count = 0;
  for (const field in columns) {
    const name = addressOf(field);
    view.setInt32(at + COLUMN.field, name, true);
    view.setInt32(at + COLUMN.values, room, true);
    at += COLUMN.size;
    room += 4 * points;
    prepared.count++;
    if (!fieldNames.has(field)) break; // `unknownName` holds only one.
  }
  return columns;
}

/** @param {Columns} columns @param {number} points @returns {any} the same columns */
export function collectColumns(columns, points) {
  let views = viewsBySize.get(points);
  if (views === undefined) {
    if (viewsBySize.size === MAX_SIZES) viewsBySize.clear();
    viewsBySize.set(points, (views = []));
  }
  let i = 0;
  for (const field in columns) {
    const room = view.getInt32(prepared.address + i * COLUMN.size + COLUMN.values, true);
    // A view of memory that has since grown has an offset of 0.
    if (views[i]?.byteOffset !== room) views[i] = new Float32Array(bytes.buffer, room, points);
    columns[field].set(views[i++]);
  }
  return columns;
}
