// The banners for announcements and festivals that arrive while the page is open. A banner says
// that something is happening now, so it goes when the clock moves away from it, by whatever means.
import { datesAhead, dayName } from "../lib/calendar.js";
import { byId, html, update } from "../lib/dom.js";
import { HOUR_MS, hourOf } from "../lib/format.js";
import { watch } from "./stream.js";

const MOST_SHOWN = 3;
const MOST_KEPT = 100;
const KEEPS_REAL_MS = 5 * 60_000;
const KEEPS_GAME_MS = 12 * HOUR_MS;
/** On a clock so fast that twelve hours pass sooner than this, a banner stays to be read. */
const READING_SECONDS = 20;

/** @type {Api.EventKind[]} */
const KINDS = [
  "EVENT_KIND_ANNOUNCEMENT",
  "EVENT_KIND_SCHEDULED",
  "EVENT_KIND_SCHEDULED_WARNING",
  "EVENT_KIND_ALERT",
  "EVENT_KIND_ALERT_CANCELLED",
  "EVENT_KIND_SKIP",
  "EVENT_KIND_REWIND",
  "EVENT_KIND_RELOAD",
];

/**
 * @typedef {object} Banner
 * @property {Api.Event} event
 * @property {boolean} isSkipped A skip passed it, and dated it at the skip's destination.
 * @property {number} arrivedAt By `Date.now()`, which goes on while the machine sleeps.
 */

/** @type {Banner[]} The oldest first. */
let banners = [];

/** @param {Api.Event[]} events Those of one message, in which a skip comes with all that it passed. */
function take(events) {
  let skippedTo = "";
  for (const event of events) {
    const { kind, name, place_id, text, game_ms } = event;
    if (kind === "EVENT_KIND_REWIND") {
      skippedTo = "";
      banners = banners.filter((banner) => Number(banner.event.game_ms) < Number(game_ms));
    } else if (kind === "EVENT_KIND_SKIP") {
      skippedTo = game_ms;
    } else if (kind !== "EVENT_KIND_RELOAD" && text) {
      // An event replaces its warning, and its own last occurrence.
      if (name)
        banners = banners.filter(({ event }) => event.name !== name || event.place_id !== place_id);
      const isSkipped = kind === "EVENT_KIND_SCHEDULED" && game_ms === skippedTo;
      banners.push({ event, isSkipped, arrivedAt: Date.now() });
    }
  }
  banners = banners.slice(-MOST_KEPT);
}

/**
 * @param {Api.Calendar} calendar
 * @param {Api.Sky} sky
 * @param {Api.ComingEvent[]} underWay
 * @param {number} nowMs
 */
export function showNews(calendar, sky, underWay, nowMs) {
  const keepsMs = Math.max(KEEPS_GAME_MS, sky.game_ms_per_second * READING_SECONDS);
  const current = banners.flatMap(({ event, isSkipped, arrivedAt }) => {
    const begun = isSkipped ? underWay.find(({ name }) => name === event.name)?.time : event;
    if (!begun || (event.place_id && event.zone_id !== sky.zone_id)) return [];
    const ms = Number(begun.game_ms);
    if (nowMs - ms >= keepsMs || Date.now() - arrivedAt >= KEEPS_REAL_MS) return [];
    const day = datesAhead(ms, nowMs) < 0 ? `${dayName(calendar, ms, nowMs)}, ` : "";
    return { key: event.sequence, when: `${day}${hourOf(ms)}`, text: event.text };
  });
  const shown = current.slice(-MOST_SHOWN).reverse();
  // With its key, a banner that stays is not touched, so a screen reader does not repeat it.
  update(byId("news"), shown, () =>
    shown.map(({ key, when, text }) =>
      html("li", { "data-key": key }, html("time", {}, when), html("bdi", {}, text)),
    ),
  );
}

/**
 * @param {() => void} onReload Called when the rules may have changed.
 * @returns {() => void} Stops watching.
 */
export function watchNews(onReload) {
  let cursor = "";
  return watch("WatchEvents", {
    query() {
      /** @type {[string, string][]} */
      const query = KINDS.map((kind) => ["kinds", kind]);
      return cursor ? [...query, ["after_sequence", cursor]] : query;
    },
    silenceMs: 30_000,
    onMessage(message) {
      cursor = message.cursor;
      take(message.events);
      if (message.events.some(({ kind }) => kind === "EVENT_KIND_RELOAD")) onReload();
    },
    onBreak({ code }) {
      // A cursor that is too old, or of a world that was replaced, will never be accepted.
      if (code !== "out_of_range" && code !== "invalid_argument") return;
      cursor = "";
      banners = [];
      onReload();
    },
  });
}
