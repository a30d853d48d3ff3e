// Turns a radar's grid into a picture with rounded contours. Plain enlargement would show stairs,
// and a blur would mix two kinds into a colour that the legend does not have.
import { bytesOf } from "./api.js";
import { contextOf } from "./display.js";
import { html } from "./dom.js";
import { splineWeights } from "./grid.js";
import { lookOf } from "./kinds.js";
import { clamp } from "./numbers.js";

const PICTURE_PIXELS = 768;
const INTENSITY_STEPS = 4;

/**
 * Red, green, blue and opacity for each kind at each step of intensity.
 * @param {Api.RadarKind[]} legend
 */
function paletteOf(legend) {
  return legend
    .map(lookOf)
    .flatMap(({ colour, opacity: [least, most] }) =>
      Array.from({ length: INTENSITY_STEPS }, (_, step) => [
        ...colour,
        255 * (least + ((most - least) * step) / (INTENSITY_STEPS - 1)),
      ]),
    );
}

/**
 * Writes the colour of the shades in proportion to a high power of their weights, so that the
 * strongest wins except along a thin, smooth edge.
 * @param {Uint8ClampedArray} pixels
 * @param {number} at
 * @param {number[][]} colours
 * @param {Float64Array} weights
 */
function blend(pixels, at, colours, weights) {
  let red = 0;
  let green = 0;
  let blue = 0;
  let opacity = 0;
  let total = 0;
  for (let i = 0; i < colours.length; i++) {
    const cube = weights[i] * weights[i] * weights[i];
    const strength = cube * cube;
    const colour = colours[i];
    const cover = strength * colour[3];
    red += cover * colour[0];
    green += cover * colour[1];
    blue += cover * colour[2];
    opacity += cover;
    total += strength;
  }
  pixels[at] = red / opacity;
  pixels[at + 1] = green / opacity;
  pixels[at + 2] = blue / opacity;
  pixels[at + 3] = opacity / total;
}

/** @type {(radar: Api.Radar, frame: Api.RadarFrame) => HTMLCanvasElement} */
export function radarPicture({ columns, rows, legend }, frame) {
  const palette = paletteOf(legend);
  const intensities = bytesOf(frame.intensities);
  const shades = Uint16Array.from(bytesOf(frame.kinds), (kind, i) => {
    return kind * INTENSITY_STEPS + Math.floor((intensities[i] * INTENSITY_STEPS) / 101);
  });
  const size = 2 * Math.max(1, Math.round(PICTURE_PIXELS / Math.max(columns, rows) / 2));
  const spline = Array.from({ length: size }, (_, i) => splineWeights((i + 0.5) / size));
  const [width, height] = [columns * size, rows * size];
  const image = new ImageData(width, height);
  const slots = new Uint8Array(16);
  const weights = new Float64Array(16);

  // Each patch lies between the middles of four boxes, and depends on the sixteen around it.
  for (let row = -1; row < rows; row++) {
    for (let column = -1; column < columns; column++) {
      /** @type {number[][]} */
      const colours = [];
      for (let i = 0; i < 16; i++) {
        const y = clamp(row - 1 + (i >> 2), 0, rows - 1);
        const colour = palette[shades[y * columns + clamp(column - 1 + (i & 3), 0, columns - 1)]];
        const slot = colours.indexOf(colour);
        slots[i] = slot < 0 ? colours.push(colour) - 1 : slot;
      }
      if (colours.every((colour) => colour[3] === 0)) continue;
      const [left, top] = [(column + 0.5) * size, (row + 0.5) * size];
      weights[0] = 1;
      for (let y = Math.max(top, 0); y < Math.min(top + size, height); y++) {
        for (let x = Math.max(left, 0); x < Math.min(left + size, width); x++) {
          if (colours.length > 1) {
            const across = spline[x - left];
            const down = spline[y - top];
            for (let i = 0; i < colours.length; i++) weights[i] = 0;
            for (let i = 0; i < 16; i++) weights[slots[i]] += across[i & 3] * down[i >> 2];
          }
          blend(image.data, 4 * (y * width + x), colours, weights);
        }
      }
    }
  }
  const canvas = html("canvas", { width, height });
  contextOf(canvas).putImageData(image, 0, 0);
  return canvas;
}
