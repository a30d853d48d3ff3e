// Fetches and keeps the heights and zones of a world that has pictures of them: once for the whole
// map, and again more finely for the part that is in view.
import { fitGrid, indexAt } from "./grid.js";
import { Refresher } from "./refresher.js";
import { zoneAt } from "./world.js";

const MOST_POINTS = 262_144;
/** A point takes six bytes to send, so a phone's fine screen does not get one for each of its dots. */
const MOST_POINTS_A_PIXEL = 2;
/** A map that is being dragged asks for nothing until it has rested this long. */
const SETTLE_MS = 200;
const TICK_MS = 100;

/** @typedef {Api.GetMapResponse} Relief */
/** @typedef {import("./world.js").World} World */

export class Terrain {
  /** @type {Relief | undefined} */
  #whole;
  /** @type {Relief | undefined} */
  #detail;
  /** @type {World | undefined} */
  #world;
  /** @type {{area: Api.Rect | undefined, points: number, since: number} | undefined} */
  #wanted;
  #refresher = new Refresher(() => this.#fetch(), Infinity);
  #ask;
  #onArrival;

  /**
   * @param {import("./api.js").WorldCall} ask
   * @param {() => void} onArrival
   */
  constructor(ask, onArrival) {
    this.#ask = ask;
    this.#onArrival = onArrival;
    setInterval(() => {
      if (this.#wanted && performance.now() > this.#wanted.since + SETTLE_MS)
        this.#refresher.tick();
    }, TICK_MS);
  }

  /** What has come, the coarsest first. */
  get reliefs() {
    return [this.#whole, this.#detail].flatMap((relief) => relief ?? []);
  }

  /** @param {World} world */
  setWorld(world) {
    this.#world = world;
    this.#whole = this.#detail = this.#wanted = undefined;
  }

  /** @param {import("./viewport.js").Viewport} view */
  follow({ area, zoom, pixels }) {
    if (!this.#world?.has_heights && !this.#world?.has_painted_zones) return;
    const density = Math.min(devicePixelRatio ** 2, MOST_POINTS_A_PIXEL);
    const points = Math.min(MOST_POINTS, pixels.width * pixels.height * density);
    const since = this.#whole ? performance.now() : -Infinity;
    if (zoom === 1) this.#detail = undefined;
    this.#wanted = { area: zoom > 1 ? area : undefined, points: Math.ceil(points), since };
    this.#refresher.soon();
  }

  /**
   * The finest relief that covers a position.
   * @param {Api.Position} position
   */
  reliefAt({ x, y }) {
    const area = this.#detail?.grid.area;
    const isIn =
      area && x >= area.x && x <= area.x + area.width && y >= area.y && y <= area.y + area.height;
    return isIn ? this.#detail : this.#whole;
  }

  /**
   * The zone that the map shows at a position. A painted border is only as exact as the relief.
   * @param {Api.Position} position
   * @param {Api.Zone[]} [shaped] The only zones to try, in a world with none painted.
   */
  zoneAt(position, shaped) {
    const world = /** @type {World} */ (this.#world);
    const relief = world.has_painted_zones && this.reliefAt(position);
    if (!relief) return zoneAt(shaped ?? world.zones, position);
    return world.listedZones[relief.zones[indexAt(relief.grid, position)]];
  }

  /**
   * The zone that is truly there, for which a painted map must ask the server.
   * @param {Api.Position} position
   */
  async findZone(position) {
    const world = /** @type {World} */ (this.#world);
    if (!world.has_painted_zones) return this.zoneAt(position);
    const area = { x: position.x - 0.5, y: position.y - 0.5, width: 1, height: 1 };
    const { zones, revision } = await this.#ask("GetMap", { grid: { area, columns: 1, rows: 1 } });
    return revision === world.revision ? world.listedZones[zones[0]] : this.zoneAt(position);
  }

  async #fetch() {
    const [world, wanted] = [this.#world, this.#wanted];
    if (!world || !wanted) return;
    const area = this.#whole ? wanted.area : world.area;
    if (!area || JSON.stringify(area) === JSON.stringify(this.#detail?.grid.area)) return;
    const relief = await this.#ask("GetMap", { grid: fitGrid(area, wanted.points) });
    // Its zones are numbered by its revision. The page is about to learn of a newer one.
    if (world !== this.#world || relief.revision !== world.revision) return;
    if (!this.#whole) this.#whole = relief;
    else if (this.#wanted?.area) this.#detail = relief;
    this.#refresher.soon();
    this.#onArrival();
  }
}
