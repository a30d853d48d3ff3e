// The server's health, announcements, and what has happened lately.
import { dayName } from "../lib/calendar.js";
import { facts, html, update } from "../lib/dom.js";
import { hourOf, roughly, words } from "../lib/format.js";
import { form, rowButton } from "./actions.js";
import { isolated, typed, withNamesIsolated } from "./bidi.js";
import { confirm } from "./confirm.js";
import { field, momentField } from "./fields.js";
import {
  badge,
  card,
  keyed,
  note,
  row,
  stack,
  table,
  warning,
  wideCard,
  withDetail,
} from "./layout.js";
import { ask, change } from "./session.js";
import { dueTime } from "./times.js";

const LATEST_EVENTS = 12;

/** @param {Api.GetStatusResponse} status */
function health(status) {
  const behindMs = Number(status.system_clock_behind_ms);
  const count = (/** @type {number} */ value) => value.toLocaleString("en");
  return [
    status.store_error && warning(`The world cannot be saved: ${status.store_error}`),
    behindMs > 0 &&
      warning(
        `The machine's clock is ${roughly(behindMs)} behind a time that the world has stored.`,
      ),
    facts([
      ["Storage", status.store_error ? badge("Failing", "bad") : badge("Healthy", "good")],
      ["Players online", count(status.players)],
      ["Watchers", count(status.watchers)],
      ["Overrides", count(status.override_count)],
      ["Settlements", count(status.settlement_count)],
      ["Zones", count(status.zone_count)],
      ["Rules", `Revision ${status.revision}`],
    ]),
    note(`Almanac ${status.version}`),
  ];
}

/** @param {Api.Announcement} announcement */
function announcementRow({ id, text, author, time, real_time }) {
  const withdraw = () =>
    confirm({
      title: "Withdraw this announcement?",
      verb: "Withdraw",
      details: [html("p", {}, typed(text))],
      async act() {
        await change("CancelAnnouncement", { id });
        return "The announcement will not be sent.";
      },
    });
  return keyed(id, [
    withDetail(typed(text), `Due ${dueTime(time, real_time)} · by ${isolated(author)}`),
    row(rowButton("Withdraw", `announcement ${id}`, withdraw)),
  ]);
}

function announceForm() {
  const message = field("Message", { required: true, maxlength: 280 });
  message.element.classList.add("wide");
  const when = momentField("When");
  const element = form("Announce", [message, when], async () => {
    const [text, at] = [message.text() ?? "", when.time()];
    async function act() {
      const { scheduled } = await change("Announce", { text, at });
      return scheduled
        ? `Scheduled for ${dueTime(scheduled.time, scheduled.real_time)}.`
        : "Announced.";
    }
    if (at) return act();
    const details = [html("p", {}, typed(text))];
    return confirm({ title: "Send this to everyone now?", verb: "Send", details, act });
  });
  return { element, refresh: when.explain };
}

/** @type {(event: Api.Event, calendar: Api.Calendar, nowMs: number) => import("./layout.js").KeyedRow} */
function eventRow({ sequence, kind, game_ms, text, name }, calendar, nowMs) {
  const ms = Number(game_ms);
  return keyed(sequence, [
    html("time", {}, `${dayName(calendar, ms, nowMs)}, ${hourOf(ms)}`),
    kind === "EVENT_KIND_ANNOUNCEMENT" ? typed(text) : withNamesIsolated(text || words(name)),
  ]);
}

/** @returns {import("./layout.js").View} */
export function overview() {
  const [summary, scheduled, latest] = [stack(), stack(), stack()];
  const announce = announceForm();
  return {
    element: html(
      "div",
      { class: "view" },
      wideCard("Health", summary),
      card("Announcements", announce.element, scheduled),
      card("Latest events", latest),
    ),
    async refresh({ status, world }) {
      announce.refresh();
      update(summary, { ...status, time: 0, utc_ms: 0, sequence: 0 }, () => health(status));
      const [{ announcements }, { events }] = await Promise.all([
        ask("ListAnnouncements", {}),
        ask("ListEvents", { page_size: LATEST_EVENTS }),
      ]);
      update(scheduled, announcements, () => [
        table(["Scheduled", ""], announcements.map(announcementRow)),
      ]);
      const nowMs = Number(status.time.game_ms);
      update(latest, [events, status.time.day, world.revision], () => [
        table(
          ["When", "What"],
          events.toReversed().map((event) => eventRow(event, world.calendar, nowMs)),
          "Nothing has happened yet.",
        ),
      ]);
    },
  };
}
