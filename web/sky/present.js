// The present sky at the chosen place: the heading, the conditions, the sun and the moons.
import { dateOf } from "../lib/calendar.js";
import { byId, facts, setText, update } from "../lib/dom.js";
import { compassPoint, coordinates, enumWords, hourOf, percent, words } from "../lib/format.js";
import { weatherIcon } from "../lib/icons.js";
import { zoneName } from "../lib/world.js";
import { paintBackdrop } from "./backdrop.js";
import { moonInBrief, moonItem, moonsOf } from "./moons.js";
import { nextChange, nextRain } from "./outlook.js";
import { Particles } from "./particles.js";
import { sunReport } from "./sun.js";
import {
  altitude,
  depth,
  distance,
  isImperial,
  pressure,
  rainfall,
  speed,
  temperature,
} from "./units.js";

/** @typedef {import("../lib/world.js").World} World */

const backdrop = /** @type {HTMLCanvasElement} */ (byId("backdrop"));
const particles = new Particles(/** @type {HTMLCanvasElement} */ (byId("particles")));

/**
 * What moves on between frames.
 * @param {World} world
 * @param {Api.Sky} sky
 * @param {Api.GetForecastResponse | undefined} forecast
 * @param {number} nowMs
 */
export function showTime(world, sky, forecast, nowMs) {
  setText(byId("hour"), hourOf(nowMs));
  setText(byId("date"), dateOf(world.calendar, nowMs).text);
  setText(byId("outlook"), nextChange(world, sky, nowMs));
  setText(byId("rain"), forecast ? nextRain(world, sky, forecast, nowMs) : "");
}

/** @param {Api.Sky} sky */
function conditions(sky) {
  return facts([
    ["Feels like", temperature(sky.feels_like_c)],
    [
      "Wind",
      speed(sky.wind.speed_mps),
      `from the ${compassPoint(sky.wind.direction_deg)}, gusts ${speed(sky.gust_mps)}`,
    ],
    [
      "Precipitation",
      sky.precip_mm_per_hour > 0 ? `${rainfall(sky.precip_mm_per_hour)}/h` : "None",
    ],
    ["Pressure", pressure(sky.pressure_hpa)],
    ["Humidity", percent(sky.humidity), `dew point ${temperature(sky.dew_point_c)}`],
    [
      "Cloud cover",
      percent(sky.cloud_cover),
      `base ${altitude(Math.round(sky.cloud_base_m / 10) * 10)}`,
    ],
    ["Visibility", distance(sky.visibility_m)],
    sky.snow_depth_cm > 0
      ? ["Snow depth", depth(sky.snow_depth_cm)]
      : ["Ground", sky.wetness < 0.05 ? "Dry" : `${percent(sky.wetness)} wet`],
  ]);
}

/** @type {(world: World, place: import("../lib/world.js").Place, sky: Api.Sky) => void} */
export function showPresent(world, place, sky) {
  const named = world.places.find(({ id, position }) =>
    "position" in place
      ? position.x === place.position.x && position.y === place.position.y
      : id.toLowerCase() === place.zone_id.toLowerCase(),
  );
  const name =
    named?.name ?? zoneName({ id: sky.zone_id, name: sky.zone_name, biome_id: sky.biome_id });
  const season = world.calendar.seasons.find(({ id }) => id === sky.local_season_id);
  const detail = [
    words(sky.biome_id) !== name && words(sky.biome_id),
    `${Math.abs(Math.round(sky.latitude_deg))}°${sky.latitude_deg < 0 ? "S" : "N"}`,
    "position" in place && coordinates(place.position),
    (world.has_heights || sky.altitude_m !== 0) && `altitude ${altitude(sky.altitude_m)}`,
  ];
  const isOpposite = sky.local_season_id !== sky.time.season_id;
  const period = [
    season && season.name !== sky.time.date.month && `${season.name}${isOpposite ? " here" : ""}`,
    sky.paused
      ? "The clock is paused"
      : enumWords(sky.day_phase, "DAY_PHASE").replace(/^Day$/, "Daylight"),
  ];
  document.title = `${temperature(sky.temperature_c)} ${sky.label} · ${name} · ${world.name}`;
  setText(byId("world-name"), world.name);
  byId("play").hidden = !world.play_enabled;
  setText(byId("units"), isImperial() ? "Show °C" : "Show °F");
  setText(byId("place-name"), name);
  setText(byId("place-detail"), detail.filter(Boolean).join(" · "));
  setText(byId("temperature"), temperature(sky.temperature_c));
  setText(byId("sky-label"), sky.storm ? `${sky.label} · ${sky.storm}` : sky.label);
  setText(byId("season"), period.filter(Boolean).join(" · "));
  update(byId("sky-icon"), [sky.label, sky.colour, sky.is_day], () => [
    weatherIcon(sky, sky.is_day),
  ]);
  update(byId("conditions"), [sky, isImperial()], () => [conditions(sky)]);

  const moons = moonsOf(sky, world.calendar);
  setText(byId("heavens-title"), ["Sun", "Sun and moon"][moons.length] ?? "Sun and moons");
  update(byId("sun"), [sky, world.revision], () => sunReport(world.calendar, sky));
  update(byId("moons"), moons, () => moons.map(moonItem));
  update(byId("phases"), moons, () => moons.map(moonInBrief));
  paintBackdrop(backdrop, sky, moons);
  particles.show(sky);
}
