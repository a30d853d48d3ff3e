// Why a place has its weather, in the steps that `almanacctl weather explain` prints.
import { html } from "../lib/dom.js";
import { dateAndHour, enumWords, percent } from "../lib/format.js";
import { swatch } from "../lib/icons.js";
import { inWhole, METRIC } from "../lib/units.js";
import { note, table } from "./layout.js";
import { overrideTable } from "./overrides.js";

/** @typedef {Api.ExplainWeatherResponse} Reply */

/** @type {(title: string, ...parts: import("../lib/dom.js").Child[]) => HTMLElement} */
const step = (title, ...parts) => html("li", {}, html("h3", {}, title), ...parts);

/** @param {number} value */
const figure = (value) => String(Number(value.toFixed(3)));

/** @type {(reply: Reply, kindId: string) => string} */
function nameOf({ roll }, kindId) {
  return (roll.weights.find(({ kind_id }) => kind_id === kindId)?.label ?? kindId).toLowerCase();
}

/**
 * The kinds side by side, each as wide as its share, with a needle where the draw fell.
 * @type {(weights: Api.StateWeight[], at: number) => HTMLElement[]}
 */
function shares(weights, at) {
  const possible = weights.filter(({ share }) => share > 0);
  const blocks = possible.map((weight) => {
    const block = swatch(weight);
    block.style.flex = `${weight.share} 0 0`;
    return block;
  });
  const needle = html("i", { class: "needle" });
  needle.style.left = `${100 * at}%`;
  const key = possible.map((weight) =>
    html("span", {}, swatch(weight), `${weight.label} ${percent(weight.share)}`),
  );
  return [
    html("div", { class: "shares" }, ...blocks, needle),
    html("div", { class: "legend" }, ...key),
  ];
}

/** @type {(reply: Reply, front: Api.FrontStep) => HTMLElement[]} */
function frontSteps(reply, { rank, tiers, second_rank }) {
  const { roll } = reply;
  const weights = tiers.flatMap(({ kind_ids }) =>
    roll.weights.filter(({ kind_id }) => kind_ids.includes(kind_id)),
  );
  const pick =
    second_rank === undefined
      ? "The tier has one kind"
      : `A second rank, ${figure(second_rank)}, picks within the tier`;
  return [
    step(
      "Fronts",
      `The air here has the rank ${figure(rank)}, where 0 is the driest and 1 the wettest. The biome cuts that range into tiers:`,
      ...shares(weights, rank),
      `${pick}: ${nameOf(reply, roll.kind_id)}, intensity ${figure(roll.intensity)}.`,
    ),
  ];
}

/** @param {Reply} reply */
function rollSteps(reply) {
  const { momentum, roll } = reply;
  const [draw, limit] = [momentum.draw, momentum.momentum].map(figure);
  let fate = `Its draw ${draw} is not under the momentum ${limit}, so it rolls afresh.`;
  if (momentum.opens_season) fate = "It opens its season, so it rolls afresh.";
  else if (momentum.kept) {
    fate = `Its draw ${draw} is under the momentum ${limit}, so it keeps the weather that was rolled on ${dateAndHour(roll.period_start)}.`;
  }
  return [
    step("Momentum", `This period began on ${dateAndHour(momentum.period_start)}. ${fate}`),
    step(
      roll.stepped_from_kind_id
        ? `The roll, by the transitions from ${nameOf(reply, roll.stepped_from_kind_id)}`
        : "The roll",
      ...shares(roll.weights, roll.point / roll.total_weight),
      `It landed at ${figure(roll.point)} of ${figure(roll.total_weight)}: ${nameOf(reply, roll.kind_id)}, intensity ${figure(roll.intensity)}.`,
    ),
  ];
}

/** @type {(reply: Reply, rainfall: Api.RainfallStep) => HTMLElement} */
function rainfallStep(reply, rainfall) {
  const [climb, descent] = [rainfall.climb_m, rainfall.descent_m].map((metres) =>
    inWhole(metres, METRIC.height),
  );
  const [picked, left] = [reply.roll.kind_id, rainfall.kind_id].map((id) => nameOf(reply, id));
  return step(
    "Wetter or drier",
    rainfall.rain_shadow_mult !== 1 &&
      `The wind has climbed ${climb} and come down ${descent} to get here, which multiplies precipitation by ${figure(rainfall.rain_shadow_mult)}. `,
    rainfall.picture_mult !== 1 &&
      `The map's picture of rain multiplies precipitation by ${figure(rainfall.picture_mult)}. `,
    `In all it is ${figure(rainfall.mult)} times that of flat land, and ${picked} `,
    rainfall.kind_id === reply.roll.kind_id
      ? "stands."
      : `becomes ${left}, intensity ${figure(rainfall.intensity)}.`,
  );
}

/** @param {Reply} reply */
function matching(reply) {
  const { enabled, temperature_c, kind_id, state, snow_max_c, rain_min_c, allows_snow } =
    reply.matching;
  if (!enabled) return "It is turned off.";
  const before = (reply.rainfall ?? reply.roll).kind_id;
  const rolled = nameOf(reply, before);
  const measured = `The temperature that decides between rain and snow is ${temperature_c.toFixed(1)}°C`;
  if (kind_id === before) return `${measured}, so ${rolled} stands.`;
  const bound =
    state === "WEATHER_STATE_RAIN"
      ? `above ${snow_max_c}°C`
      : `below ${rain_min_c}°C${allows_snow ? "" : " with no snow allowed"}`;
  return `${measured}. That is ${bound}, so ${rolled} becomes ${nameOf(reply, kind_id)}.`;
}

/** @param {Reply} reply */
function overridesStep(reply) {
  const { event, overrides } = reply;
  const natural = `the natural ${nameOf(reply, reply.matching.kind_id)}`;
  const hidden = event ? `the event's ${event.label.toLowerCase()}` : natural;
  return step(
    "Events and overrides",
    event &&
      html(
        "p",
        {},
        `The event ${event.event_id} brings ${event.label.toLowerCase()} until ${dateAndHour(event.end)}, and hides ${natural}.`,
      ),
    reply.storm && html("p", {}, `${reply.storm} is overhead, and hides ${natural}.`),
    overrides.length > 0 && `Override ${overrides[0].id} wins, and hides ${hidden}.`,
    overrideTable("By priority, then the newest", overrides),
    !event && !reply.storm && overrides.length === 0 && "None, so the natural weather shows.",
  );
}

/** @param {Reply} reply */
function heatStep({ heat, sky }) {
  const terms = Object.entries({
    Base: heat.temp_at_zero_c / heat.degrees_per_heat,
    Season: heat.season,
    Biome: heat.bias,
    [`Altitude, ${inWhole(sky.altitude_m, METRIC.height)}`]: heat.altitude,
    "The map's warmth": heat.warmth,
    Weather: heat.state_delta,
    "Time of day": heat.swing,
    Jitter: heat.jitter,
    "Fade from the last season": heat.season_fade,
    "Fade from the last rules": heat.reload_fade,
    "To the temperature that was given": heat.given,
  });
  const rows = terms
    .filter(([, value]) => Math.abs(value * heat.degrees_per_heat) >= 0.05)
    .map(([label, value]) => [
      label,
      `${value > 0 ? "+" : ""}${(value * heat.degrees_per_heat).toFixed(1)}°C`,
    ]);
  const band = enumWords(sky.band, "BAND").toLowerCase();
  return step(
    "Temperature",
    table(["Cause", "Adds"], rows),
    `That makes ${heat.temperature_c.toFixed(1)}°C, which is ${band}.`,
  );
}

/** @param {Reply} reply */
export function explanation(reply) {
  return [
    note(
      `${dateAndHour(reply.sky.time)} · biome ${reply.sky.biome_id} · revision ${reply.revision}`,
    ),
    html(
      "ol",
      { class: "steps" },
      ...(reply.front ? frontSteps(reply, reply.front) : rollSteps(reply)),
      reply.rainfall && rainfallStep(reply, reply.rainfall),
      step("Temperature matching", matching(reply)),
      overridesStep(reply),
      heatStep(reply),
    ),
  ];
}
