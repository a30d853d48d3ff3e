// The units in which a page can show figures.

/**
 * @typedef {object} Unit
 * @property {string} name
 * @property {(value: number) => number} of Converts from the API's unit.
 */

/** @typedef {Record<"temperature" | "speed" | "depth" | "height", Unit>} Units */

/** @type {Units} */
export const METRIC = {
  temperature: { name: "°C", of: (celsius) => celsius },
  speed: { name: "km/h", of: (mps) => mps * 3.6 },
  depth: { name: "cm", of: (cm) => cm },
  height: { name: "m", of: (metres) => metres },
};

/** @type {Units} */
export const IMPERIAL = {
  temperature: { name: "°F", of: (celsius) => celsius * 1.8 + 32 },
  speed: { name: "mph", of: (mps) => mps * 2.237 },
  depth: { name: "in", of: (cm) => cm / 2.54 },
  height: { name: "ft", of: (metres) => metres / 0.3048 },
};

/** @type {(value: number, unit: Unit) => string} */
export const inWhole = (value, { name, of }) =>
  `${(Math.round(of(value)) || 0).toLocaleString("en").replace("-", "−")} ${name}`;
