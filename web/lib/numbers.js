/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/**
 * How far a value has come from one bound to the other, from 0 to 1.
 * @type {(value: number, from: number, to: number) => number}
 */
export const shareOf = (value, from, to) => clamp((value - from) / (to - from), 0, 1);

/** @type {(value: number, divisor: number) => number} */
export const modulo = (value, divisor) => ((value % divisor) + divisor) % divisor;

/** @param {number} degrees */
export const radians = (degrees) => (degrees * Math.PI) / 180;
