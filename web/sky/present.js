// The present sky at the chosen place: the heading, the conditions, the sun and the moons.
import { dateOf } from "../lib/calendar.js";
import { byId, facts, setText, update } from "../lib/dom.js";
import {
  compassPoint,
  coordinates,
  enumWords,
  hourOf,
  percent,
  roughly,
  words,
} from "../lib/format.js";
import { weatherIcon } from "../lib/icons.js";
import { lookOf } from "../lib/kinds.js";
import { zoneName } from "../lib/world.js";
import { paintBackdrop } from "./backdrop.js";
import { moonInBrief, moonItem, moonsOf } from "./moons.js";
import { Particles } from "./particles.js";
import { sunReport } from "./sun.js";
import { depth, distance, isImperial, rainfall, speed, temperature } from "./units.js";

/** @typedef {import("../lib/world.js").World} World */

const backdrop = /** @type {HTMLCanvasElement} */ (byId("backdrop"));
const particles = new Particles(/** @type {HTMLCanvasElement} */ (byId("particles")));

/** @type {(world: World, sky: Api.Sky, nowMs: number) => string} */
function outlook(world, sky, nowMs) {
  const { next } = sky;
  if (!next) return Number(world.forecast_horizon_ms) > 0 ? "No change in sight" : "";
  const startMs = Number(next.start_ms);
  const isArrival = next.from_deg !== undefined && lookOf(next).severity > lookOf(sky).severity;
  const from = isArrival ? ` from the ${compassPoint(next.from_deg ?? 0)}` : "";
  const wait = roughly(Math.max(60_000, startMs - nowMs));
  return `${next.label}${from} in ${wait}, at ${hourOf(startMs)}`;
}

/**
 * What moves on between frames.
 * @type {(world: World, sky: Api.Sky, nowMs: number) => void}
 */
export function showTime(world, sky, nowMs) {
  setText(byId("hour"), hourOf(nowMs));
  setText(byId("date"), dateOf(world.calendar, nowMs).text);
  setText(byId("outlook"), outlook(world, sky, nowMs));
}

/** @param {Api.Sky} sky */
function conditions(sky) {
  return facts([
    ["Feels like", temperature(sky.feels_like_c)],
    ["Wind", speed(sky.wind.speed_mps), `from the ${compassPoint(sky.wind.direction_deg)}`],
    [
      "Precipitation",
      sky.precip_mm_per_hour > 0 ? `${rainfall(sky.precip_mm_per_hour)}/h` : "None",
    ],
    ["Cloud cover", percent(sky.cloud_cover)],
    ["Visibility", distance(sky.visibility_m)],
    sky.snow_depth_cm > 0
      ? ["Snow depth", depth(sky.snow_depth_cm)]
      : ["Ground", sky.wetness < 0.05 ? "Dry" : `${percent(sky.wetness)} wet`],
  ]);
}

/** @type {(world: World, place: import("../lib/world.js").Place, sky: Api.Sky) => void} */
export function showPresent(world, place, sky) {
  const name = zoneName({ id: sky.zone_id, name: sky.zone_name, biome_id: sky.biome_id });
  const season = world.calendar.seasons.find(({ id }) => id === sky.local_season_id);
  const detail = [
    words(sky.biome_id) !== name && words(sky.biome_id),
    `${Math.abs(Math.round(sky.latitude_deg))}°${sky.latitude_deg < 0 ? "S" : "N"}`,
    "position" in place && coordinates(place.position),
  ];
  const period = [
    season?.name !== sky.time.date.month && season?.name,
    sky.paused
      ? "The clock is paused"
      : enumWords(sky.day_phase, "DAY_PHASE").replace(/^Day$/, "Daylight"),
  ];
  document.title = `${temperature(sky.temperature_c)} ${sky.label} · ${name} · ${world.name}`;
  setText(byId("world-name"), world.name);
  setText(byId("units"), isImperial() ? "Show °C" : "Show °F");
  setText(byId("place-name"), name);
  setText(byId("place-detail"), detail.filter(Boolean).join(" · "));
  setText(byId("temperature"), temperature(sky.temperature_c));
  setText(byId("sky-label"), sky.label);
  setText(byId("season"), period.filter(Boolean).join(" · "));
  update(byId("sky-icon"), [sky.label, sky.colour, sky.is_day], () => [
    weatherIcon(sky, sky.is_day),
  ]);
  update(byId("conditions"), [sky, isImperial()], () => [conditions(sky)]);

  const moons = moonsOf(sky, world.calendar);
  setText(byId("heavens-title"), ["Sun", "Sun and moon"][moons.length] ?? "Sun and moons");
  update(byId("sun"), sky, () => sunReport(sky));
  update(byId("moons"), moons, () => moons.map(moonItem));
  update(byId("phases"), moons, () => moons.map(moonInBrief));
  paintBackdrop(backdrop, sky, moons);
  particles.show(sky);
}
