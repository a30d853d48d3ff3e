// Temperature and precipitation by the hour, under a ribbon of the kinds of weather.
import { dayName } from "../lib/calendar.js";
import { brightness, css } from "../lib/colour.js";
import { themed } from "../lib/display.js";
import { byId } from "../lib/dom.js";
import { DAY_MS, HOUR_MS, hourOf } from "../lib/format.js";
import { kindOfSpan, lookOf } from "../lib/kinds.js";
import { sunCourse } from "./sun.js";
import { inDegrees, isImperial, rainfall, temperature } from "./units.js";

/** @typedef {{calendar: Api.Calendar, forecast: Api.GetForecastResponse, sky: Api.Sky}} Subject */

const RIBBON_PIXELS = 20;

/** @type {import("chart.js").Chart<"line"> | undefined} */
let chart;
/** @type {Subject} */
let subject;

/** @type {import("chart.js").Plugin<"line">} */
const surroundings = {
  id: "surroundings",
  beforeDatasetsDraw({ ctx, chartArea: { left, right, top, bottom }, scales }) {
    const { forecast, sky } = subject;
    /** @param {number | string} ms */
    const xOf = (ms) => Math.max(left, Math.min(right, scales.x.getPixelForValue(Number(ms))));
    ctx.save();
    const halfNightMs = ((1 - sunCourse(sky).daylight) * DAY_MS) / 2;
    ctx.fillStyle = themed("--night");
    for (let ms = Number(forecast.from_ms); ms < Number(forecast.to_ms) + DAY_MS; ms += DAY_MS) {
      const from = xOf(ms - halfNightMs);
      ctx.fillRect(from, top, xOf(ms + halfNightMs) - from, bottom - top);
    }

    ctx.font = `500 11px ${themed("--font")}`;
    ctx.textAlign = "center";
    ctx.textBaseline = "middle";
    for (const span of forecast.spans) {
      const [from, to] = [xOf(span.start_ms), xOf(span.end_ms)];
      const { colour } = lookOf(kindOfSpan(span));
      ctx.fillStyle = css(colour);
      ctx.fillRect(from, 0, to - from, RIBBON_PIXELS);
      if (ctx.measureText(span.label).width + 8 > to - from) continue;
      ctx.fillStyle = brightness(colour) > 0.5 ? "#101826" : "#fff";
      ctx.fillText(span.label, (from + to) / 2, RIBBON_PIXELS / 2 + 1);
    }

    const now = xOf(sky.time.game_ms);
    ctx.fillStyle = themed("--text");
    ctx.fillRect(now, top, 1, bottom - top);
    ctx.textAlign = now > right - 40 ? "right" : "left";
    ctx.fillText(" Now ", now, top + 9);
    ctx.restore();
  },
};

/** @type {(subject: Subject) => import("chart.js").ChartOptions<"line">} */
function optionsFor({ calendar, forecast, sky }) {
  const [fromMs, toMs, nowMs] = [forecast.from_ms, forecast.to_ms, sky.time.game_ms].map(Number);
  const ticks = { color: themed("--faint"), font: { family: themed("--font"), size: 11 } };
  const grid = { color: themed("--line"), drawBorder: false };
  /** @param {number} ms */
  const spanAt = (ms) => forecast.spans.findLast((span) => Number(span.start_ms) <= ms);
  return {
    animation: false,
    maintainAspectRatio: false,
    layout: { padding: { top: RIBBON_PIXELS + 8 } },
    interaction: { mode: "index", intersect: false },
    elements: { point: { radius: 0, hoverRadius: 4 } },
    scales: {
      x: {
        type: "linear",
        min: fromMs,
        max: toMs,
        grid: { ...grid, drawOnChartArea: false },
        afterBuildTicks(axis) {
          const room = ((toMs - fromMs) * 64) / axis.chart.width / HOUR_MS;
          const stepMs = ([3, 6, 12, 24].find((hours) => hours >= room) ?? 48) * HOUR_MS;
          const length = Math.floor((toMs - fromMs) / stepMs) + 1;
          axis.ticks = Array.from({ length }, (_, i) => ({ value: fromMs + i * stepMs }));
        },
        ticks: {
          ...ticks,
          maxRotation: 0,
          callback: (ms) =>
            Number(ms) % DAY_MS ? hourOf(Number(ms)) : dayName(calendar, Number(ms), nowMs),
        },
      },
      y: {
        grace: "15%",
        grid,
        ticks: { ...ticks, maxTicksLimit: 6, precision: 0, callback: (value) => `${value}°` },
      },
      wet: {
        position: "right",
        min: 0,
        suggestedMax: isImperial() ? 0.2 : 4,
        grid: { display: false, drawBorder: false },
        ticks: { ...ticks, maxTicksLimit: 5 },
      },
    },
    plugins: {
      legend: { display: false },
      tooltip: {
        displayColors: false,
        callbacks: {
          title: ([{ parsed }]) => `${dayName(calendar, parsed.x, nowMs)}, ${hourOf(parsed.x)}`,
          label({ datasetIndex, dataIndex, parsed }) {
            const sample = forecast.samples[dataIndex];
            if (datasetIndex === 1) return `${rainfall(sample.precip_mm_per_hour)}/h`;
            return `${temperature(sample.temperature_c)} ${spanAt(parsed.x)?.label ?? ""}`;
          },
        },
      },
    },
  };
}

/** @type {(calendar: Api.Calendar, forecast: Api.GetForecastResponse, sky: Api.Sky) => void} */
export function showChart(calendar, forecast, sky) {
  subject = { calendar, forecast, sky };
  /** @param {(sample: Api.TemperatureSample) => number} valueOf */
  const series = (valueOf) =>
    forecast.samples.map((sample) => ({ x: Number(sample.game_ms), y: valueOf(sample) }));
  const datasets = [
    {
      data: series((sample) => inDegrees(sample.temperature_c)),
      borderColor: themed("--warm"),
      backgroundColor: themed("--warm"),
      borderWidth: 2.5,
      tension: 0.3,
    },
    {
      data: series((sample) => sample.precip_mm_per_hour / (isImperial() ? 25.4 : 1)),
      yAxisID: "wet",
      backgroundColor: `${themed("--wet")}99`,
      borderWidth: 0,
      stepped: true,
      fill: true,
    },
  ];
  const options = optionsFor(subject);
  if (chart) {
    Object.assign(chart, { data: { datasets }, options }).update();
    return;
  }
  const canvas = /** @type {HTMLCanvasElement} */ (byId("chart"));
  chart = new Chart(canvas, { type: "line", data: { datasets }, options, plugins: [surroundings] });
}
