// The sun's course through a day, worked out from the calendar as the server does it.
import { startOfDay, yearOn } from "../lib/calendar.js";
import { facts, svg } from "../lib/dom.js";
import { DAY_MS, hourOf, MINUTE_MS } from "../lib/format.js";
import { radians } from "../lib/numbers.js";

const { sin, cos, PI } = Math;
const AXIAL_TILT = radians(23.44);

/** @param {number[]} numbers */
const sumOf = (numbers) => numbers.reduce((sum, each) => sum + each, 0);

/**
 * The moment at which the sun is highest in the calendar's own hemisphere, in days from the new
 * year. With no `longest_day` it is the middle of summer, or else half a year from that of winter.
 * @type {(calendar: Api.Calendar, monthLengths: number[]) => number}
 */
function midsummerOf({ longest_day, months, seasons }, monthLengths) {
  const days = sumOf(monthLengths);
  /** @param {Api.DayOfYear} date */
  const dayOf = ({ month_index, day }) => sumOf(monthLengths.slice(0, month_index)) + day - 1;
  if (longest_day) return dayOf(longest_day) + 0.5;
  const starts = seasons.map((season, month_index) =>
    dayOf(months.length > 0 ? season.starts : { month_index, day: 1 }),
  );
  for (const like of ["SEASON_SUMMER", "SEASON_WINTER"]) {
    const i = seasons.findIndex((season) => season.like === like);
    if (i < 0) continue;
    const middle = (starts[i] + (starts[i + 1] ?? starts[0] + days)) / 2;
    return like === "SEASON_SUMMER" ? middle : middle + days / 2;
  }
  return days / 2;
}

/**
 * @param {Api.Calendar} calendar
 * @param {number} latitudeDeg
 * @param {number} dayMs A midnight.
 */
export function sunCourse(calendar, latitudeDeg, dayMs) {
  const { firstDay, lengths } = yearOn(calendar, dayMs / DAY_MS);
  const midsummer = firstDay + midsummerOf(calendar, lengths);
  const yearDays = sumOf(lengths);
  const latitude = radians(latitudeDeg);
  const tilt = calendar.is_southern ? -AXIAL_TILT : AXIAL_TILT;

  /**
   * The sine of the sun's elevation.
   * @param {number} ms
   */
  function heightAt(ms) {
    const declination = tilt * cos((2 * PI * (ms / DAY_MS - midsummer)) / yearDays);
    const hourAngle = (2 * PI * (ms - dayMs)) / DAY_MS - PI;
    return sin(latitude) * sin(declination) + cos(latitude) * cos(declination) * cos(hourAngle);
  }

  /**
   * When the sun is up, in whole minutes. Near a pole that may be twice in a day, or never.
   * @type {{fromMs: number, toMs: number}[]}
   */
  const daylight = [];
  for (let ms = dayMs; ms < dayMs + DAY_MS; ms += MINUTE_MS) {
    if (heightAt(ms) < 0) continue;
    const last = daylight.at(-1);
    if (last?.toMs === ms) last.toMs += MINUTE_MS;
    else daylight.push({ fromMs: ms, toMs: ms + MINUTE_MS });
  }
  return { heightAt, daylight };
}

/** @type {(course: ReturnType<typeof sunCourse>, nowMs: number) => SVGElement} */
function sunPath({ daylight, heightAt }, nowMs) {
  const dayMs = startOfDay(nowMs);
  const top = Math.max(heightAt(dayMs + DAY_MS / 2), 0.1);
  const bottom = Math.min(heightAt(dayMs), heightAt(dayMs + DAY_MS), -0.1);
  const yOf = (/** @type {number} */ height) => 10 + (70 * (top - height)) / (top - bottom);
  const xOf = (/** @type {number} */ ms) => 10 + (280 * (ms - dayMs)) / DAY_MS;
  const pointAt = (/** @type {number} */ ms) => [xOf(ms), yOf(heightAt(ms))];
  /** @type {(from: number, to: number) => string} */
  const curve = (from, to) =>
    Array.from({ length: 49 }, (_, i) => pointAt(from + ((to - from) * i) / 48)).join(" ");
  const [cx, cy] = pointAt(nowMs);
  return svg(
    "svg",
    { class: "sun-path", viewBox: "0 0 300 90", "aria-hidden": "true" },
    svg("polyline", { class: "course", points: curve(dayMs, dayMs + DAY_MS) }),
    ...daylight.map(({ fromMs, toMs }) => {
      const points = [[xOf(fromMs), yOf(0)], curve(fromMs, toMs), [xOf(toMs), yOf(0)]].join(" ");
      return svg("polyline", { class: "daylight", points });
    }),
    svg("path", { class: "horizon", d: `M0 ${yOf(0)}h300` }),
    svg("circle", { class: heightAt(nowMs) < 0 && "down", cx, cy, r: 8 }),
  );
}

/** @type {(calendar: Api.Calendar, sky: Api.Sky) => Element[]} */
export function sunReport(calendar, sky) {
  const nowMs = Number(sky.time.game_ms);
  const course = sunCourse(calendar, sky.latitude_deg, startOfDay(nowMs));
  const { daylight } = course;
  const sunrise = daylight.find(({ fromMs }) => fromMs % DAY_MS > 0)?.fromMs;
  const sunset = daylight.find(({ toMs }) => toMs % DAY_MS > 0)?.toMs;
  return [
    sunPath(course, nowMs),
    facts([
      sunrise !== undefined && ["Sunrise", hourOf(sunrise)],
      !sunrise && !sunset && ["Today", daylight.length > 0 ? "Midnight sun" : "Polar night"],
      ["Elevation", `${Math.round(sky.sun_elevation_deg)}°`.replace("-", "−")],
      sunset !== undefined && ["Sunset", hourOf(sunset)],
    ]),
  ];
}
