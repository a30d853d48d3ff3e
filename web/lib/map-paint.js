// Paints the parts of a map that lie under and over the radar.
import { css } from "./colour.js";
import { themed } from "./display.js";
import { groundColour } from "./ground-colour.js";
import { radians } from "./numbers.js";
import { boundsOf } from "./world.js";

/** @typedef {CanvasRenderingContext2D} Context */
/** @typedef {import("./viewport.js").Viewport} Viewport */

/** @type {(context: Context, view: Viewport, zone: Api.Zone) => void} */
function trace(context, view, zone) {
  context.beginPath();
  for (const corner of zone.outline) {
    const { x, y } = view.toPixel(corner);
    context.lineTo(x, y);
  }
  context.closePath();
}

/** @type {(a: Api.Rect, b: Api.Rect) => boolean} */
export const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** @type {(under: Context, over: Context, view: Viewport, zones: Api.Zone[]) => void} */
export function paintZones(under, over, view, zones) {
  for (const context of [under, over]) {
    context.save();
    context.beginPath();
    context.rect(...view.toPixels(view.tiles));
    context.clip();
  }
  over.fillStyle = "#000";
  over.strokeStyle = themed("--map-border");
  over.lineJoin = "round";
  over.lineWidth = zones.length > 500 && view.zoom < 4 ? 0.4 : 1;
  const { area } = view;
  for (const zone of zones) {
    if (zone.outline.length > 0 && !overlap(boundsOf(zone.outline), area)) continue;
    under.fillStyle = css(groundColour(zone));
    if (zone.outline.length === 0) {
      under.fillRect(...view.toPixels(view.tiles));
      continue;
    }
    trace(under, view, zone);
    under.fill("evenodd");
    // A zone hides the borders of those beneath it.
    trace(over, view, zone);
    over.globalCompositeOperation = "destination-out";
    over.fill("evenodd");
    over.globalCompositeOperation = "source-over";
    over.stroke();
  }
  under.restore();
  over.restore();
}

/**
 * @typedef {object} Track The way that a travelling override will take.
 * @property {Api.Position} start
 * @property {number} radius
 * @property {number} towardDeg
 * @property {number} length In tiles.
 */

/** @type {(context: Context, view: Viewport, track: Track) => void} */
export function paintTrack(context, view, { start, radius, towardDeg, length }) {
  const { x, y } = view.toPixel(start);
  const [reach, end] = [radius * view.scale, length * view.scale];
  context.save();
  context.translate(x, y);
  context.rotate(radians(towardDeg - 90));
  context.strokeStyle = themed("--text");
  context.lineWidth = 2;
  context.beginPath();
  context.arc(0, 0, reach, 0, 2 * Math.PI);
  if (end > 12) {
    context.moveTo(0, 0);
    context.lineTo(end, 0);
    context.moveTo(end - 9, -6);
    context.lineTo(end, 0);
    context.lineTo(end - 9, 6);
  }
  context.stroke();
  context.setLineDash([4, 5]);
  context.lineWidth = 1;
  context.beginPath();
  context.moveTo(0, -reach);
  context.arc(end, 0, reach, -Math.PI / 2, Math.PI / 2);
  context.lineTo(0, reach);
  context.stroke();
  context.restore();
}
