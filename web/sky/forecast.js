// The chosen place's coming days, as cards and as a chart.
import { dateOf, dayName } from "../lib/calendar.js";
import { byId, fill, html, setText } from "../lib/dom.js";
import { DAY_MS, HOUR_MS } from "../lib/format.js";
import { weatherIcon } from "../lib/icons.js";
import { kindOfSpan, lookOf } from "../lib/kinds.js";
import { showChart } from "./forecast-chart.js";
import { isImperial, rainfall, temperature } from "./units.js";

/** @typedef {import("../lib/world.js").World} World */

const LONGEST_MS = 7 * DAY_MS;
const SAMPLE_MS = HOUR_MS / 2;
/** A day that the horizon cuts shorter than this gets no card, since its high would mislead. */
const SHORTEST_DAY_MS = 15 * HOUR_MS;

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
 * The kind that sums a day up. An hour of storm counts for more than an hour of cloud.
 * @type {(spans: Api.Span[], fromMs: number) => ReturnType<typeof kindOfSpan>}
 */
function kindOfDay(spans, fromMs) {
  const scores = new Map();
  let best = { kind: kindOfSpan(spans[0]), score: 0 };
  for (const span of spans) {
    const length =
      Math.min(Number(span.end_ms), fromMs + DAY_MS) - Math.max(Number(span.start_ms), fromMs);
    if (length <= 0) continue;
    const kind = kindOfSpan(span);
    const score = (scores.get(kind.kind_id) ?? 0) + length * (1 + lookOf(kind).severity);
    scores.set(kind.kind_id, score);
    if (score > best.score) best = { kind, score };
  }
  return best.kind;
}

/**
 * @param {World} world
 * @param {Api.GetForecastResponse} forecast
 * @param {number} dayMs
 * @param {number} nowMs
 */
function dayCard({ calendar }, forecast, dayMs, nowMs) {
  const samples = forecast.samples.filter(
    ({ game_ms }) => Math.floor(Number(game_ms) / DAY_MS) === dayMs / DAY_MS,
  );
  if (samples.length === 0) return undefined;
  const degrees = samples.map((sample) => sample.temperature_c);
  const mm =
    samples.reduce((sum, sample) => sum + sample.precip_mm_per_hour, 0) * (SAMPLE_MS / HOUR_MS);
  const kind = kindOfDay(forecast.spans, dayMs);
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
      html("small", {}, mm >= 0.05 ? `${kind.label} · ${rainfall(mm)}` : kind.label),
    ),
  );
}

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
    html(
      "li",
      {},
      html("i", { class: "swatch warm" }),
      `Temperature, ${isImperial() ? "°F" : "°C"}`,
    ),
    html(
      "li",
      {},
      html("i", { class: "swatch wet" }),
      `Precipitation, ${isImperial() ? "in" : "mm"}/h`,
    ),
  );
  showChart(world.calendar, forecast, sky);
}
