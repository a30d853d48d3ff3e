// Temperature and precipitation by the hour, under a ribbon of the kinds of weather.
import { dateOf, dayName } from "../lib/calendar.js";
import { brightness, css } from "../lib/colour.js";
import { themed } from "../lib/display.js";
import { byId } from "../lib/dom.js";
import { DAY_MS, HOUR_MS, hourOf } from "../lib/format.js";
import { kindOfSpan, lookOf } from "../lib/kinds.js";
import { sunCourse } from "./sun.js";
import { inDegrees, isImperial, rainfall, temperature } from "./units.js";

/**
 * @typedef {object} Subject
 * @property {Api.Calendar} calendar
 * @property {Api.GetForecastResponse} forecast
 * @property {Api.Sky} sky
 * @property {{dayMs: number, daylight: {fromMs: number, toMs: number}[]}[]} days
 */

const RIBBON_PIXELS = 20;
const DAY_NAME_PIXELS = 18;
const AXES_PIXELS = 60;
/** The room that a label of the form "06" needs, and one of the form "06:00". */
const [SHORT_HOUR_PIXELS, FULL_HOUR_PIXELS] = [18, 40];
/** On a screen that is too narrow for four such hours a day, the chart scrolls sideways. */
const LEAST_DAY_PIXELS = 4 * SHORT_HOUR_PIXELS;

/** @type {import("chart.js").Chart<"line"> | undefined} */
let chart;
/** @type {Subject} */
let subject;

/** @type {import("chart.js").Plugin<"line">} */
const surroundings = {
  id: "surroundings",
  beforeDatasetsDraw({ ctx, chartArea: { left, right, top, bottom }, scales, height }) {
    const { calendar, forecast, sky, days } = subject;
    /** @param {number | string} ms */
    const xOf = (ms) => Math.max(left, Math.min(right, scales.x.getPixelForValue(Number(ms))));
    ctx.save();
    ctx.fillStyle = themed("--night");
    ctx.beginPath();
    ctx.rect(left, top, right - left, bottom - top);
    for (const { fromMs, toMs } of days.flatMap(({ daylight }) => daylight)) {
      ctx.rect(xOf(fromMs), top, xOf(toMs) - xOf(fromMs), bottom - top);
    }
    ctx.fill("evenodd");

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

    ctx.fillStyle = themed("--text");
    for (const { dayMs } of days) {
      const [from, to] = [xOf(dayMs), xOf(dayMs + DAY_MS)];
      const name = [
        dayName(calendar, dayMs, Number(sky.time.game_ms)),
        String(dateOf(calendar, dayMs).day),
      ].find((text) => ctx.measureText(text).width + 4 <= to - from);
      ctx.fillText(name ?? "", (from + to) / 2, height - DAY_NAME_PIXELS / 2);
    }

    const now = xOf(sky.time.game_ms);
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
  /** @param {import("chart.js").Scale} axis */
  const pixelsAnHour = (axis) => ((axis.chart.width - AXES_PIXELS) * HOUR_MS) / (toMs - fromMs);
  return {
    animation: false,
    maintainAspectRatio: false,
    layout: { padding: { top: RIBBON_PIXELS + 8, bottom: DAY_NAME_PIXELS } },
    interaction: { mode: "index", intersect: false },
    elements: { point: { radius: 0, hoverRadius: 4 } },
    scales: {
      x: {
        type: "linear",
        min: fromMs,
        max: toMs,
        grid: { ...grid, drawOnChartArea: false },
        afterBuildTicks(axis) {
          const stepMs = (3 * pixelsAnHour(axis) >= FULL_HOUR_PIXELS ? 3 : 6) * HOUR_MS;
          const length = Math.floor((toMs - fromMs) / stepMs) + 1;
          axis.ticks = Array.from({ length }, (_, i) => ({ value: fromMs + i * stepMs }));
        },
        ticks: {
          ...ticks,
          maxRotation: 0,
          autoSkip: false,
          callback(ms) {
            const hour = hourOf(Number(ms));
            return 6 * pixelsAnHour(this) >= FULL_HOUR_PIXELS ? hour : hour.slice(0, 2);
          },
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
  const days = [];
  for (let dayMs = Number(forecast.from_ms); dayMs < Number(forecast.to_ms); dayMs += DAY_MS) {
    days.push({ dayMs, daylight: sunCourse(calendar, sky.latitude_deg, dayMs).daylight });
  }
  subject = { calendar, forecast, sky, days };
  const dayCount = (Number(forecast.to_ms) - Number(forecast.from_ms)) / DAY_MS;
  byId("chart-frame").style.minWidth = `${AXES_PIXELS + dayCount * LEAST_DAY_PIXELS}px`;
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
