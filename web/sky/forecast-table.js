// What the chart shows, as text: a table for each day, with a row for each stretch of weather.
import { dayName } from "../lib/calendar.js";
import { byId, html, update } from "../lib/dom.js";
import { DAY_MS, hourOf } from "../lib/format.js";
import { LEAST_MM, millimetresOf, samplesIn } from "./precipitation.js";
import { rainfall, temperature } from "./units.js";

const COLUMNS = ["Hours", "Weather", "Temp.", "Amount"];

/** @type {(forecast: Api.GetForecastResponse, dayMs: number) => string[][]} */
function rowsOf(forecast, dayMs) {
  return forecast.spans.flatMap((span) => {
    const fromMs = Math.max(Number(span.start_ms), dayMs);
    const toMs = Math.min(Number(span.end_ms), dayMs + DAY_MS);
    if (fromMs >= toMs) return [];
    const samples = samplesIn(forecast, fromMs, toMs);
    const degrees = samples.map((sample) => sample.temperature_c);
    const extremes = samples.length > 0 ? [Math.min(...degrees), Math.max(...degrees)] : [];
    const mm = millimetresOf(samples);
    return [
      [
        `${hourOf(fromMs)}–${toMs % DAY_MS ? hourOf(toMs) : "24:00"}`,
        span.label,
        [...new Set(extremes.map(temperature))].join(" to "),
        mm >= LEAST_MM ? rainfall(mm) : "",
      ],
    ];
  });
}

/** @type {(day: {name: string, rows: string[][]}) => HTMLElement} */
function tableOf({ name, rows }) {
  /** @param {string[]} cells */
  const row = ([hours, ...rest]) =>
    html("tr", {}, html("th", { scope: "row" }, hours), ...rest.map((it) => html("td", {}, it)));
  return html(
    "table",
    {},
    html("caption", {}, name),
    html("thead", {}, html("tr", {}, ...COLUMNS.map((it) => html("th", { scope: "col" }, it)))),
    html("tbody", {}, ...rows.map(row)),
  );
}

/** @type {(calendar: Api.Calendar, forecast: Api.GetForecastResponse, nowMs: number) => void} */
export function showTable(calendar, forecast, nowMs) {
  /** @type {Parameters<typeof tableOf>[0][]} */
  const days = [];
  for (let dayMs = Number(forecast.from_ms); dayMs < Number(forecast.to_ms); dayMs += DAY_MS) {
    days.push({ name: dayName(calendar, dayMs, nowMs), rows: rowsOf(forecast, dayMs) });
  }
  update(byId("forecast-table"), days, () => days.map((day) => html("div", {}, tableOf(day))));
}
