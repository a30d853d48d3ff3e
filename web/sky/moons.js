import { html, svg } from "../lib/dom.js";
import { enumWords, percent, words } from "../lib/format.js";

/** @typedef {Api.Moon & {name: string, colour: string, outline: string}} Moon */

/**
 * The lit part of a disc of radius 1, as an SVG path. South of the equator it is mirrored.
 * @type {(moon: Api.Moon, isSouth: boolean) => string}
 */
function litOutline({ phase, lit }, isSouth) {
  const isRight = /WANING|LAST/.test(phase) === isSouth;
  const terminator = `${Math.abs(1 - 2 * lit).toFixed(3)} 1 0 0 ${Number(lit > 0.5 === isRight)}`;
  return `M0 -1A1 1 0 0 ${Number(isRight)} 0 1A${terminator} 0 -1`;
}

/** @type {(sky: Api.Sky, calendar: Api.Calendar) => Moon[]} */
export function moonsOf(sky, calendar) {
  return sky.moons.map((moon) => {
    const known = calendar.moons.find(({ id }) => id === moon.id);
    return {
      ...moon,
      name: words(known?.name || moon.id),
      colour: known?.colour || "#f3eedc",
      outline: litOutline(moon, sky.latitude_deg < 0),
    };
  });
}

/** @param {Moon} moon */
function disc({ colour, outline }) {
  return svg(
    "svg",
    { class: "moon-disc", viewBox: "-1.15 -1.15 2.3 2.3", "aria-hidden": "true" },
    svg("circle", { r: 1.15, fill: "#2b374d" }),
    svg("path", { d: outline, fill: colour }),
  );
}

/** @param {Moon} moon */
const phaseOf = ({ phase }) => enumWords(phase, "MOON_PHASE");

/** @param {Moon} moon */
export const moonInBrief = (moon) =>
  html("li", {}, disc(moon), `${moon.name}: ${phaseOf(moon).toLowerCase()}`);

/** @param {Moon} moon */
export function moonItem(moon) {
  return html(
    "li",
    {},
    disc(moon),
    html("div", {}, moon.name, html("small", {}, phaseOf(moon))),
    html("span", { class: "faint" }, `${percent(moon.lit)} lit`),
  );
}
