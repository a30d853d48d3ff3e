// Overrides in words, and on a time line.
import { dayName } from "../lib/calendar.js";
import { css } from "../lib/colour.js";
import { html } from "../lib/dom.js";
import {
  compassPoint,
  coordinates,
  countOf,
  dateAndHour,
  DAY_MS,
  enumWords,
  HOUR_MS,
  hourOf,
} from "../lib/format.js";
import { swatch } from "../lib/icons.js";
import { lookOf } from "../lib/kinds.js";
import { shareOf } from "../lib/numbers.js";
import { rowButton } from "./actions.js";
import { isolated } from "./bidi.js";
import { confirmPreview } from "./confirm.js";
import { nameOfZone } from "./known.js";
import { badge, keyed, table, withDetail } from "./layout.js";
import { change } from "./session.js";
import { bothLengths, dueTime } from "./times.js";

const AXIS_MARKS = 4;

/** @param {Api.Override} override */
export function describeOverride({ label, zone_id, path, storm }) {
  if (path)
    return `${storm ? isolated(storm) : label} from ${coordinates(path.start)}, going ${compassPoint(path.toward_deg)}`;
  return `${label} in ${zone_id === "all" ? "every zone" : isolated(nameOfZone(zone_id))}`;
}

/** @param {Api.Override} override */
const spanOf = ({ start, end, holds, real_start }) =>
  `${dueTime(start, real_start)} ${end ? `to ${dateAndHour(end)}` : holds}`;

/** @type {(heading: string, overrides: Api.Override[]) => import("../lib/dom.js").Child} */
export function overrideTable(heading, overrides) {
  const cell = (/** @type {Api.Override} */ each) =>
    withDetail(`#${each.id} ${describeOverride(each)}`, spanOf(each));
  return table(
    [heading],
    overrides.map((override) => keyed(override.id, [cell(override)])),
  );
}

/** @param {{id: string} | {all: true}} target */
export function clearOverrides(target) {
  return confirmPreview(async () => {
    const { overrides, cleared_count, precondition } = await change("ClearWeather", {
      ...target,
      dry_run: true,
    });
    if (cleared_count === 0) return "There is nothing left to clear.";
    const isOne = "id" in target;
    const counted = countOf(cleared_count, "override");
    return {
      title: isOne ? "Clear this override?" : `Clear ${cleared_count > 1 ? "all " : ""}${counted}?`,
      verb: isOne ? "Clear" : "Clear all",
      details: [
        "What is in force ends now, and stays in history. What is scheduled is cancelled.",
        overrideTable("Override", overrides),
        cleared_count > overrides.length && `And ${cleared_count - overrides.length} more.`,
      ],
      async act() {
        await change("ClearWeather", { ...target, precondition });
        return `Cleared ${isOne ? `override ${target.id}` : counted}.`;
      },
    };
  });
}

/**
 * From at most a day ago to past the last override's end, in four steps of a round length.
 * @type {(overrides: Api.Override[], nowMs: number) => {fromMs: number, stepMs: number}}
 */
function axisOf(overrides, nowMs) {
  const times = overrides.flatMap(({ start, end }) =>
    [start, end ?? start].map((time) => Number(time.game_ms)),
  );
  const earliest = Math.max(Math.min(nowMs, ...times), nowMs - DAY_MS);
  const latest = Math.max(nowMs + 6 * HOUR_MS, ...times);
  for (let stepMs = 3 * HOUR_MS; ; stepMs *= 2) {
    const fromMs = earliest - (earliest % Math.min(stepMs, DAY_MS));
    if (fromMs + AXIS_MARKS * stepMs > latest) return { fromMs, stepMs };
  }
}

/** @type {(overrides: Api.Override[], calendar: Api.Calendar, nowMs: number) => HTMLElement} */
export function timeline(overrides, calendar, nowMs) {
  const { fromMs, stepMs } = axisOf(overrides, nowMs);
  const along = (/** @type {number} */ ms) =>
    100 * shareOf(ms, fromMs, fromMs + AXIS_MARKS * stepMs);
  /** @type {(element: HTMLElement, ms: number) => HTMLElement} */
  function placed(element, ms) {
    element.style.left = `${along(ms)}%`;
    return element;
  }

  const marks = Array.from({ length: AXIS_MARKS }, (_, i) => {
    const ms = fromMs + i * stepMs;
    return placed(html("span", {}, ms % DAY_MS ? hourOf(ms) : dayName(calendar, ms, nowMs)), ms);
  });

  const items = overrides.map((override) => {
    const { id, start, end, status, author, reason, priority, event_id } = override;
    const bar = placed(html("i", { class: "bar" }), Number(start.game_ms));
    bar.style.right = `${end ? 100 - along(Number(end.game_ms)) : 0}%`;
    bar.style.background = css(lookOf(override).colour);
    bar.classList.toggle("endless", !end);
    const details = [
      `#${id} by ${event_id ? `the event ${event_id}` : isolated(author)}`,
      priority !== 0 && `priority ${priority}`,
      isolated(reason),
    ];
    const lengthMs = end && Number(end.game_ms) - Number(start.game_ms);
    return html(
      "li",
      { "data-key": id },
      html(
        "div",
        {},
        swatch(override),
        html("b", {}, describeOverride(override)),
        " ",
        badge(
          enumWords(status, "OVERRIDE_STATUS"),
          status === "OVERRIDE_STATUS_IN_FORCE" ? "good" : undefined,
        ),
        html("small", {}, spanOf(override)),
        html("small", {}, lengthMs ? bothLengths(lengthMs) : ""),
        html("small", {}, details.filter(Boolean).join(" · ")),
      ),
      html("div", { class: "track" }, bar, placed(html("i", { class: "present" }), nowMs)),
      rowButton("Clear", `override ${id}`, () => clearOverrides({ id }), true),
    );
  });
  const axis = html(
    "li",
    { "aria-hidden": "true" },
    html("div", { class: "track axis" }, ...marks),
  );
  return html("ol", { class: "timeline" }, axis, ...items);
}
