// One settlement in full, with the facts that `almanacctl settlement show` prints.
import { dateOf } from "../lib/calendar.js";
import { html } from "../lib/dom.js";
import { coordinates, countOf, dateAndHour, enumWords, roughly, words } from "../lib/format.js";
import { isolated, typed, withNamesIsolated } from "./bidi.js";
import { nameOfZone } from "./known.js";
import { keyed, table, withDetail } from "./layout.js";

const FINISHED = 100;

/** @type {Record<string, string>} */
const REVEL_PHASES = {
  REVEL_PHASE_GATHERING: "the guests are gathering",
  REVEL_PHASE_PERFORMANCE: "the music is playing",
  REVEL_PHASE_AFTERMATH: "the guests are lingering",
};

/** @type {(value: string, prefix: string) => string} Empty for a value that is unspecified. */
const spoken = (value, prefix) =>
  value.endsWith("_UNSPECIFIED") ? "" : enumWords(value, prefix).toLowerCase();

/** @type {(separator: string, ...parts: (string | false | undefined)[]) => string} */
const joined = (separator, ...parts) => parts.filter(Boolean).join(separator);

/**
 * Names no good, so that it shows whichever the server has.
 * @param {Api.Goods | undefined} goods
 */
const goodsOf = (goods) =>
  Object.entries(goods ?? {})
    .filter(([, count]) => count > 0)
    .map(([good, count]) =>
      good === "seeds" ? countOf(count, "seed") : `${count} ${good.replaceAll("_", " ")}`,
    )
    .join(", ");

/** @param {Api.Settlement} settlement */
function buildingsOf({ buildings }) {
  const all = buildings.map(({ kind, work }) => ({ name: spoken(kind, "BUILDING"), work }));
  const finished = all.filter(({ work }) => work >= FINISHED).map(({ name }) => name);
  const counted = [...new Set(finished)].map((name) => {
    const count = finished.filter((each) => each === name).length;
    return count === 1 ? name : countOf(count, name);
  });
  const sites = all.filter(({ work }) => work < FINISHED);
  return joined(", ", ...counted, ...sites.map(({ name, work }) => `${name} (${work}%)`)) || "none";
}

/** @param {Api.Settlement} settlement */
function queueOf({ queue, next_building, lacking }) {
  const orders = queue.map(({ kind }) => spoken(kind, "BUILDING"));
  const plan = spoken(next_building, "BUILDING");
  if (orders.length === 0) orders.push(plan ? `empty; the settlers plan a ${plan}` : "empty");
  if (goodsOf(lacking)) orders[0] += ` (lacks ${goodsOf(lacking)})`;
  return orders.join(", ");
}

/** @type {Record<string, string>} */
const TEMPERS = {
  SPIRIT_TIER_HARMONY: "at peace",
  SPIRIT_TIER_TENSION: "watchful",
  SPIRIT_TIER_DISPLEASURE: "displeased",
  SPIRIT_TIER_ANGER: "angry",
};

/** @param {Api.Settlement} settlement */
function spiritOf({ spirit: { tier, level, dormant, cost }, clearings }) {
  const mood = joined(
    ", ",
    joined(" ", TEMPERS[tier], level > 0 && `(felling has raised its anger to ${level} of 100)`),
    dormant && "dormant",
  );
  const marked = clearings.length > 0 && `${countOf(clearings.length, "tile")} marked to clear`;
  return joined("; ", joined(": ", mood, cost), marked);
}

/** @type {(settlement: Api.Settlement, nowMs: number) => string} */
function anchorOf({ next_anchor, anchors_kept, anchors_missed }, nowMs) {
  const { name, kept, start_ms, end_ms } = next_anchor;
  let next = `${name}, ${kept ? "kept" : `${roughly(Number(end_ms) - nowMs)} left`}`;
  if (!kept && nowMs < Number(start_ms)) next = `${name} in ${roughly(Number(start_ms) - nowMs)}`;
  return `${next}; ${anchors_kept} kept and ${anchors_missed} missed so far`;
}

/** @param {Api.Settlement} settlement */
function revelOf({ revel, revel_needs, compositions, revels_held }) {
  const fresh = compositions.filter(({ performances }) => performances === 0).length;
  const state = REVEL_PHASES[revel]
    ? `under way: ${REVEL_PHASES[revel]}`
    : `${revel_needs ? `needs ${revel_needs}` : "could begin"}; ${countOf(fresh, "new piece")}`;
  return `${state}; ${revels_held} held so far`;
}

/** @param {Api.Provisions} provisions */
const winterOf = ({ days, food_days, firewood_days, food_needed, firewood_needed }) =>
  `Food for ${food_days} of ${countOf(days, "day")}, firewood for ${firewood_days}; it takes ${food_needed} food and ${firewood_needed} wood`;

/** @type {(trial: Api.Trial, nowMs: number) => string} */
function trialOf({ name, kind, prepare_from_ms, strikes_ms, buildings, braced, ready }, nowMs) {
  const opening = `${words(name)} in ${roughly(Number(strikes_ms) - nowMs)}`;
  const isBracedFor = kind === "TRIAL_KIND_DAMAGE" || kind === "TRIAL_KIND_GALE";
  return isBracedFor && nowMs >= Number(prepare_from_ms)
    ? `${opening}; ${braced} of ${countOf(buildings, "building")} braced`
    : `${opening}: ${ready ? "ready" : "not ready"}`;
}

/** @type {(trader: Api.Trader, nowMs: number) => string} */
function traderOf({ here, arrives_ms, leaves_ms }, nowMs) {
  const left = roughly(Number(leaves_ms) - nowMs);
  if (here) return `here for ${left}`;
  return arrives_ms
    ? `comes in ${roughly(Number(arrives_ms) - nowMs)}`
    : `comes in ${left} or more, as the weather allows`;
}

/** @param {Api.GreatWork} work */
function aimOf({ name, stages, stages_done, percent, under_way, stage, cost, trials_lacking }) {
  if (stages_done === stages) return `${words(name)} is finished`;
  const opening = `${words(name)}, stage ${stages_done + 1} of ${stages}`;
  if (under_way) return `${opening}: building ${stage}; ${percent}% in all`;
  const wait = trials_lacking > 0 && `after ${countOf(trials_lacking, "more trial")} weathered`;
  return joined(", ", opening, `takes ${goodsOf(cost)}`, wait);
}

/** @param {Api.Settlement} settlement */
function factsOf(settlement) {
  const { position, plot, stock, fields, provisions, trial, members, invited } = settlement;
  const nowMs = Number(settlement.as_of.game_ms);
  const zone = isolated(nameOfZone(settlement.zone_id));
  const crop = `${fields.length} of ${settlement.field_crop.replaceAll("_", " ")}`;
  const rows = Object.entries({
    Where: `${coordinates(position)} on plot ${coordinates(plot)}, in ${zone}`,
    Owner: typed(settlement.owner) || "nobody",
    Members: joined(
      ", ",
      ...members.map(isolated),
      ...invited.map((name) => `${isolated(name)} (invited)`),
    ),
    Founded: dateAndHour(settlement.founded),
    Now: joined(
      " · ",
      Number(settlement.day) > 1 ? `${countOf(Number(settlement.day) - 1, "day")} old` : "New",
      `${countOf(settlement.population, "settler")}, ${countOf(settlement.beds, "bed")}`,
      `morale ${settlement.morale}`,
      `stream ${spoken(settlement.stream, "STREAM_STATE")}`,
      settlement.resting && "resting",
    ),
    Stock: joined("; ", stock.food === 0 && "no food", goodsOf(stock)),
    Buildings: buildingsOf(settlement),
    Queue: queueOf(settlement),
    Forest: spiritOf(settlement),
    Festival: anchorOf(settlement, nowMs),
    Revel: revelOf(settlement),
    Fields: fields.length > 0 && joined("; ", crop, stock.seeds === 0 && "no seeds in stock"),
    Winter: provisions && winterOf(provisions),
    Trial: trial && trialOf(trial, nowMs),
    Trader: settlement.trader && traderOf(settlement.trader, nowMs),
    Aim: settlement.great_work && aimOf(settlement.great_work),
  });
  const items = rows.map(
    ([label, value]) =>
      value && html("div", { "data-key": label }, html("dt", {}, label), html("dd", {}, value)),
  );
  return html("dl", { class: "report" }, ...items);
}

/** @param {Api.Settler} settler */
function settlerRow(settler) {
  const { name, skills, inspiration, moods, rest, sustenance, beauty } = settler;
  const word = (/** @type {string} */ text) => html("span", { class: "word" }, text);
  const felt = moods.map(
    ({ label, value, cause }) => `${label} ${value > 0 ? "+" : ""}${value} (${cause})`,
  );
  return keyed(name, [
    withDetail(
      html("b", {}, typed(name)),
      joined(", ", spoken(settler.trait, "TRAIT"), settler.ill && "ill"),
    ),
    withDetail(word(enumWords(settler.role, "ROLE")), word(spoken(settler.activity, "ACTIVITY"))),
    withDetail(`${settler.morale} ${spoken(settler.tier, "MORALE_TIER")}`, felt.join(", ")),
    `rest ${rest}, food ${sustenance}, beauty ${beauty}`,
    withDetail(
      `music ${skills.music}, building ${skills.building}, gathering ${skills.gathering}`,
      `inspiration ${inspiration.nature + inspiration.solitude}`,
    ),
  ]);
}

/** @param {Api.Goal} goal */
function goalRow({ text, met, progress, amount, unlocks }) {
  const building = spoken(unlocks, "BUILDING");
  return keyed(text, [
    withDetail(text, !met && building && `Unlocks the ${building}`),
    met ? "Met" : `${progress} of ${amount}`,
  ]);
}

/** @param {Api.Composition} piece */
const pieceRow = ({ title, composer, depth, performances }) => [
  withDetail(title, `by ${isolated(composer)}`),
  String(depth),
  performances === 0 ? "Not yet" : countOf(performances, "time"),
];

/** @param {Api.Settlement} settlement */
export const settlementReport = (settlement) => [
  factsOf(settlement),
  table(["Goal", "Progress"], settlement.goals.map(goalRow)),
  table(["Settler", "Role", "Morale", "Needs", "Skills"], settlement.settlers.map(settlerRow)),
  table(["Composition", "Depth", "Played"], settlement.compositions.map(pieceRow)),
];

/**
 * The chronicle, the newest first.
 * @type {(settlement: Api.Settlement, calendar: Api.Calendar) => import("./layout.js").KeyedRow[]}
 */
export function chronicleRows({ chronicle }, calendar) {
  return [...chronicle].reverse().map((entry) => {
    const { text, day, year } = dateOf(calendar, Number(entry.game_ms));
    // Without months a date names its season, which is the settlement's own and not the calendar's.
    const date = calendar.months.length > 0 ? text : `${entry.season_name} ${day}, year ${year}`;
    return keyed(`${entry.number} ${entry.game_ms} ${entry.text}`, [
      html("time", {}, date),
      withNamesIsolated(entry.text),
    ]);
  });
}
