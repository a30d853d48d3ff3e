// Writes the zones' names on a map, each on ground that belongs to its zone.
import { themed } from "./display.js";
import { middleOf } from "./grid.js";
import { overlap } from "./map-paint.js";
import { clamp } from "./numbers.js";
import { boundsOf, pointOf, zoneName } from "./world.js";

/** @typedef {import("./viewport.js").Viewport} Viewport */
/** @typedef {import("./terrain.js").Relief} Relief */

/**
 * @typedef {object} Label
 * @property {Api.Zone} zone
 * @property {Api.Rect} box In pixels.
 * @property {Api.Position} foothold A pixel of the box that lies on the zone.
 */

const MOST_LABELS = 40;
/** Bounds the work in a world where thousands of zones hide one another. */
const MOST_ZONES_TRIED = 3 * MOST_LABELS;
const NARROWEST_ZONE_PIXELS = 44;
const HEIGHT_PIXELS = 16;
/** The pin of a chosen zone stands on its point, so the name goes below. */
const DROP_PIXELS = 18;
/** The zoom buttons cover this much of the top right corner. */
const BUTTONS = { width: 46, height: 84 };
/** Places for a name are tried on a grid with this many rows and columns. */
const GRID = 9;

/** @type {(count: number) => number[]} The middles of that many equal parts of 0 to 1. */
const middles = (count) => Array.from({ length: count }, (_, i) => (i + 0.5) / count);

/** @type {(box: Api.Rect, across: number[], down: number[]) => Api.Position[]} */
const pointsIn = ({ x, y, width, height }, across, down) =>
  across.flatMap((a) => down.map((d) => ({ x: x + a * width, y: y + d * height })));

/** @type {(box: Api.Rect) => Api.Position[]} Points all over a name, with its middle first. */
const probesOf = (box) => pointsIn(box, [0.5, 0.25, 0.75, 0, 1], [0.5, 0, 1]);

/**
 * Where a zone's name might go, the nearest to its point first.
 * @type {(view: Viewport, point: Api.Position, bounds: Api.Rect, width: number) => Api.Position[]}
 */
function candidates(view, point, bounds, width) {
  const at = view.toPixel(point);
  const ideal = { x: at.x, y: at.y + DROP_PIXELS };
  const distance = (/** @type {Api.Position} */ { x, y }) => Math.hypot(x - ideal.x, y - ideal.y);
  const grid = pointsIn(bounds, middles(GRID), middles(GRID)).map((tile) => view.toPixel(tile));
  return [ideal, ...grid]
    .map(({ x, y }) => ({
      x: clamp(x, width / 2, view.pixels.width - width / 2),
      y: clamp(y, HEIGHT_PIXELS / 2, view.pixels.height - HEIGHT_PIXELS / 2),
    }))
    .sort((a, b) => distance(a) - distance(b));
}

/** @type {WeakMap<Relief, Map<Api.Zone, Api.Rect>>} */
const paintedBounds = new WeakMap();

/**
 * The bounds of each zone's boxes in a relief, since a painted zone has no outline.
 * @type {(relief: Relief, listedZones: Api.Zone[]) => Map<Api.Zone, Api.Rect>}
 */
function boundsIn(relief, listedZones) {
  const known = paintedBounds.get(relief);
  if (known) return known;
  const { grid, zones } = relief;
  /** @type {Map<number, {west: number, east: number, north: number, south: number}>} */
  const edges = new Map();
  zones.forEach((number, i) => {
    const [column, row] = [i % grid.columns, Math.floor(i / grid.columns)];
    const seen = edges.get(number);
    if (!seen) return edges.set(number, { west: column, east: column, north: row, south: row });
    seen.west = Math.min(seen.west, column);
    seen.east = Math.max(seen.east, column);
    seen.south = row;
  });
  const found = new Map();
  for (const [number, { west, east, north, south }] of edges) {
    const corners = [middleOf(grid, west, north), middleOf(grid, east, south)];
    found.set(listedZones[number], boundsOf(corners));
  }
  paintedBounds.set(relief, found);
  return found;
}

/**
 * Names the zones that are wide enough. A name lies wholly on its zone where there is room, and
 * otherwise partly. A painted zone may be ragged, so its name stays by its point. One that would
 * cover another is left out.
 * @param {CanvasRenderingContext2D} context
 * @param {Viewport} view
 * @param {import("./world.js").World} world
 * @param {import("./terrain.js").Terrain} terrain
 */
export function paintLabels(context, view, { zones, listedZones }, terrain) {
  context.font = `600 ${view.pixels.width < 500 ? 11 : 13}px ${themed("--font")}`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.lineJoin = "round";
  context.lineWidth = 3;
  context.strokeStyle = themed("--map-halo");
  context.fillStyle = themed("--text");
  const { area } = view;
  const [whole] = terrain.reliefs;
  const visible = zones.flatMap((zone) => {
    let bounds = zone.outline.length > 0 ? boundsOf(zone.outline) : area;
    if (zone.colour) {
      const painted = whole && boundsIn(whole, listedZones).get(zone);
      if (!painted) return [];
      bounds = painted;
    }
    return overlap(bounds, area) ? { zone, bounds } : [];
  });
  const wide = visible.filter(({ bounds }) => bounds.width * view.scale >= NARROWEST_ZONE_PIXELS);

  const buttons = { x: view.pixels.width - BUTTONS.width, y: 0, ...BUTTONS };
  /** @type {Label[]} */
  const labels = [];
  for (const { zone, bounds } of wide.slice(-MOST_ZONES_TRIED).reverse()) {
    const point = pointOf(zone);
    if (!point || !view.shows(point)) continue;
    const near = visible.filter((each) => overlap(each.bounds, bounds)).map((each) => each.zone);
    /** @param {Api.Position} pixel */
    const isOwn = (pixel) => terrain.zoneAt(view.toTile(pixel), [zones[0], ...near]) === zone;
    const name = zoneName(zone);
    const width = context.measureText(name).width + 8;
    const free = candidates(view, point, bounds, width)
      .map(({ x, y }) => ({
        x: x - width / 2,
        y: y - HEIGHT_PIXELS / 2,
        width,
        height: HEIGHT_PIXELS,
      }))
      .filter((box) => !overlap(buttons, box) && !labels.some((other) => overlap(other.box, box)));
    const box =
      free.find((each) => !zone.colour && probesOf(each).every(isOwn)) ??
      free.find((each) => isOwn(probesOf(each)[0])) ??
      free.find((each) => probesOf(each).some(isOwn));
    const foothold = box && probesOf(box).find(isOwn);
    if (!box || !foothold) continue;
    const [{ x, y }] = probesOf(box);
    context.strokeText(name, x, y);
    context.fillText(name, x, y);
    if (labels.push({ zone, box, foothold }) === MOST_LABELS) break;
  }
  return labels;
}

/** @type {(labels: Label[], pixel: Api.Position) => Label | undefined} */
export const labelAt = (labels, pixel) =>
  labels.find(({ box }) => overlap(box, { ...pixel, width: 0, height: 0 }));
