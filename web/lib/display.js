// What the reader's screen and settings ask of anything that is drawn on a canvas.

export const darkScheme = matchMedia("(prefers-color-scheme: dark)");
export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {string} name A custom property of base.css. */
export function themed(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(name).trim();
}

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("This browser cannot draw on a canvas.");
  return context;
}

/**
 * A picture with a pixel for each box of a grid.
 * @param {{columns: number, rows: number}} grid
 * @param {(index: number) => number[]} colourOf Red, green, blue and perhaps opacity, each to 255.
 * @param {number} opacity Of a pixel that has none of its own, from 0 to 1.
 */
export function pictureFrom({ columns: width, rows: height }, colourOf, opacity = 1) {
  const image = new ImageData(width, height);
  const { data } = image;
  for (let i = 0; i < width * height; i++) {
    const colour = colourOf(i);
    for (let part = 0; part < 4; part++) data[4 * i + part] = colour[part] ?? 255 * opacity;
  }
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  contextOf(canvas).putImageData(image, 0, 0);
  return canvas;
}

/**
 * Clears a canvas and fits it to the screen's pixels. The context then measures in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function freshContext(canvas) {
  const ratio = Math.min(devicePixelRatio, 2);
  const width = Math.round(canvas.clientWidth * ratio);
  const height = Math.round(canvas.clientHeight * ratio);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = contextOf(canvas);
  context.setTransform(ratio, 0, 0, ratio, 0, 0);
  context.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  return context;
}
