// How each kind of weather looks. The hues are those of the graphical client's radar.
import { brightness, mix, rgb } from "./colour.js";

/** @typedef {{state: Api.WeatherState, kind_id: string, colour: string, heavy?: boolean}} Kind */

/** From dry to wet. The opacities are those on the radar, at the least and the most intensity. */
const LOOKS = [
  { id: "drought", colour: "#f0a03c", opacity: [0.25, 0.5], severity: 1 },
  { id: "clear", colour: "#ffd166", opacity: [0, 0], severity: 0 },
  { id: "fog", colour: "#bea5d7", opacity: [0.5, 0.7], severity: 1 },
  { id: "cloudy", colour: "#98a3b5", opacity: [0.25, 0.7], severity: 0 },
  { id: "rain", colour: "#4a92f0", opacity: [0.62, 0.9], severity: 2 },
  { id: "heavy_rain", colour: "#1e5ad2", opacity: [0.8, 0.88], severity: 3 },
  { id: "snow", colour: "#eef6ff", opacity: [0.65, 0.9], severity: 2 },
  { id: "blizzard", colour: "#a0f0fa", opacity: [0.85, 0.9], severity: 4 },
  { id: "storm", colour: "#6e32af", opacity: [0.7, 0.92], severity: 4 },
];

/** @type {Record<string, string>} */
const HEAVY_FORMS = { rain: "heavy_rain", snow: "blizzard" };

/**
 * A world's own colour may be too dark to see on the dark map.
 * @param {import("./colour.js").Rgb} colour
 */
const legible = (colour) => mix(colour, [255, 255, 255], Math.max(0, 0.5 - brightness(colour)));

/** @param {Kind} kind */
export function lookOf({ state, kind_id, colour, heavy }) {
  const like = state.replace("WEATHER_STATE_", "").toLowerCase();
  const id = (heavy && HEAVY_FORMS[like]) || like;
  const look = LOOKS.find((each) => each.id === id) ?? LOOKS[1];
  const isOwn = kind_id !== like;
  return {
    id: look.id,
    isOwn,
    order: LOOKS.indexOf(look),
    severity: isOwn ? Math.max(look.severity, 2) : look.severity,
    colour: colour ? legible(rgb(colour)) : rgb(look.colour),
    opacity: isOwn ? [0.65, 0.9] : look.opacity,
  };
}

/** @type {(span: Api.Span) => Kind & {label: string}} */
export const kindOfSpan = (span) => ({ ...span, heavy: span.spells.every(({ heavy }) => heavy) });
