// Pictures of the kinds of weather, on a grid of 48. base.css colours their parts.
import { css } from "./colour.js";
import { html, svg } from "./dom.js";
import { lookOf } from "./kinds.js";

/** @type {(part: string, d: string) => SVGElement} */
const path = (part, d) => svg("path", { class: part, d });

const CLOUD = "M13 31a8 8 0 0 1-1-15.9 11.5 11.5 0 0 1 22-1.6A8.8 8.8 0 0 1 35 31z";
const SUN = "M24 15a9 9 0 1 0 0 18 9 9 0 0 0 0-18";
const RAYS = "M24 5v4m0 30v4M5 24h4m30 0h4M10.5 10.5l3 3m21 21 3 3m0-27-3 3m-21 21-3 3";

/** @type {Record<string, [part: string, d: string][]>} */
// prettier-ignore
const PICTURES = {
  clear: [["sun", SUN], ["rays", RAYS]],
  night: [["moon", "M22 8a16 16 0 1 0 18 20A13.5 13.5 0 0 1 22 8"]],
  cloudy: [["cloud dark", "M25 27a9 9 0 1 1 13-12 6.2 6.2 0 0 1 1 12z"], ["cloud low", CLOUD]],
  rain: [["cloud", CLOUD], ["rain", "M17 36l-2 5m10-5-2 5m10-5-2 5"]],
  heavy_rain: [["cloud dark", CLOUD], ["rain", "M14 35l-3 9m10-9-3 9m10-9-3 9m10-9-3 9"]],
  storm: [["cloud dark", CLOUD], ["sun", "M25 23l-8 13h6l-2 10 11-15h-7l4-8z"]],
  snow: [["cloud", CLOUD], ["flakes", "M15 37h0m9 0h0m9 0h0m-13.5 6h0m9 0h0"]],
  blizzard: [["cloud dark", CLOUD], ["flakes", "M12 37h0m8 0h0m8 0h0m8 0h0m-27 6h0m8 0h0m8 0h0m8 0h0"]],
  fog: [["cloud", CLOUD], ["mist", "M9 36h26m-20 6h25"]],
  drought: [["sun", "M24 7a11 11 0 1 0 0 22 11 11 0 0 0 0-22"], ["rays", "M8 35q4-3 8 0t8 0 8 0 8 0M8 42q4-3 8 0t8 0 8 0 8 0"]],
  // A storm of a world's own need not have lightning.
  gale: [["mist", "M6 19h22a5.5 5.5 0 1 0-5-8M6 26h31a5 5 0 1 0-4.5-7M10 33h17a5 5 0 1 1-4.5 7"]],
};

/**
 * @param {import("./kinds.js").Kind} kind
 * @param {boolean} isDay
 */
export function weatherIcon(kind, isDay = true) {
  const look = lookOf(kind);
  let picture = look.id;
  if (picture === "clear" && !isDay) picture = "night";
  if (picture === "storm" && look.isOwn) picture = "gale";
  const parts = PICTURES[picture].map(([part, d]) => path(part, d));
  const icon = svg("svg", { class: "icon", viewBox: "0 0 48 48", "aria-hidden": "true" }, ...parts);
  if (kind.colour) icon.style.setProperty("--own", kind.colour);
  return icon;
}

/** @param {import("./kinds.js").Kind} kind */
export function swatch(kind) {
  const element = html("i", { class: "swatch" });
  element.style.background = css(lookOf(kind).colour);
  return element;
}
