// Writes the zones' names on a map, each on ground that belongs to its zone.
import { themed } from "./display.js";
import { overlap } from "./map-paint.js";
import { clamp } from "./numbers.js";
import { boundsOf, pointOf, zoneAt, zoneName } from "./world.js";

/** @typedef {import("./viewport.js").Viewport} Viewport */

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

/**
 * Names the zones that are wide enough. A name lies wholly on its zone where there is room, and
 * otherwise partly. One that would cover another is left out.
 * @type {(context: CanvasRenderingContext2D, view: Viewport, zones: Api.Zone[]) => Label[]}
 */
export function paintLabels(context, view, zones) {
  context.font = `600 ${view.pixels.width < 500 ? 11 : 13}px ${themed("--font")}`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.lineJoin = "round";
  context.lineWidth = 3;
  context.strokeStyle = themed("--map-halo");
  context.fillStyle = themed("--text");
  const { area } = view;
  const visible = zones
    .map((zone) => ({ zone, bounds: zone.outline.length > 0 ? boundsOf(zone.outline) : area }))
    .filter(({ bounds }) => overlap(bounds, area));
  const wide = visible.filter(({ bounds }) => bounds.width * view.scale >= NARROWEST_ZONE_PIXELS);

  const buttons = { x: view.pixels.width - BUTTONS.width, y: 0, ...BUTTONS };
  /** @type {Label[]} */
  const labels = [];
  for (const { zone, bounds } of wide.slice(-MOST_ZONES_TRIED).reverse()) {
    const point = pointOf(zone);
    if (!point || !view.shows(point)) continue;
    const near = visible.filter((each) => overlap(each.bounds, bounds)).map((each) => each.zone);
    /** @param {Api.Position} pixel */
    const isOwn = (pixel) => zoneAt([zones[0], ...near], view.toTile(pixel)) === zone;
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
      free.find((each) => probesOf(each).every(isOwn)) ??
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
