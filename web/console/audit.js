// Every change that an operator has made, the newest first.
import { html, update } from "../lib/dom.js";
import { dateAndHour } from "../lib/format.js";
import { pager, realTime, stack, table, wideCard, withDetail } from "./layout.js";
import { ask } from "./session.js";

const PAGE_SIZE = 50;

/** @param {Api.AuditEntry} entry */
const rowOf = ({ utc_ms, time, author, action, detail }) => [
  withDetail(realTime(utc_ms), dateAndHour(time)),
  author,
  html("b", {}, action),
  detail,
];

/** @type {(refreshSoon: () => void) => import("./layout.js").View} */
export function auditView(refreshSoon) {
  const list = stack();
  const pages = pager(refreshSoon, ["Newer", "Older"]);
  return {
    element: html(
      "div",
      { class: "view audit" },
      wideCard("Changes by operators", list, pages.element),
    ),
    async refresh() {
      const { entries, next_page_token } = await ask("ListAudit", {
        page_size: PAGE_SIZE,
        page_token: pages.token(),
      });
      pages.offer(next_page_token);
      update(list, entries, () => [
        table(
          ["When", "Who", "Action", "Detail"],
          entries.map(rowOf),
          "Nothing has been changed yet.",
        ),
      ]);
    },
  };
}
