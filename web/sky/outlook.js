// The heading's two sentences: the next change of weather, and the next rain.
import { datesAhead, shortDate } from "../lib/calendar.js";
import { compassPoint, HOUR_MS, hourOf, MINUTE_MS, roughly } from "../lib/format.js";
import { lookOf } from "../lib/kinds.js";
import { precipitates } from "./precipitation.js";

/** @typedef {import("../lib/world.js").World} World */

/**
 * Such as "in 3 hours, at 11:00", "tomorrow at 06:00" or "on Spring 20 at 06:00".
 * @type {(world: World, ms: number, nowMs: number) => string}
 */
function when({ calendar }, ms, nowMs) {
  const dates = datesAhead(ms, nowMs);
  if (dates <= 0 || ms - nowMs < 3 * HOUR_MS) {
    return `in ${roughly(Math.max(MINUTE_MS, ms - nowMs))}, at ${hourOf(ms)}`;
  }
  return `${dates === 1 ? "tomorrow" : `on ${shortDate(calendar, ms)}`} at ${hourOf(ms)}`;
}

/** @type {(world: World, sky: Api.Sky, nowMs: number) => string} */
export function nextChange(world, sky, nowMs) {
  const { next } = sky;
  if (!next) return Number(world.forecast_horizon_ms) > 0 ? "No change in sight" : "";
  const isArrival = next.from_deg !== undefined && lookOf(next).severity > lookOf(sky).severity;
  const from = isArrival ? ` from the ${compassPoint(next.from_deg ?? 0)}` : "";
  return `${next.label}${from} ${when(world, Number(next.start_ms), nowMs)}`;
}

/**
 * Stretches with no dry weather in them. Each has the kinds in it, in order.
 * @param {World} world
 * @param {Api.Span[]} spans
 */
function wetStretches(world, spans) {
  /** @type {{labels: Set<string>, fromMs: number, toMs: number}[]} */
  const stretches = [];
  for (const span of spans.filter((each) => precipitates(world, each))) {
    const [fromMs, toMs] = [Number(span.start_ms), Number(span.end_ms)];
    const last = stretches.at(-1);
    if (last?.toMs === fromMs) {
      last.toMs = toMs;
      last.labels.add(span.label);
    } else stretches.push({ labels: new Set([span.label]), fromMs, toMs });
  }
  return stretches;
}

/**
 * Says what `nextChange` leaves unsaid: when rain or snow comes, and when it stops.
 * @type {(world: World, sky: Api.Sky, forecast: Api.GetForecastResponse, nowMs: number) => string}
 */
export function nextRain(world, sky, forecast, nowMs) {
  const endMs = Number(forecast.to_ms);
  if (Number(world.forecast_horizon_ms) === 0 || endMs <= nowMs) return "";
  const [first, second] = wetStretches(world, forecast.spans).filter(({ toMs }) => toMs > nowMs);
  const end = `${shortDate(world.calendar, endMs)} at ${hourOf(endMs)}`;
  if (!first) return `No rain or snow before ${end}`;

  /** @param {typeof first} stretch */
  const arrival = ({ labels, fromMs, toMs }) =>
    `${[...labels].join(", then ")} ${when(world, fromMs, nowMs)}${toMs < endMs ? `, for ${roughly(toMs - fromMs)}` : ""}`;
  const changeMs = Number(sky.next?.start_ms);
  if (first.fromMs > nowMs && first.fromMs !== changeMs) return arrival(first);
  if (first.toMs >= endMs) return `Not dry again before ${end}`;
  if (first.toMs !== changeMs) return `Dry again ${when(world, first.toMs, nowMs)}`;
  return second ? arrival(second) : `Then no rain or snow before ${end}`;
}
