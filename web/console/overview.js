// The server's health, announcements, and what has happened lately.
import { dayName } from "../lib/calendar.js";
import { facts, html, update } from "../lib/dom.js";
import { dateAndHour, hourOf, roughly, words } from "../lib/format.js";
import { form, rowButton } from "./actions.js";
import { confirmed } from "./confirm.js";
import { field } from "./fields.js";
import { badge, card, realTime, stack, table, warning, wideCard, withDetail } from "./layout.js";
import { ask, change } from "./session.js";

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
  ];
}

/** @param {Api.Announcement} announcement */
function announcementRow({ id, text, author, time, real_time }) {
  async function cancel() {
    if (!(await confirmed("Withdraw this announcement?", "Withdraw", text))) return;
    await change("CancelAnnouncement", { id });
    return "The announcement will not be sent.";
  }
  const due = real_time ? realTime(String(Date.parse(real_time))) : dateAndHour(time);
  return [
    withDetail(text, `by ${author}`),
    due,
    rowButton("Withdraw", `announcement ${id}`, cancel),
  ];
}

function announceForm() {
  const message = field("Message", { required: true, maxlength: 280 });
  const when = field("When", { placeholder: "now" }, "+2h, dusk, or 2027-01-02T20:00Z");
  for (const { element } of [message, when]) element.classList.add("wide");
  return form("Announce", [message, when], async () => {
    const [text, at] = [message.text(), when.time()];
    if (!at && !(await confirmed("Send this to everyone now?", "Send", text))) return;
    const { scheduled } = await change("Announce", { text, at });
    message.input.value = "";
    return scheduled ? `Scheduled for ${dateAndHour(scheduled.time)}.` : "Announced.";
  });
}

/** @returns {import("./layout.js").View} */
export function overview() {
  const [summary, scheduled, latest] = [stack(), stack(), stack()];
  return {
    element: html(
      "div",
      { class: "view" },
      wideCard("Health", summary),
      card("Announcements", announceForm(), scheduled),
      card("Latest events", latest),
    ),
    async refresh({ status, world }) {
      update(summary, { ...status, time: 0, utc_ms: 0, sequence: 0 }, () => health(status));
      const [{ announcements }, { events }] = await Promise.all([
        ask("ListAnnouncements", {}),
        ask("ListEvents", { page_size: LATEST_EVENTS }),
      ]);
      update(scheduled, announcements, () => [
        table(["Scheduled", "Due", ""], announcements.map(announcementRow)),
      ]);
      const nowMs = Number(status.time.game_ms);
      const rows = events
        .toReversed()
        .map(({ game_ms, text, name }) => [
          `${dayName(world.calendar, Number(game_ms), nowMs)}, ${hourOf(Number(game_ms))}`,
          text || words(name),
        ]);
      update(latest, rows, () => [
        table(
          ["When", "What"],
          rows.map(([when, what]) => [html("time", {}, when), what]),
          "Nothing has happened yet.",
        ),
      ]);
    },
  };
}
