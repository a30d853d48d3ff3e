// Paints a relief: its ground under the radar, and its shading, coast and borders over it, so that
// mountains still show through the weather.
import { darkScheme, pictureFrom, themed } from "./display.js";
import { groundColour, heightTint } from "./ground-colour.js";
import { clamp } from "./numbers.js";

/** @typedef {import("./terrain.js").Relief} Relief */
/** @typedef {CanvasRenderingContext2D} Context */

/** On flatter land than this, in metres from one box to the next, the shading fades. */
const LEAST_USUAL_RISE = 3;

/**
 * From -1 for a slope that faces away from a light in the north-west to 1 for one that faces it.
 * Worlds differ vastly in scale, so slopes count against the relief's own mean.
 * @param {Relief} relief
 */
function hillshade({ grid: { columns, rows }, heights_m }) {
  /** @type {(column: number, row: number) => number} */
  const at = (column, row) =>
    Math.max(0, heights_m[clamp(row, 0, rows - 1) * columns + clamp(column, 0, columns - 1)]);
  const rises = new Float32Array(heights_m.length);
  let [sum, land] = [0, 0];
  for (let row = 0, i = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, i++) {
      if (heights_m[i] < 0) continue;
      const east = at(column + 1, row) - at(column - 1, row);
      rises[i] = (east + at(column, row + 1) - at(column, row - 1)) / 2;
      sum += Math.abs(rises[i]);
      land++;
    }
  }
  const usual = Math.max(LEAST_USUAL_RISE, sum / (land || 1));
  return rises.map((rise) => rise / Math.hypot(rise, 3 * usual));
}

/**
 * The lines between boxes that differ, by marching squares, in units of boxes.
 * @param {Relief["grid"]} grid
 * @param {(a: number, b: number) => number | undefined} crossing How far from the middle of the box
 *   with index `a` to that of its neighbour `b` a line passes, if one does.
 */
function linesBetween({ columns, rows }, crossing) {
  const path = new Path2D();
  for (let row = 0; row + 1 < rows; row++) {
    for (let column = 0; column + 1 < columns; column++) {
      const i = row * columns + column;
      const north = crossing(i, i + 1);
      const east = crossing(i + 1, i + columns + 1);
      const south = crossing(i + columns, i + columns + 1);
      const west = crossing(i, i + columns);
      if ((north ?? east ?? south ?? west) === undefined) continue;
      const ends = [
        [north, 0],
        [1, east],
        [south, 1],
        [0, west],
      ].flatMap(([x, y]) =>
        x === undefined || y === undefined ? [] : { x: column + 0.5 + x, y: row + 0.5 + y },
      );
      const hub = ends.length === 2 ? ends[0] : { x: column + 1, y: row + 1 };
      for (const end of ends) {
        if (end === hub) continue;
        path.moveTo(hub.x, hub.y);
        path.lineTo(end.x, end.y);
      }
    }
  }
  return path;
}

/** @type {(relief: Relief, zones: Api.Zone[]) => HTMLCanvasElement} */
function groundPicture({ grid, heights_m, zones: numbers }, zones) {
  const [colours, tint] = [zones.map(groundColour), heightTint()];
  return pictureFrom(grid, (i) => tint(colours[numbers[i]], heights_m[i] ?? 0));
}

/** @param {Relief} relief */
function shadePicture(relief) {
  const light = hillshade(relief);
  const [lit, shaded] = darkScheme.matches ? [60, 170] : [110, 135];
  return pictureFrom(relief.grid, (i) =>
    light[i] > 0 ? [255, 252, 240, lit * light[i]] : [14, 22, 48, -shaded * (light[i] || 0)],
  );
}

/** @type {(relief: Relief, zones: Api.Zone[]) => Drawing} */
function draw(relief, zones) {
  const { grid, heights_m: heights, zones: numbers } = relief;
  return {
    isDark: darkScheme.matches,
    ground: groundPicture(relief, zones),
    shade: shadePicture(relief),
    coast: linesBetween(grid, (a, b) =>
      heights[a] < 0 === heights[b] < 0
        ? undefined
        : (heights[a] + 0.5) / (heights[a] - heights[b]),
    ),
    // A border at sea would only double the coast.
    borders: linesBetween(grid, (a, b) =>
      numbers[a] === numbers[b] || heights[a] < 0 || heights[b] < 0 ? undefined : 0.5,
    ),
  };
}

/**
 * @typedef {object} Drawing
 * @property {boolean} isDark
 * @property {HTMLCanvasElement} ground
 * @property {HTMLCanvasElement} shade
 * @property {Path2D} coast
 * @property {Path2D} borders
 */

/** @type {WeakMap<Relief, Drawing>} */
const drawings = new WeakMap();

/**
 * It replaces what is there. `zones` is in the order of ListZones.
 * @param {Context} under
 * @param {Context} over
 * @param {import("./viewport.js").Viewport} view
 * @param {Relief} relief
 * @param {Api.Zone[]} zones
 */
export function paintRelief(under, over, view, relief, zones) {
  const kept = drawings.get(relief);
  const drawing = kept?.isDark === darkScheme.matches ? kept : draw(relief, zones);
  drawings.set(relief, drawing);
  const { area, columns, rows } = relief.grid;
  const [x, y, width, height] = view.toPixels(area);
  under.drawImage(drawing.ground, x, y, width, height);
  over.clearRect(x, y, width, height);
  over.drawImage(drawing.shade, x, y, width, height);
  over.save();
  over.translate(x, y);
  over.scale(width / columns, height / rows);
  over.lineCap = "round";
  over.strokeStyle = themed("--map-coast");
  over.lineWidth = columns / width;
  over.stroke(drawing.coast);
  over.strokeStyle = themed("--map-border");
  over.lineWidth = (0.6 * columns) / width;
  over.stroke(drawing.borders);
  over.restore();
}
