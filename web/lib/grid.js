// An area cut into equal boxes, each of which is read at its middle, row by row from the north-west.
import { clamp } from "./numbers.js";

/** @typedef {{area: Api.Rect, columns: number, rows: number}} Grid */

/**
 * The finest grid of nearly square boxes that has at most so many, and none under `leastBox` tiles.
 * @type {(area: Api.Rect, mostBoxes: number, leastBox?: number) => Grid}
 */
export function fitGrid(area, mostBoxes, leastBox = 0) {
  const box = Math.max(leastBox, Math.sqrt((area.width * area.height) / mostBoxes));
  const count = (/** @type {number} */ side) => clamp(Math.floor(side / box), 1, mostBoxes);
  return { area, columns: count(area.width), rows: count(area.height) };
}

/** @type {(grid: Grid, column: number, row: number) => Api.Position} */
export const middleOf = ({ area, columns, rows }, column, row) => ({
  x: area.x + (area.width * (column + 0.5)) / columns,
  y: area.y + (area.height * (row + 0.5)) / rows,
});

/**
 * The index of the box that holds a position, or else of the nearest box.
 * @type {(grid: Grid, position: Api.Position) => number}
 */
export function indexAt({ area, columns, rows }, { x, y }) {
  const column = clamp(Math.floor(((x - area.x) / area.width) * columns), 0, columns - 1);
  return clamp(Math.floor(((y - area.y) / area.height) * rows), 0, rows - 1) * columns + column;
}

/**
 * The weights that a cubic B-spline gives the four boxes around a point. They add up to 6.
 * @param {number} t How far the point is from the second box's middle to the third's.
 */
export function splineWeights(t) {
  const u = 1 - t;
  return [u ** 3, 3 * t ** 3 - 6 * t ** 2 + 4, 3 * u ** 3 - 6 * u ** 2 + 4, t ** 3];
}
