// Figures in the reader's choice of units.
import { IMPERIAL, inWhole, METRIC } from "../lib/units.js";
import { remember, setting } from "../lib/settings.js";

export const isImperial = () => setting("units") === "imperial";
export const units = () => (isImperial() ? IMPERIAL : METRIC);
export const switchUnits = () => remember("units", isImperial() ? "metric" : "imperial");

/** @param {number} celsius */
export const inDegrees = (celsius) => units().temperature.of(celsius);

/** @param {number} celsius */
export const temperature = (celsius) => `${Math.round(inDegrees(celsius))}°`.replace("-", "−");

/** @param {number} mps */
export const speed = (mps) => inWhole(mps, units().speed);

/** @param {number} metres */
export const altitude = (metres) => inWhole(metres, units().height);

/** @param {number} hpa */
export const pressure = (hpa) =>
  isImperial() ? `${(hpa / 33.864).toFixed(2)} inHg` : `${Math.round(hpa)} hPa`;

/** @param {number} mm */
export const rainfall = (mm) =>
  isImperial() ? `${Number((mm / 25.4).toFixed(2))} in` : `${Number(mm.toFixed(1))} mm`;

/** @param {number} cm */
export const depth = (cm) =>
  isImperial() ? `${IMPERIAL.depth.of(cm).toFixed(1)} in` : `${Number(cm.toFixed(1))} cm`;

/** @param {number} metres */
export function distance(metres) {
  if (isImperial()) {
    const miles = metres / 1609.3;
    return miles < 0.5 ? `${Math.round(miles * 1760)} yd` : `${Number(miles.toFixed(1))} mi`;
  }
  return metres < 1000 ? `${Math.round(metres)} m` : `${Number((metres / 1000).toFixed(1))} km`;
}
