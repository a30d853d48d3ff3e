// The radar's layers of temperature, lying snow and wind, which are made from samples of the sky.
import { hasReason } from "./api.js";
import { ColourScale } from "./colour-scale.js";
import { contextOf, pictureFrom } from "./display.js";
import { html } from "./dom.js";
import { downscaleByLapse, downscaleCover } from "./downscale.js";
import { HOUR_MS } from "./format.js";
import { fitGrid, indexAt, middleOf } from "./grid.js";
import { radians, shareOf } from "./numbers.js";

/** @typedef {import("./grid.js").Grid} Grid */
/** @typedef {import("./map.js").WorldMap} WorldMap */
/** @typedef {import("./downscale.js").Samples & {columns: Api.SampleColumn[]}} Samples */
/** @typedef {Grid & import("./downscale.js").Pixels} Pixels */

const FLAT_PIXELS = 100_000;
const LEAST_SNOW_CM = 1;
const ARROW_SPACING_PIXELS = 38;
const CALM_MPS = 0.5;

const TEMPERATURE = new ColourScale([
  [-30, "#f1dcf5"],
  [-20, "#a678cf"],
  [-10, "#5277d6"],
  [-5, "#5fb0ea"],
  [0, "#c4f0f2"],
  [5, "#62c296"],
  [10, "#b3d96a"],
  [15, "#f7e463"],
  [20, "#f7ac48"],
  [30, "#dd4b39"],
  [40, "#86193f"],
]);
const SNOW = new ColourScale([
  [LEAST_SNOW_CM, "#ffffff"],
  [10, "#f3f9ff"],
  [25, "#e4f1fe"],
  [50, "#d2e7fc"],
  [100, "#bcdaf9"],
  [200, "#a3c8f5"],
]);
const WIND = new ColourScale([
  [0, "#e6f2ee"],
  [2.5, "#b4e2d0"],
  [5, "#6fc7bd"],
  [10, "#f2dc6b"],
  [15, "#f09550"],
  [20, "#d1486b"],
  [25, "#8040a8"],
]);

/** @type {(samples: Samples, pixels: Pixels) => HTMLCanvasElement} */
function paintTemperature(samples, pixels) {
  const celsius = downscaleByLapse(samples, pixels);
  return pictureFrom(pixels, (i) => TEMPERATURE.colourAt(celsius[i]), 0.9);
}

/** @type {(samples: Samples, pixels: Pixels) => HTMLCanvasElement} */
function paintSnow(samples, pixels) {
  const { cover, mean } = downscaleCover(samples, pixels, LEAST_SNOW_CM);
  return pictureFrom(pixels, (i) => {
    const colour = SNOW.colourAt(mean[i]);
    colour[3] = pixels.heightsM[i] < 0 ? 0 : 250 * shareOf(cover[i], 0.35, 0.6);
    return colour;
  });
}

/** @type {(samples: Samples, pixels: Pixels, map: WorldMap) => HTMLCanvasElement} */
function paintWind(samples, pixels, { view }) {
  const { grid, values: speeds } = samples;
  const smooth = downscaleByLapse({ ...samples, altitudesM: speeds.map(() => 0) }, pixels);
  // Arrows need the screen's own pixels. An old frame may be of far more than is in view.
  const scale = Math.min(view.scale, view.pixels.width / grid.area.width);
  const [width, height] = [grid.area.width * scale, grid.area.height * scale];
  const canvas = html("canvas", { width: Math.ceil(2 * width), height: Math.ceil(2 * height) });
  const context = contextOf(canvas);
  context.scale(2, 2);
  const colours = pictureFrom(pixels, (i) => WIND.colourAt(smooth[i]), 0.8);
  context.drawImage(colours, 0, 0, width, height);
  Object.assign(context, { strokeStyle: "#16202e", lineWidth: 1.4, lineCap: "round" });
  const arrows = fitGrid(grid.area, speeds.length, ARROW_SPACING_PIXELS / scale);
  for (let row = 0; row < arrows.rows; row++) {
    for (let column = 0; column < arrows.columns; column++) {
      const tile = middleOf(arrows, column, row);
      const sample = indexAt(grid, tile);
      if (speeds[sample] < CALM_MPS) continue;
      const reach = 5 + 10 * shareOf(speeds[sample], 0, 15);
      context.save();
      context.translate((tile.x - grid.area.x) * scale, (tile.y - grid.area.y) * scale);
      context.rotate(radians(samples.columns[2].values[sample] + 90));
      context.stroke(new Path2D(`M${-reach} 0H${reach}m-4 -3l4 3l-4 3`));
      context.restore();
    }
  }
  return canvas;
}

/**
 * The first time that a cell's snow is asked for, the server works through its whole winter, so
 * snow has few boxes.
 */
const LAYERS = /** @type {const} */ ([
  {
    id: "temperature",
    fields: ["temperature_c"],
    mostBoxes: 12_288,
    scale: TEMPERATURE,
    unit: "temperature",
    paint: paintTemperature,
  },
  {
    id: "snow",
    fields: ["snow_depth_cm"],
    mostBoxes: 4096,
    scale: SNOW,
    unit: "depth",
    paint: paintSnow,
  },
  {
    id: "wind",
    fields: ["wind_mps", "wind_from_deg"],
    mostBoxes: 6144,
    scale: WIND,
    unit: "speed",
    paint: paintWind,
  },
]);

/**
 * A picture's pixels over an area, as many as the relief has, each with the ground's height.
 * @type {(area: Api.Rect, map: WorldMap) => Pixels}
 */
function pixelsOver(area, { terrain }) {
  const count = terrain.reliefs.at(-1)?.heights_m.length;
  const grid = fitGrid(area, count || FLAT_PIXELS);
  const heightsM = new Float32Array(grid.columns * grid.rows);
  for (let i = 0; count && i < heightsM.length; i++) {
    const tile = middleOf(grid, i % grid.columns, Math.floor(i / grid.columns));
    const relief = terrain.reliefAt(tile);
    if (relief) heightsM[i] = relief.heights_m[indexAt(relief.grid, tile)];
  }
  return { ...grid, heightsM };
}

/**
 * @param {(request: Api.Some<Api.SampleSkyRequest>) => Promise<Api.SampleSkyResponse | Api.InspectSamplesResponse>} ask
 * @param {WorldMap} map
 * @returns {import("./radar-feed.js").Layer[]}
 */
export function sampleLayers(ask, map) {
  return LAYERS.map(({ id, fields, mostBoxes, scale, unit, paint }) => ({
    id,
    batchHours: 1,
    gridFor: (area, cellTiles) => fitGrid(area, mostBoxes, cellTiles),
    async load(grid, hour) {
      /** @param {number} earlierMs */
      const sample = (earlierMs) => {
        const at = hour === undefined ? undefined : { game_ms: String(hour * HOUR_MS - earlierMs) };
        return ask({ grid, at, fields: ["altitude_m", ...fields] });
      };
      const { time, columns } = await sample(0).catch((error) => {
        // The server gives the wind only up to 20 minutes short of the horizon.
        if (id === "wind" && hasReason(error, "beyond_horizon")) return sample(HOUR_MS / 3);
        throw error;
      });
      const samples = { grid, columns, altitudesM: columns[0].values, values: columns[1].values };
      const frame = {
        area: grid.area,
        gameMs: time.game_ms,
        content: () => samples.values,
        paint: () => paint(samples, pixelsOver(grid.area, map), map),
      };
      return [frame];
    },
    reset() {},
    legendKey: () => [],
    legend: (units) => [html("li", { class: "wide" }, ...scale.legend(units[unit]))],
  }));
}
