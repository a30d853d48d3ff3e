// Buttons and forms that do something on the server, and how their outcome is told.
import { ApiError } from "../lib/api.js";
import { button, byId, html } from "../lib/dom.js";

const TOAST_MS = 8000;

/**
 * Returns what to tell the operator, or nothing if there is nothing to tell.
 * @typedef {() => Promise<string | void>} Action
 */

/** Gets the event "done" after each action, since what the page shows may then be old. */
export const actionEvents = new EventTarget();

/** @type {ReturnType<typeof setTimeout> | undefined} */
let toastTimer;

/** @param {string} text */
export function toast(text, failed = false) {
  const element = byId("toast");
  element.textContent = text;
  element.classList.toggle("failed", failed);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (element.textContent = ""), TOAST_MS);
}

/**
 * A busy button ignores presses, but is not disabled, which would lose the keyboard's place.
 * @param {HTMLElement} control
 * @param {Action} action
 * @param {(text: string) => void} onRefusal
 */
async function run(control, action, onRefusal) {
  if (control.ariaDisabled === "true") return;
  control.ariaDisabled = "true";
  try {
    const outcome = await action();
    if (outcome) toast(outcome);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    onRefusal(error.message.charAt(0).toUpperCase() + error.message.slice(1));
  } finally {
    control.ariaDisabled = null;
    actionEvents.dispatchEvent(new Event("done"));
  }
}

/**
 * @param {string} label
 * @param {Action} action
 * @param {import("../lib/dom.js").Attributes} [attributes]
 */
export function actionButton(label, action, attributes) {
  const control = button(
    label,
    () => run(control, action, (text) => toast(text, true)),
    attributes,
  );
  return control;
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

/** @type {(label: string, fields: {element: HTMLElement}[], action: Action) => HTMLFormElement} */
export function form(label, fields, action) {
  const error = html("p", { class: "error", role: "alert" });
  const submit = html("button", { class: "primary" }, label);
  const element = html(
    "form",
    { class: "stack" },
    html("div", { class: "fields" }, ...fields.map((field) => field.element)),
    error,
    html("div", { class: "row" }, submit),
  );
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    error.textContent = "";
    run(submit, action, (text) => (error.textContent = text));
  });
  return element;
}

/** @type {(outcome: string, reply: {not_saved: string}) => string} */
export const withSaveWarning = (outcome, { not_saved }) =>
  not_saved ? `${outcome} This is not on disk yet: ${not_saved}` : outcome;
