// Questions that are asked before something that cannot be undone.
import { ApiError, hasReason, ignoreRefusal } from "../lib/api.js";
import { button, html } from "../lib/dom.js";
import { singleClick, wordsOf } from "./actions.js";
import { warning } from "./layout.js";

/** @typedef {import("./actions.js").Outcome} Outcome */

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} verb The label of the button that goes ahead.
 * @property {import("../lib/dom.js").Child[]} details
 * @property {import("./fields.js").Field[]} [fields] What the operator adds to the answer.
 * @property {import("./actions.js").Action} act
 */

export const OUTDATED = "preview_outdated";
const CHANGED = "Things changed while you were deciding, so that was not done.";

/**
 * Asks, and acts on a yes. Cancel has the focus, so that an extra press of Enter does no harm.
 *
 * A dialog with fields stays until the server accepts them, and shows a refusal beside them. Any
 * other closes at once, since its action may be a long move that the operator wants to stop.
 * @param {Question} question
 * @returns {Promise<Outcome>}
 */
export async function confirm({ title, verb, details, fields = [], act }) {
  const dialog = html("dialog", { "aria-label": title });
  const errorLine = html("p", { class: "error", role: "alert" });
  const cancel = singleClick(button("Cancel", () => dialog.close(), { autofocus: true }));
  const accept = singleClick(html("button", { class: "primary risky" }, verb));
  const form = html(
    "form",
    { class: "stack" },
    html("h2", {}, title),
    ...details.map((each) => each && (typeof each === "string" ? html("p", {}, each) : each)),
    ...fields.map(({ element }) => element),
    errorLine,
    html("div", { class: "row" }, cancel, accept),
  );
  dialog.append(form);

  /** @type {Promise<Outcome> | undefined} */
  let acting;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (acting) return;
    acting = act();
    if (fields.length === 0) dialog.close();
    errorLine.textContent = "";
    accept.ariaDisabled = "true";
    // What is on its way to the server can no longer be called back.
    cancel.textContent = "Close";
    try {
      await acting;
    } catch (error) {
      if (dialog.open && !hasReason(error, OUTDATED)) {
        acting = undefined;
        accept.ariaDisabled = null;
        cancel.textContent = "Cancel";
        errorLine.textContent = wordsOf(error);
        return;
      }
      ignoreRefusal(error);
    }
    dialog.close();
  });

  document.body.append(dialog);
  dialog.showModal();
  dialog.scrollTop = 0;
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
  dialog.remove();
  return acting;
}

/**
 * Asks about a preview, whose `act` sends the server a precondition. If the server finds that the
 * effect is no longer the one that was shown, this previews and asks again.
 * @param {() => Promise<Question | string>} preview Gives a sentence if there is nothing to do.
 * @returns {Promise<Outcome>}
 */
export async function confirmPreview(preview) {
  for (let isRepeat = false; ; isRepeat = true) {
    const question = await preview().catch((error) => {
      if (isRepeat && error instanceof ApiError) return wordsOf(error);
      throw error;
    });
    if (typeof question === "string")
      return isRepeat ? { warning: `${CHANGED} ${question}` } : question;
    const news = isRepeat && warning(`${CHANGED} This is what would happen now.`);
    try {
      return await confirm({ ...question, details: [news, ...question.details] });
    } catch (error) {
      if (!hasReason(error, OUTDATED)) throw error;
    }
  }
}
