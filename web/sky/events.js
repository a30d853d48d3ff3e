// What the calendar holds, and the news that arrives while the page is open.
import { shortDate } from "../lib/calendar.js";
import { byId, html, setText, update } from "../lib/dom.js";
import { hourOf, roughly, words } from "../lib/format.js";
import { watch } from "./stream.js";

/** @typedef {import("../lib/world.js").World} World */

const FIRST_LISTED = 5;
const MOST_NEWS = 3;
const NEWS_KEEPS_MS = 5 * 60_000;
/** @type {Api.EventKind[]} */
const NEWS_KINDS = [
  "EVENT_KIND_ANNOUNCEMENT",
  "EVENT_KIND_SCHEDULED",
  "EVENT_KIND_SCHEDULED_WARNING",
];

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

/** @type {(world: World, events: Api.ComingEvent[], nowMs: number) => void} */
export function showComingEvents({ calendar }, events, nowMs) {
  const coming = events.filter(({ time }) => Number(time.game_ms) >= nowMs);
  const rows = coming.slice(0, showsAll ? undefined : FIRST_LISTED).map((event) => {
    const ms = Number(event.time.game_ms);
    const hour = event.kind === "EVENT_KIND_SCHEDULED" ? `, ${hourOf(ms)}` : "";
    return {
      day: String(event.time.date.day),
      title: titleOf(calendar, event),
      when: `${shortDate(calendar, ms)}${hour} · in ${roughly(ms - nowMs)}`,
    };
  });
  update(byId("events"), rows, () => [
    ...rows.map(({ day, title, when }) =>
      html(
        "li",
        {},
        html("b", { class: "leaf", "aria-hidden": "true" }, day),
        html("div", {}, title, html("small", {}, when)),
      ),
    ),
    rows.length === 0 && html("li", { class: "faint" }, "Nothing is on the calendar."),
  ]);
  byId("more-events").hidden = coming.length <= FIRST_LISTED;
  setText(byId("more-events"), showsAll ? "Show fewer" : `Show all ${coming.length}`);
}

/** @param {Api.Event} event */
function showNews({ game_ms, text }) {
  const news = byId("news");
  const item = html("li", {}, html("time", {}, hourOf(Number(game_ms))), text);
  news.prepend(item);
  news.children[MOST_NEWS]?.remove();
  setTimeout(() => item.remove(), NEWS_KEEPS_MS);
}

/**
 * @param {() => void} onReload
 * @returns {() => void} Stops watching.
 */
export function watchEvents(onReload) {
  let cursor = "";
  return watch("WatchEvents", {
    query: () => Object.fromEntries(cursor ? [["after_sequence", cursor]] : []),
    silenceMs: 30_000,
    onMessage(message) {
      cursor = message.cursor;
      message.events
        .filter(({ kind, text }) => text && NEWS_KINDS.includes(kind))
        .forEach(showNews);
      if (message.events.some(({ kind }) => kind === "EVENT_KIND_RELOAD")) onReload();
    },
    onBreak({ code }) {
      // A cursor that is too old, or of a world that was replaced, will never be accepted.
      if (code !== "unreachable" && code !== "unavailable") cursor = "";
    },
  });
}
