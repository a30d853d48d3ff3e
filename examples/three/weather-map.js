// Samples a grid of the weather over the whole map in each frame, and keeps it in two textures.
import { DataTexture, LinearFilter, LinearMipmapLinearFilter, MathUtils } from "three";

const COLUMNS = 96;
const ROWS = 72;
const POINTS = COLUMNS * ROWS;
const HEAVIEST_MM_PER_HOUR = 6;
const COVERING_SNOW_CM = 6;
const SNOW_SHARE_OF_FRAME = 0.4;
// Weather changes in steps, each quarter of an hour. The picture follows it over about this long.
const FADE_SECONDS = 0.35;

/** Four figures from 0 to 1 at each point, which fade to their latest values. */
class Layer {
  wanted = new Float32Array(4 * POINTS);
  #shown = new Float32Array(4 * POINTS);
  #bytes = new Uint8Array(4 * POINTS);
  texture = new DataTexture(this.#bytes, COLUMNS, ROWS);

  constructor() {
    this.texture.magFilter = LinearFilter;
    this.texture.minFilter = LinearMipmapLinearFilter;
    this.texture.generateMipmaps = true;
  }

  /** @param {number} share of the way to the wanted values */
  fade(share) {
    for (let i = 0; i < this.wanted.length; i++) {
      this.#shown[i] += (Math.min(this.wanted[i], 1) - this.#shown[i]) * share;
      this.#bytes[i] = Math.round(255 * this.#shown[i]);
    }
    this.texture.needsUpdate = true;
  }
}

export class WeatherMap {
  /** Cloud, rain, falling snow and gloom. */
  air = new Layer();
  /** Lying snow and fog. */
  ground = new Layer();

  // The package fills these arrays, so a frame allocates none.
  #columns = {
    kind: new Float32Array(POINTS),
    cloud_cover: new Float32Array(POINTS),
    precip_mm_per_hour: new Float32Array(POINTS),
    weather_light: new Float32Array(POINTS),
  };
  #snow = { snow_depth_cm: new Float32Array(COLUMNS / 2) };
  #snowRow = 0;
  #grid;
  #isFirst = true;

  /** @param {import("almanac-sky").Area} area */
  constructor(area) {
    this.#grid = { area, columns: COLUMNS, rows: ROWS };
  }

  /**
   * @param {import("almanac-sky").World} world
   * @param {number} gameMs
   * @param {number} seconds since the last frame
   */
  update(world, gameMs, seconds) {
    const { kind, cloud_cover, precip_mm_per_hour, weather_light } = world.sampleGrid(
      this.#grid,
      this.#columns,
      gameMs,
    );
    const kinds = world.kinds(gameMs);
    const air = this.air.wanted;
    const ground = this.ground.wanted;
    for (let i = 0; i < POINTS; i++) {
      const { state } = kinds[kind[i]];
      const falling = Math.sqrt(precip_mm_per_hour[i] / HEAVIEST_MM_PER_HOUR);
      air[4 * i] = state === "fog" ? 0.2 : cloud_cover[i];
      air[4 * i + 1] = state === "snow" ? 0 : falling;
      air[4 * i + 2] = state === "snow" ? falling : 0;
      air[4 * i + 3] = state === "fog" ? 0 : MathUtils.smoothstep(1 - weather_light[i], 0.05, 0.5);
      ground[4 * i + 1] = state === "fog" ? 1 : 0;
    }
    this.#sampleSnow(world, gameMs, this.#isFirst ? Infinity : SNOW_SHARE_OF_FRAME * seconds);
    const share = this.#isFirst ? 1 : 1 - Math.exp(-seconds / FADE_SECONDS);
    this.#isFirst = false;
    this.air.fade(share);
    this.ground.fade(share);
  }

  /**
   * Lying snow is worked out from weeks of weather, which is slow after the date jumps. So it is read
   * at half the resolution, and only for as many rows as there is time for.
   * @param {import("almanac-sky").World} world
   * @param {number} gameMs
   * @param {number} seconds
   */
  #sampleSnow(world, gameMs, seconds) {
    const deadline = performance.now() + 1000 * seconds;
    const { x, y, width, height } = this.#grid.area;
    const strip = {
      area: { x, y, width, height: (2 * height) / ROWS },
      columns: COLUMNS / 2,
      rows: 1,
    };
    for (let rows = 0; rows < ROWS && performance.now() <= deadline; rows += 2) {
      strip.area.y = y + (height * this.#snowRow) / ROWS;
      const { snow_depth_cm } = world.sampleGrid(strip, this.#snow, gameMs);
      for (let i = 0; i < 2 * COLUMNS; i++) {
        const depth = snow_depth_cm[i % COLUMNS >> 1];
        this.ground.wanted[4 * (this.#snowRow * COLUMNS + i)] = depth / COVERING_SNOW_CM;
      }
      this.#snowRow = (this.#snowRow + 2) % ROWS;
    }
  }
}
