/** @typedef {number[]} Rgb Red, green and blue, each from 0 to 255. */

/** @type {(hex: string) => Rgb} */
export const rgb = (hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));

/** @type {(from: Rgb, to: Rgb, share: number) => Rgb} */
export const mix = (from, to, share) => from.map((part, i) => part + (to[i] - part) * share);

/** @type {(colour: Rgb, opacity?: number) => string} */
export const css = (colour, opacity = 1) => `rgb(${colour.map(Math.round).join(" ")} / ${opacity})`;

/** @type {(colour: Rgb) => number} From 0 to 1. */
export const brightness = ([red, green, blue]) => (0.3 * red + 0.59 * green + 0.11 * blue) / 255;
