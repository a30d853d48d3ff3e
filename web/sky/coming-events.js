// What the calendar holds: the events that are under way, and those to come.
import { dateOf, datesAhead, shortDate } from "../lib/calendar.js";
import { byId, html, setText, update } from "../lib/dom.js";
import { DAY_MS, hourOf, MINUTE_MS, roughly, words } from "../lib/format.js";

const FIRST_LISTED = 5;

let showsAll = false;
byId("more-events").addEventListener("click", () => (showsAll = !showsAll));

/**
 * An event's own sentence is written for when it happens, which suits only a festival's.
 * @type {(calendar: Api.Calendar, event: Api.ComingEvent) => string}
 */
function titleOf({ moons, seasons }, { kind, name, text, moon_id }) {
  if (kind === "EVENT_KIND_MOON") {
    const moon = moons.length > 1 && moons.find(({ id }) => id === moon_id);
    return `${words(name)} moon${moon ? `: ${words(moon.name || moon.id)}` : ""}`;
  }
  const season = kind === "EVENT_KIND_SEASON" && seasons.find(({ id }) => id === name);
  return season ? `First day of ${season.name}` : text || words(name);
}

/** @type {(calendar: Api.Calendar, event: Api.ComingEvent, nowMs: number) => string} */
function startOf(calendar, { kind, time }, nowMs) {
  const ms = Number(time.game_ms);
  const hour = kind === "EVENT_KIND_SCHEDULED" ? `, ${hourOf(ms)}` : "";
  const dates = datesAhead(ms, nowMs);
  const today = `in ${roughly(Math.max(MINUTE_MS, ms - nowMs))}`;
  const wait = [today, "tomorrow"][dates] ?? `in ${roughly(dates * DAY_MS)}`;
  return `${shortDate(calendar, ms)}${hour} · ${wait}`;
}

/** @type {(calendar: Api.Calendar, endMs: number, nowMs: number) => string} */
function endOf(calendar, endMs, nowMs) {
  // An end at midnight belongs to the day before it.
  const lastMs = endMs - 1;
  const hour = endMs % DAY_MS ? hourOf(endMs) : "midnight";
  const day = ["", " tomorrow"][datesAhead(lastMs, nowMs)] ?? ` on ${shortDate(calendar, lastMs)}`;
  return `Under way until ${hour}${day}`;
}

/**
 * Whether an event has begun since the list was made.
 * @type {(list: Api.ListComingEventsResponse, nowMs: number) => boolean}
 */
export const hasMovedOn = ({ events }, nowMs) =>
  events.length > 0 && Number(events[0].time.game_ms) < nowMs;

/** @type {(calendar: Api.Calendar, list: Api.ListComingEventsResponse, nowMs: number) => void} */
export function showComingEvents(calendar, list, nowMs) {
  const underWay = list.under_way.filter(({ end }) => Number(end?.game_ms) > nowMs);
  // A festival that is under way is not also listed for next year.
  const coming = list.events.filter(
    ({ kind, name, time }) =>
      Number(time.game_ms) >= nowMs &&
      !underWay.some((event) => event.kind === kind && event.name === name),
  );
  const all = [...underWay, ...coming];
  const rows = all.slice(0, showsAll ? undefined : FIRST_LISTED).map((event, i) => {
    const isUnderWay = i < underWay.length;
    return {
      isUnderWay,
      day: String(dateOf(calendar, Number(event.time.game_ms)).day),
      title: titleOf(calendar, event),
      when: isUnderWay
        ? endOf(calendar, Number(event.end?.game_ms), nowMs)
        : startOf(calendar, event, nowMs),
    };
  });
  update(byId("events"), rows, () => [
    ...rows.map(({ isUnderWay, day, title, when }) =>
      html(
        "li",
        {},
        html("b", { class: isUnderWay ? "leaf under-way" : "leaf", "aria-hidden": "true" }, day),
        html("div", {}, html("bdi", {}, title), html("small", {}, when)),
      ),
    ),
    rows.length === 0 && html("li", { class: "faint" }, "Nothing is on the calendar."),
  ]);
  byId("more-events").hidden = all.length <= FIRST_LISTED;
  setText(byId("more-events"), showsAll ? "Show fewer" : `Show all ${all.length}`);
}
