// The chosen place's coming days, as cards, as a chart and as a table.
import { dateOf, dayName } from "../lib/calendar.js";
import { byId, fill, html, setText } from "../lib/dom.js";
import { DAY_MS, HOUR_MS, roughly } from "../lib/format.js";
import { weatherIcon } from "../lib/icons.js";
import { kindOfSpan, lookOf } from "../lib/kinds.js";
import { showChart } from "./forecast-chart.js";
import { showTable } from "./forecast-table.js";
import { LEAST_MM, millimetresOf, precipitates, SAMPLE_MS, samplesIn } from "./precipitation.js";
import { isImperial, rainfall, temperature } from "./units.js";

/** @typedef {import("../lib/world.js").World} World */

const LONGEST_MS = 7 * DAY_MS;
/** A day that the horizon cuts shorter than this gets no card, since its high would mislead. */
const SHORTEST_DAY_MS = 15 * HOUR_MS;

/** A dry kind of this severity, such as a sandstorm, names its day as rain does. */
const STORMY = 4;

const hasShortHorizon = (/** @type {World} */ world) => Number(world.forecast_horizon_ms) < DAY_MS;

/**
 * From midnight, so that today's high and low are whole. With little future, yesterday is added.
 * @type {(world: World, nowMs: number) => Api.Some<Api.GetForecastRequest>}
 */
export function forecastRequest(world, nowMs) {
  const fromMs = Math.max(0, nowMs - (nowMs % DAY_MS) - (hasShortHorizon(world) ? DAY_MS : 0));
  const toMs = nowMs + Math.min(Number(world.forecast_horizon_ms), LONGEST_MS);
  const steps = Math.max(1, Math.floor((toMs - fromMs) / SAMPLE_MS));
  return {
    from: { game_ms: String(fromMs) },
    length: { game_ms: String(steps * SAMPLE_MS) },
    sample_count: steps,
  };
}

/**
 * The kind that sums a day up. Any rain or storm comes before fair weather, however short it is,
 * and an hour of storm counts for more than an hour of rain.
 * @param {World} world
 * @param {Api.Span[]} spans
 * @param {number} dayMs
 */
function weatherOfDay(world, spans, dayMs) {
  const pieces = spans
    .map((span) => ({
      kind: kindOfSpan(span),
      ms: Math.min(Number(span.end_ms), dayMs + DAY_MS) - Math.max(Number(span.start_ms), dayMs),
    }))
    .filter(({ ms }) => ms > 0)
    .sort((a, b) => b.ms - a.ms);
  const candidates = pieces.map(({ kind }) => {
    const alike = pieces.filter((piece) => piece.kind.kind_id === kind.kind_id);
    const totalMs = alike.reduce((sum, { ms }) => sum + ms, 0);
    const score = alike.reduce(
      (sum, piece) => sum + piece.ms * (1 + lookOf(piece.kind).severity),
      0,
    );
    const isNotable = precipitates(world, kind) || lookOf(kind).severity >= STORMY;
    return { kind, totalMs, score, isNotable };
  });
  return candidates.sort(
    (a, b) => Number(b.isNotable) - Number(a.isNotable) || b.score - a.score,
  )[0];
}

/**
 * @param {World} world
 * @param {Api.GetForecastResponse} forecast
 * @param {number} dayMs
 * @param {number} nowMs
 */
function dayCard(world, forecast, dayMs, nowMs) {
  const { calendar } = world;
  const samples = samplesIn(forecast, dayMs, dayMs + DAY_MS);
  if (samples.length === 0) return undefined;
  const degrees = samples.map((sample) => sample.temperature_c);
  const mm = millimetresOf(samples);
  const { kind, totalMs, isNotable } = weatherOfDay(world, forecast.spans, dayMs);
  const label =
    isNotable && totalMs < DAY_MS / 2 ? `${kind.label} for ${roughly(totalMs)}` : kind.label;
  return html(
    "li",
    {},
    html(
      "h3",
      {},
      dayName(calendar, dayMs, nowMs),
      " ",
      html("span", { class: "faint" }, dateOf(calendar, dayMs).weekday),
    ),
    weatherIcon(kind),
    html(
      "p",
      {},
      html("b", {}, temperature(Math.max(...degrees))),
      ` / ${temperature(Math.min(...degrees))}`,
      html("small", {}, label),
      mm >= LEAST_MM && html("small", {}, rainfall(mm)),
    ),
  );
}

/**
 * Changes when an operator changes the forecast, and hardly ever otherwise.
 * @type {(forecast: Api.GetForecastResponse) => string}
 */
export const overridesIn = ({ spans }) =>
  [...new Set(spans.flatMap(({ spells }) => spells.map(({ override_id }) => override_id)))].join();

/** @type {(colour: string, text: string) => HTMLElement} */
const keyItem = (colour, text) => html("li", {}, html("i", { class: `swatch ${colour}` }), text);

/** @type {(world: World, forecast: Api.GetForecastResponse, sky: Api.Sky) => void} */
export function showForecast(world, forecast, sky) {
  const nowMs = Number(sky.time.game_ms);
  const cards = [];
  for (let dayMs = Number(forecast.from_ms); dayMs < Number(forecast.to_ms); dayMs += DAY_MS) {
    if (dayMs > nowMs && Number(forecast.to_ms) - dayMs < SHORTEST_DAY_MS) break;
    cards.push(dayCard(world, forecast, dayMs, nowMs));
  }
  const hasFuture = Number(world.forecast_horizon_ms) > 0;
  setText(
    byId("forecast-title"),
    hasFuture ? "Forecast" : "Recent weather (this world gives no forecast)",
  );
  fill(byId("days"), ...cards);
  fill(
    byId("chart-key"),
    keyItem("warm", `Temperature, ${isImperial() ? "°F" : "°C"}`),
    keyItem("wet", `Precipitation, ${isImperial() ? "in" : "mm"}/h`),
  );
  showChart(world.calendar, forecast, sky);
  showTable(world.calendar, forecast, nowMs);
}
