// The sun's course through the day. A frame gives only where the sun is now, but with the latitude
// that fixes its declination, and so the whole course. The declination drifts a little in a day.
import { facts, svg } from "../lib/dom.js";
import { DAY_MS, hourOf, MINUTE_MS } from "../lib/format.js";
import { clamp, radians } from "../lib/numbers.js";

const { sin, cos, asin, acos, PI } = Math;

/** @param {Api.Sky} sky */
export function sunCourse(sky) {
  const [latitude, up, round] = [sky.latitude_deg, sky.sun_elevation_deg, sky.sun_azimuth_deg].map(
    radians,
  );
  const declination = asin(
    clamp(sin(latitude) * sin(up) + cos(latitude) * cos(up) * cos(round), -1, 1),
  );
  const mean = sin(latitude) * sin(declination);
  const swing = cos(latitude) * cos(declination);
  return {
    /** The share of the day for which the sun is up, centred on noon. */
    daylight: acos(clamp(-mean / swing, -1, 1)) / PI,
    /** The sine of the sun's elevation at a share of the day. */
    heightAt: (/** @type {number} */ share) => mean - swing * cos(2 * PI * share),
  };
}

/** @param {Api.Sky} sky */
function sunPath(sky) {
  const { daylight, heightAt } = sunCourse(sky);
  const [top, bottom] = [Math.max(heightAt(0.5), 0.1), Math.min(heightAt(0), -0.1)];
  const yOf = (/** @type {number} */ height) => 10 + (70 * (top - height)) / (top - bottom);
  const pointAt = (/** @type {number} */ share) => [10 + 280 * share, yOf(heightAt(share))];
  /** @type {(from: number, to: number) => string} */
  const curve = (from, to) =>
    Array.from({ length: 49 }, (_, i) => pointAt(from + ((to - from) * i) / 48)).join(" ");
  const [cx, cy] = pointAt((Number(sky.time.game_ms) % DAY_MS) / DAY_MS);
  return svg(
    "svg",
    { class: "sun-path", viewBox: "0 0 300 90", "aria-hidden": "true" },
    svg("polyline", { class: "course", points: curve(0, 1) }),
    svg("polyline", { class: "daylight", points: curve(0.5 - daylight / 2, 0.5 + daylight / 2) }),
    svg("path", { class: "horizon", d: `M0 ${yOf(0)}h300` }),
    svg("circle", { class: sky.sun_elevation_deg < 0 && "down", cx, cy, r: 8 }),
  );
}

/** @param {Api.Sky} sky */
export function sunReport(sky) {
  const { daylight } = sunCourse(sky);
  const step = 5 * MINUTE_MS;
  /** @param {number} share */
  const about = (share) => `≈ ${hourOf(Math.round((share * DAY_MS) / step) * step)}`;
  const crosses = daylight > 0 && daylight < 1;
  return [
    sunPath(sky),
    facts([
      crosses && ["Sunrise", about(0.5 - daylight / 2)],
      !crosses && ["Today", daylight > 0 ? "Midnight sun" : "Polar night"],
      ["Elevation", `${Math.round(sky.sun_elevation_deg)}°`.replace("-", "−")],
      crosses && ["Sunset", about(0.5 + daylight / 2)],
    ]),
  ];
}
