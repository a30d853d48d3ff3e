// Webhooks, which send events to Discord or to another server.
import { button, html, update } from "../lib/dom.js";
import { countOf } from "../lib/format.js";
import { form, rowButton, singleClick } from "./actions.js";
import { isolated, typed } from "./bidi.js";
import { confirm } from "./confirm.js";
import { copyable } from "./copyable.js";
import { choice, field } from "./fields.js";
import { badge, card, keyed, note, row, stack, table, wideCard, withDetail } from "./layout.js";
import { ask, author } from "./session.js";

/** @returns {import("./layout.js").View} */
export function webhooksView() {
  const name = field("Name", { maxlength: 32, required: true });
  const url = field(
    "URL",
    { type: "url", required: true },
    "It is a secret, and is not shown again",
  );
  const format = choice("Format");
  format.offer([
    ["discord", "Discord"],
    ["json", "Signed JSON"],
  ]);
  const kinds = field(
    "Events",
    { placeholder: "season, alert" },
    "Leave it empty for the format’s usual ones",
  );
  const list = stack();
  const secrets = stack();

  async function add() {
    const { webhook, secret } = await ask("AddWebhook", {
      author: author(),
      name: name.text(),
      url: url.text(),
      format: format.select.value,
      kinds: (kinds.text() ?? "").split(/[\s,]+/).filter(Boolean),
    });
    if (secret) {
      const shown = card(
        `Secret of ${isolated(webhook.name)}`,
        note("Copy it now, for the receiver to verify signatures with. It is not shown again."),
        copyable("Secret", secret),
        row(singleClick(button("Hide", () => shown.remove()))),
      );
      secrets.prepend(shown);
    }
    return `Added ${isolated(webhook.name)}.`;
  }

  /** @param {string} name */
  async function test(name) {
    const { error } = await ask("TestWebhook", { author: author(), name });
    return error
      ? { warning: `The test of ${isolated(name)} failed: ${error}.` }
      : `The receiver of ${isolated(name)} took the test message.`;
  }

  /** @param {string} name */
  const remove = (name) =>
    confirm({
      title: `Remove the webhook ${isolated(name)}?`,
      verb: "Remove",
      details: ["Its URL is forgotten, and events that it has not had yet are not sent."],
      async act() {
        await ask("RemoveWebhook", { author: author(), name });
        return `Removed ${isolated(name)}.`;
      },
    });

  /** @param {Api.Webhook} webhook */
  const rowOf = ({ name, format, kinds, lag, last_error }) =>
    keyed(name, [
      withDetail(typed(name), format),
      kinds.join(", ") || "all",
      countOf(Number(lag), "event"),
      last_error ? withDetail(badge("Failing", "bad"), last_error) : "None",
      row(
        rowButton("Test", name, () => test(name)),
        rowButton("Remove", name, () => remove(name), true),
      ),
    ]);

  return {
    element: html(
      "div",
      { class: "view" },
      wideCard("Webhooks", list),
      card("Add a webhook", form("Add", [name, url, format, kinds], add)),
      secrets,
    ),
    async refresh() {
      const { webhooks } = await ask("ListWebhooks", { author: author() });
      update(
        list,
        webhooks.map((each) => ({ ...each, retry_in_ms: "" })),
        () => [
          table(
            ["Name", "Events", "Lag", "Last error", ""],
            webhooks.map(rowOf),
            "There are none.",
          ),
        ],
      );
    },
  };
}
