import { button, html } from "../lib/dom.js";

/**
 * Asks before something that cannot be undone. Cancel has the focus, so that an extra press of
 * Enter does no harm.
 * @param {string} question
 * @param {string} verb The label of the button that goes ahead.
 * @param {...import("../lib/dom.js").Child} details
 * @returns {Promise<boolean>}
 */
export function confirmed(question, verb, ...details) {
  const dialog = html("dialog", { "aria-label": question });
  const answers = html(
    "div",
    { class: "row" },
    button("Cancel", () => dialog.close(), { autofocus: true }),
    button(verb, () => dialog.close("yes"), { class: "primary risky" }),
  );
  const paragraphs = details.map(
    (each) => each && (typeof each === "string" ? html("p", {}, each) : each),
  );
  dialog.append(html("div", { class: "stack" }, html("h2", {}, question), ...paragraphs, answers));
  document.body.append(dialog);
  dialog.showModal();
  dialog.scrollTop = 0;
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}
