// The colours of land and sea. They are muted, so that the weather is the strongest thing on the map.
import { mix, rgb } from "./colour.js";
import { darkScheme } from "./display.js";
import { shareOf } from "./numbers.js";

/** @typedef {import("./colour.js").Rgb} Rgb */

const ROCK = rgb("#b8a58f");
const [SHALLOWS, DEPTHS] = [rgb("#c3e2ec"), rgb("#9cc5dd")];

/** @type {(colour: Rgb) => Rgb} */
function inScheme(colour) {
  if (!darkScheme.matches) return colour;
  const grey = Array(3).fill((colour[0] + colour[1] + colour[2]) / 3);
  return mix(mix(grey, colour, 1.7), rgb("#060c16"), 0.72);
}

/** @param {Api.Zone} zone */
export function groundColour({ fertility, heat_bias_c, water_share, colour: painted }) {
  let colour = mix(rgb("#bfdb9c"), rgb("#86c094"), shareOf(fertility, 1, 1.6));
  colour = mix(colour, rgb("#f0ddb0"), shareOf(heat_bias_c, 1.5, 5));
  colour = mix(colour, rgb("#cdbba3"), shareOf(-heat_bias_c, 1, 5));
  colour = mix(colour, rgb("#b5cdb8"), shareOf(-heat_bias_c, 8, 11));
  colour = mix(colour, rgb("#a8dbe0"), shareOf(water_share, 0.4, 0.6));
  return inScheme(painted ? mix(colour, mix(rgb(painted), [255, 255, 255], 0.3), 0.6) : colour);
}

/** Gives the colour of ground at a height. High land turns to rock, and never to white, as snow does. */
export function heightTint() {
  const [rock, shallows, depths] = [ROCK, SHALLOWS, DEPTHS].map(inScheme);
  /** @type {(lowland: Rgb, heightM: number) => Rgb} */
  return (lowland, heightM) =>
    heightM < 0
      ? mix(shallows, depths, Math.sqrt(shareOf(-heightM, 0, 600)))
      : mix(lowland, rock, 0.8 * shareOf(heightM, 200, 2200));
}
