// A map of the land and its zones, on which a place can be picked, by pointer or keyboard.
import { darkScheme, freshContext } from "./display.js";
import { button, html } from "./dom.js";
import { coordinates } from "./format.js";
import { labelAt, paintLabels } from "./map-labels.js";
import { paintTrack, paintZones } from "./map-paint.js";
import { clamp } from "./numbers.js";
import { paintRelief } from "./relief-paint.js";
import { Terrain } from "./terrain.js";
import { Viewport } from "./viewport.js";
import { zoneName } from "./world.js";

/** A pointer that moves further than this is dragging the map, not picking a place. */
const DRAG_PIXELS = 5;

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class WorldMap {
  view = new Viewport();
  /** Lies between the ground and the borders, for a radar to draw on. */
  weather = html("canvas", { class: "weather" });
  /** Lies over the borders, for a radar to draw cyclones on. */
  storms = html("canvas");
  onViewChange = () => {};
  /** Called when the map has new heights. */
  onRelief = () => {};
  terrain;

  #ground = html("canvas", { class: "ground" });
  #borders = html("canvas", { class: "borders" });
  #tracks = html("canvas");
  #pin = html("i", { class: "pin", hidden: true });
  #spoken = html("span", { class: "unseen", "aria-live": "polite" });
  #surface = html(
    "div",
    {
      class: "surface",
      tabindex: 0,
      role: "application",
      "aria-label": "Map. The arrow keys move the place, and plus and minus zoom.",
    },
    ...[this.#ground, this.weather, this.#borders, this.storms, this.#tracks],
    ...[this.#pin, this.#spoken],
  );
  element = html(
    "div",
    { class: "map" },
    this.#surface,
    html(
      "div",
      { class: "zoom" },
      button("+", () => this.#zoomBy(2), { "aria-label": "Zoom in" }),
      button("−", () => this.#zoomBy(0.5), { "aria-label": "Zoom out" }),
    ),
  );

  /** @type {import("./world.js").World | undefined} */
  #world;
  /** @type {Api.Position | undefined} */
  #picked;
  /** @type {import("./map-paint.js").Track | undefined} */
  #track;
  /** @type {import("./map-labels.js").Label[]} */
  #labels = [];
  #onPick;

  /**
   * @param {import("./api.js").WorldCall} ask
   * @param {(position: Api.Position) => void} onPick
   */
  constructor(ask, onPick) {
    this.#onPick = onPick;
    this.terrain = new Terrain(ask, () => {
      this.#paint();
      this.onRelief();
    });
    new ResizeObserver(() => this.#look(this.view.centre)).observe(this.#surface);
    darkScheme.addEventListener("change", () => this.#look(this.view.centre));
    this.#surface.addEventListener("keydown", (event) => this.#onKey(event));
    this.#followPointer();
  }

  /** @param {import("./world.js").World} world */
  setWorld(world) {
    this.#world = world;
    this.terrain.setWorld(world);
    this.view.tiles = world.area;
    this.element.style.aspectRatio = String(clamp(world.area.width / world.area.height, 1, 2));
    this.#look(this.view.centre);
  }

  /** @param {Api.Position | undefined} position */
  setPin(position) {
    this.#picked = position;
    if (position && this.view.zoom > 1 && !this.view.shows(position)) this.#look(position);
    this.#placeMarks();
  }

  /** @param {import("./map-paint.js").Track | undefined} track */
  setTrack(track) {
    this.#track = track;
    this.#placeMarks();
  }

  /** @param {Api.Position} centre */
  #look(centre, zoom = this.view.zoom) {
    const { clientWidth: width, clientHeight: height } = this.#surface;
    if (!this.#world || width === 0) return;
    this.view.pixels = { width, height };
    this.view.look(centre, zoom);
    this.element.classList.toggle("zoomed", this.view.zoom > 1);
    this.terrain.follow(this.view);
    this.#paint();
    this.#placeMarks();
    this.onViewChange();
  }

  #paint() {
    const { view, terrain } = this;
    const world = this.#world;
    if (!world) return;
    const [under, over] = [freshContext(this.#ground), freshContext(this.#borders)];
    if (!world.has_heights && !world.has_painted_zones) paintZones(under, over, view, world.zones);
    for (const relief of terrain.reliefs) paintRelief(under, over, view, relief, world.listedZones);
    this.#labels = paintLabels(over, view, world, terrain);
  }

  #placeMarks() {
    const context = freshContext(this.#tracks);
    if (this.#track) paintTrack(context, this.view, this.#track);
    this.#pin.hidden = !this.#picked;
    if (!this.#picked) return;
    const { x, y } = this.view.toPixel(this.#picked);
    this.#pin.style.translate = `${x}px ${y}px`;
  }

  #focalPoint() {
    return this.#picked && this.view.shows(this.#picked) ? this.#picked : this.view.centre;
  }

  /** @param {number} factor */
  #zoomBy(factor) {
    this.#look(this.#focalPoint(), this.view.zoom * factor);
  }

  /**
   * A name may be wider than its zone, and a click on any part of it means that zone.
   * @param {Api.Position} pixel
   */
  #meantBy(pixel) {
    const label = labelAt(this.#labels, pixel);
    const under = this.#world && this.terrain.zoneAt(this.view.toTile(pixel));
    return label && label.zone !== under ? label.foothold : pixel;
  }

  /** @param {Api.Position} pixel */
  #pick(pixel) {
    if (!this.#world) return;
    const tile = this.view.toTile(pixel);
    this.setPin(tile);
    this.#spoken.textContent = `${zoneName(this.terrain.zoneAt(tile))}, ${coordinates(tile)}`;
    this.#onPick(tile);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    if (arrow) {
      const step = Math.max(this.view.scale, this.view.pixels.width / (event.shiftKey ? 200 : 32));
      const { x, y } = this.view.toPixel(this.#focalPoint());
      this.#pick({ x: x + arrow[0] * step, y: y + arrow[1] * step });
    } else if (event.key === "+" || event.key === "=") this.#zoomBy(2);
    else if (event.key === "-") this.#zoomBy(0.5);
    else return;
    event.preventDefault();
  }

  #followPointer() {
    const surface = this.#surface;
    /** @type {{x: number, y: number, centre: Api.Position, isDrag: boolean} | undefined} */
    let press;
    surface.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      press = { x: event.clientX, y: event.clientY, centre: this.view.centre, isDrag: false };
      surface.setPointerCapture(event.pointerId);
    });
    surface.addEventListener("pointermove", (event) => {
      if (!press) return;
      const [dx, dy] = [event.clientX - press.x, event.clientY - press.y];
      press.isDrag ||= this.view.zoom > 1 && Math.hypot(dx, dy) > DRAG_PIXELS;
      const { scale } = this.view;
      if (press.isDrag)
        this.#look({ x: press.centre.x - dx / scale, y: press.centre.y - dy / scale });
    });
    surface.addEventListener("pointerup", (event) => {
      const { left, top } = surface.getBoundingClientRect();
      const pixel = { x: event.clientX - left, y: event.clientY - top };
      if (press && !press.isDrag) this.#pick(this.#meantBy(pixel));
      press = undefined;
    });
    surface.addEventListener("pointercancel", () => (press = undefined));
  }
}
