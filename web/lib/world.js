// What changes only with the rules: the world's facts and its zones.
import { allPages } from "./api.js";
import { words } from "./format.js";

/**
 * `zones` is in the order of painting, so a later zone hides an earlier one.
 * `listedZones` is in the order of ListZones, by which GetMap numbers them.
 * @typedef {Api.GetWorldResponse & {zones: Api.Zone[], listedZones: Api.Zone[]}} World
 */

/** @typedef {{zone_id: string} | {position: Api.Position}} Place */

/** The least and the most that a position may have. */
export const ALTITUDES_M = [-1000, 20_000];

/**
 * @param {import("./api.js").WorldCall} ask
 * @param {World} [known] Returned as it is if the rules have not changed.
 * @returns {Promise<World>}
 */
export async function loadWorld(ask, known) {
  const world = await ask("GetWorld", {});
  if (known?.world_id === world.world_id && known.revision === world.revision) return known;
  const pages = await allPages((page_token) => ask("ListZones", { page_token }));
  if (pages.some((page) => page.revision !== world.revision)) return loadWorld(ask, known);
  const listedZones = pages.flatMap((page) => page.zones);
  const isOwn = (/** @type {Api.Zone} */ zone) => Number(zone.id !== "default");
  const zones = [...listedZones].sort((a, b) => isOwn(a) - isOwn(b) || a.priority - b.priority);
  return { ...world, zones, listedZones };
}

/** @type {(area: Api.Rect) => Api.Position} */
export const middleTile = ({ x, y, width, height }) => ({
  x: Math.floor(x + width / 2),
  y: Math.floor(y + height / 2),
});

/**
 * The ground between the zones has no name of its own, so it goes by its biome.
 * @param {{id: string, name: string, biome_id: string}} zone
 */
export function zoneName({ id, name, biome_id }) {
  if (name) return name[0].toUpperCase() + name.slice(1);
  return words(id === "default" ? biome_id : id);
}

/** @type {(outline: Api.Position[], point: Api.Position) => boolean} */
function contains(outline, { x, y }) {
  let inside = false;
  outline.forEach((a, i) => {
    const b = outline[(i + 1) % outline.length];
    if (a.y > y !== b.y > y && x < a.x + ((b.x - a.x) * (y - a.y)) / (b.y - a.y)) inside = !inside;
  });
  return inside;
}

/** @type {(zones: Api.Zone[], point: Api.Position) => Api.Zone} */
export function zoneAt(zones, point) {
  return zones.findLast((zone) => contains(zone.outline, point)) ?? zones[0];
}

/** @type {(outline: Api.Position[]) => Api.Rect} */
export function boundsOf(outline) {
  const xs = outline.map(({ x }) => x);
  const ys = outline.map(({ y }) => y);
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

/**
 * The point that stands for a zone on the map, if it has one.
 * @type {(zone: Api.Zone) => Api.Position | undefined}
 */
export function pointOf(zone) {
  if (zone.point || zone.outline.length === 0) return zone.point;
  const { x, y, width, height } = boundsOf(zone.outline);
  return { x: x + width / 2, y: y + height / 2 };
}
