// Every change that an operator has made, the newest first.
import { html, update } from "../lib/dom.js";
import { dateAndHour } from "../lib/format.js";
import { typed, withNamesIsolated } from "./bidi.js";
import { keyed, pager, stack, table, wideCard, withDetail } from "./layout.js";
import { ask } from "./session.js";
import { realTime } from "./times.js";

const PAGE_SIZE = 50;

/** @type {[action: RegExp, lead: RegExp][]} What comes before the text that an operator typed. */
const LEADS = [
  [/^announce$/, /^/],
  [/^(announcement|player (kick|ban|unban))/, /^.*?: /],
  [/^weather/, /^.*?; reason: /],
];

/** @param {Api.AuditEntry} entry */
function detailOf({ action, detail }) {
  const lead = LEADS.find(([each]) => each.test(action))?.[1].exec(detail)?.[0] ?? detail;
  return html("span", {}, withNamesIsolated(lead), typed(detail.slice(lead.length)));
}

/** @param {Api.AuditEntry} entry */
const rowOf = (entry) =>
  keyed(entry.id, [
    withDetail(realTime(entry.utc_ms), dateAndHour(entry.time)),
    typed(entry.author),
    html("b", {}, entry.action),
    entry.detail && detailOf(entry),
  ]);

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
      const entries = await pages.load(async (page_token) => {
        const reply = await ask("ListAudit", { page_size: PAGE_SIZE, page_token });
        return [reply.entries, reply.next_page_token];
      });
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
