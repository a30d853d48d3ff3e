// Figures in the reader's choice of units.
import { remember, setting } from "./settings.js";

export const isImperial = () => setting("units") === "imperial";
export const switchUnits = () => remember("units", isImperial() ? "metric" : "imperial");

/** @param {number} celsius */
export const inDegrees = (celsius) => (isImperial() ? celsius * 1.8 + 32 : celsius);

/** @param {number} celsius */
export const temperature = (celsius) => `${Math.round(inDegrees(celsius))}°`.replace("-", "−");

/** @param {number} mps */
export const speed = (mps) =>
  isImperial() ? `${Math.round(mps * 2.237)} mph` : `${Math.round(mps * 3.6)} km/h`;

/** @param {number} mm */
export const rainfall = (mm) =>
  isImperial() ? `${Number((mm / 25.4).toFixed(2))} in` : `${Number(mm.toFixed(1))} mm`;

/** @param {number} cm */
export const depth = (cm) =>
  isImperial() ? `${(cm / 2.54).toFixed(1)} in` : `${Number(cm.toFixed(1))} cm`;

/** @param {number} metres */
export function distance(metres) {
  if (isImperial()) {
    const miles = metres / 1609.3;
    return miles < 0.5 ? `${Math.round(miles * 1760)} yd` : `${Number(miles.toFixed(1))} mi`;
  }
  return metres < 1000 ? `${Math.round(metres)} m` : `${Number((metres / 1000).toFixed(1))} km`;
}
