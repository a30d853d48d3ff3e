// Buttons and forms that do something on the server, and how their outcome is told. Every one of
// them acts once for one gesture, however quickly the server answers.
import { ApiError } from "../lib/api.js";
import { button, html } from "../lib/dom.js";
import { withNamesIsolated } from "./bidi.js";
import { dismiss, toast } from "./toast.js";

/** Two taps, or two presses of Enter, within this time are one gesture. */
const GESTURE_MS = 500;

/**
 * What to tell the operator, or nothing if they have backed out. A warning stays on the screen.
 * @typedef {string | {warning: string} | void} Outcome
 * @typedef {() => Promise<Outcome>} Action
 */

/** Gets the event "done" after each action, since what the page shows may then be old. */
export const actionEvents = new EventTarget();

/**
 * Makes a button deaf to the second click of a double click. That may land on another button than
 * the first did, in a dialog that has just opened or under one that has just closed.
 * @template {HTMLElement} E
 * @param {E} control
 */
export function singleClick(control) {
  control.dataset.singleClick = "";
  return control;
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

const isGuarded = (/** @type {Event} */ { target }) =>
  target instanceof Element && target.closest("[data-single-click]");
addEventListener("click", (event) => event.detail > 1 && isGuarded(event) && swallow(event), true);
addEventListener(
  "keydown",
  (event) => event.repeat && event.key === "Enter" && swallow(event),
  true,
);

/**
 * A refusal as a sentence. A bug is still thrown.
 * @param {unknown} error
 */
export function wordsOf(error) {
  if (!(error instanceof ApiError)) throw error;
  return withNamesIsolated(error.message.charAt(0).toUpperCase() + error.message.slice(1));
}

/**
 * A busy button ignores presses, but is not disabled, which would lose the keyboard's place.
 * @param {HTMLElement} control
 * @param {Action} action
 * @param {HTMLElement} [errorLine] Shows a refusal, unless the operator has left its page.
 */
async function run(control, action, errorLine) {
  if (control.ariaDisabled === "true") return;
  control.ariaDisabled = "true";
  errorLine?.replaceChildren();
  const gesture = new Promise((resolve) => setTimeout(resolve, GESTURE_MS));
  /** @type {Outcome} */
  let outcome = undefined;
  try {
    outcome = await action();
    if (typeof outcome === "string") toast(outcome);
    else if (outcome) toast(outcome.warning, true);
  } catch (error) {
    dismiss(); // An earlier action's success would be taken for this one's.
    if (errorLine && control.offsetParent) errorLine.textContent = wordsOf(error);
    else toast(wordsOf(error), true);
  } finally {
    actionEvents.dispatchEvent(new Event("done"));
    if (outcome) await gesture;
    control.ariaDisabled = null;
  }
}

/**
 * @param {string} label
 * @param {Action} action
 * @param {import("../lib/dom.js").Attributes} [attributes]
 */
export function actionButton(label, action, attributes) {
  /** @param {Event} event */
  const onClick = (event) => run(/** @type {HTMLElement} */ (event.currentTarget), action);
  return singleClick(button(label, onClick, attributes));
}

/**
 * A button in a row of a list, whose name says which row it is in.
 * @type {(label: string, subject: string, action: Action, isRisky?: boolean) => HTMLButtonElement}
 */
export function rowButton(label, subject, action, isRisky = false) {
  const name = `${label} ${subject}`;
  return actionButton(label, action, {
    "aria-label": name,
    "data-key": name,
    class: isRisky && "risky",
  });
}

/**
 * Once its action is done a form starts afresh, so that nothing which was typed for one change
 * slips into the next. After a refusal it keeps what was typed.
 * @type {(label: string, fields: import("./fields.js").Field[], action: Action) => HTMLFormElement}
 */
export function form(label, fields, action) {
  const errorLine = html("p", { class: "error", role: "alert" });
  const submit = singleClick(html("button", { class: "primary" }, label));
  const element = html(
    "form",
    { class: "stack" },
    html("div", { class: "fields" }, ...fields.map((field) => field.element)),
    errorLine,
    html("div", { class: "row" }, submit),
  );
  async function actAndReset() {
    const resets = fields.map((field) => field.prepareReset());
    const outcome = await action();
    if (outcome) for (const reset of resets) reset();
    return outcome;
  }
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    run(submit, actAndReset, errorLine);
  });
  return element;
}

/** @type {(outcome: string, reply: {not_saved: string}) => Outcome} */
export const withSaveWarning = (outcome, { not_saved }) =>
  not_saved ? { warning: `${outcome} This is not on disk yet: ${not_saved}` } : outcome;
