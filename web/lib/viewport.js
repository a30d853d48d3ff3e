import { clamp } from "./numbers.js";

/** Zooming stops when about this many tiles fill the map's width. */
const FEWEST_TILES = 120;

/** The part of the world that a map shows, and the conversion between tiles and CSS pixels. */
export class Viewport {
  zoom = 1;
  centre = { x: 0, y: 0 };
  /** The whole map. */
  tiles = { x: 0, y: 0, width: 1, height: 1 };
  pixels = { width: 1, height: 1 };

  /** Pixels in a tile. */
  get scale() {
    const { pixels, tiles } = this;
    return this.zoom * Math.min(pixels.width / tiles.width, pixels.height / tiles.height);
  }

  get mostZoom() {
    return Math.max(1, Math.max(this.tiles.width, this.tiles.height) / FEWEST_TILES);
  }

  /** @returns {Api.Rect} */
  get area() {
    const width = Math.min(this.tiles.width, this.pixels.width / this.scale);
    const height = Math.min(this.tiles.height, this.pixels.height / this.scale);
    return { x: this.centre.x - width / 2, y: this.centre.y - height / 2, width, height };
  }

  /**
   * Comes as near to a centre and a zoom as the world's edges allow.
   * @param {Api.Position} centre
   */
  look({ x, y }, zoom = this.zoom) {
    this.zoom = clamp(zoom, 1, this.mostZoom);
    const { width, height } = this.area;
    const { tiles } = this;
    this.centre = {
      x: clamp(x, tiles.x + width / 2, tiles.x + tiles.width - width / 2),
      y: clamp(y, tiles.y + height / 2, tiles.y + tiles.height - height / 2),
    };
  }

  /** @param {Api.Position} tile */
  shows({ x, y }) {
    const { area } = this;
    return x >= area.x && x <= area.x + area.width && y >= area.y && y <= area.y + area.height;
  }

  /** @param {Api.Position} tile */
  toPixel({ x, y }) {
    const { centre, pixels, scale } = this;
    return {
      x: (x - centre.x) * scale + pixels.width / 2,
      y: (y - centre.y) * scale + pixels.height / 2,
    };
  }

  /** @type {(area: Api.Rect) => [x: number, y: number, width: number, height: number]} */
  toPixels(area) {
    const { x, y } = this.toPixel(area);
    return [x, y, area.width * this.scale, area.height * this.scale];
  }

  /**
   * The nearest whole tile that is on the map.
   * @param {Api.Position} pixel
   */
  toTile({ x, y }) {
    const { centre, pixels, scale, tiles } = this;
    /** @type {(tile: number, start: number, length: number) => number} */
    const within = (tile, start, length) =>
      clamp(Math.round(tile), Math.ceil(start), Math.ceil(start + length) - 1);
    return {
      x: within((x - pixels.width / 2) / scale + centre.x, tiles.x, tiles.width),
      y: within((y - pixels.height / 2) / scale + centre.y, tiles.y, tiles.height),
    };
  }
}
