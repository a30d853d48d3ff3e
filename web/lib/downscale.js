// Spreads a coarse grid of samples over a picture's pixels. Temperature and snow change mostly with
// height, which is known at every pixel, so the heights guide the estimate between the samples.
import { splineWeights } from "./grid.js";
import { clamp } from "./numbers.js";

/**
 * @typedef {object} Samples
 * @property {import("./grid.js").Grid} grid
 * @property {number[]} values
 * @property {number[]} altitudesM
 */

/**
 * @typedef {object} Pixels They cover the same area as the samples.
 * @property {number} columns
 * @property {number} rows
 * @property {Float32Array} heightsM Negative under the sea.
 */

/** A sample this much higher or lower than a pixel has a quarter of the weight. */
const LIKE_HEIGHT_M = 60;

/**
 * For each pixel along one side: the four boxes around it, and how far it is from the second's
 * middle to the third's.
 * @type {(pixels: number, boxes: number) => {near: number[], share: number}[]}
 */
function neighbours(pixels, boxes) {
  return Array.from({ length: pixels }, (_, pixel) => {
    const at = ((pixel + 0.5) * boxes) / pixels - 0.5;
    const near = [-1, 0, 1, 2].map((step) => clamp(Math.floor(at) + step, 0, boxes - 1));
    return { near, share: at - Math.floor(at) };
  });
}

/**
 * How much the value changes with a metre of height, by least squares over neighbouring samples.
 * @param {Samples} samples
 */
function lapseOf({ grid, values, altitudesM }) {
  let [products, squares] = [0, 0];
  for (let i = 1; i < values.length; i++) {
    if (i % grid.columns === 0) continue;
    const rise = altitudesM[i] - altitudesM[i - 1];
    products += rise * (values[i] - values[i - 1]);
    squares += rise * rise;
  }
  return squares > 0 ? products / squares : 0;
}

/**
 * Interpolates the values as they would be at sea level, and takes each to its pixel's height.
 * @type {(samples: Samples, pixels: Pixels) => Float32Array}
 */
export function downscaleByLapse(samples, { columns, rows, heightsM }) {
  const { grid, values, altitudesM } = samples;
  const lapse = lapseOf(samples);
  const level = values.map((value, i) => value - lapse * altitudesM[i]);
  const across = neighbours(columns, grid.columns);
  const found = new Float32Array(columns * rows);
  let i = 0;
  for (const down of neighbours(rows, grid.rows)) {
    const [above, below] = [down.near[1] * grid.columns, down.near[2] * grid.columns];
    for (const { near, share } of across) {
      const upper = level[above + near[1]] * (1 - share) + level[above + near[2]] * share;
      const lower = level[below + near[1]] * (1 - share) + level[below + near[2]] * share;
      found[i] = upper + (lower - upper) * down.share + lapse * Math.max(0, heightsM[i]);
      i++;
    }
  }
  return found;
}

/**
 * Joint bilateral upsampling: each pixel takes after the samples around it that are nearest to its
 * own height. `cover` is the share of them that reach `least`, and `mean` the mean of those.
 * @type {(samples: Samples, pixels: Pixels, least: number) => {cover: Float32Array, mean: Float32Array}}
 */
export function downscaleCover({ grid, values, altitudesM }, { columns, rows, heightsM }, least) {
  /** @type {(pixels: number, boxes: number) => {near: number[], weights: number[]}[]} */
  const weighed = (pixels, boxes) =>
    neighbours(pixels, boxes).map(({ near, share }) => ({ near, weights: splineWeights(share) }));
  const across = weighed(columns, grid.columns);
  const [cover, mean] = [new Float32Array(columns * rows), new Float32Array(columns * rows)];
  let i = 0;
  for (const down of weighed(rows, grid.rows)) {
    for (const { near, weights } of across) {
      const height = Math.max(0, heightsM[i]);
      let total = 0;
      let covered = 0;
      let sum = 0;
      for (let k = 0; k < 16; k++) {
        const sample = down.near[k >> 2] * grid.columns + near[k & 3];
        const apart = (altitudesM[sample] - height) / LIKE_HEIGHT_M;
        const unlike = 1 + apart * apart;
        const weight = (down.weights[k >> 2] * weights[k & 3]) / (unlike * unlike);
        total += weight;
        if (values[sample] < least) continue;
        covered += weight;
        sum += weight * values[sample];
      }
      cover[i] = covered / total;
      mean[i++] = covered > 0 ? sum / covered : 0;
    }
  }
  return { cover, mean };
}
