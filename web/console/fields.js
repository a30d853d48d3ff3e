// Labelled inputs. One that is left empty reads as undefined, so the server applies its default.
import { html, setText, update } from "../lib/dom.js";
import { bothLengths, gameMsOf } from "./times.js";

/** @typedef {import("../lib/dom.js").Attributes} Attributes */

/**
 * @typedef {object} Field
 * @property {HTMLElement} element
 * @property {() => () => void} prepareReset Gives what puts the default back. That spares a field
 *   which has been edited meanwhile, as it may be while the server is slow.
 */

const MOST_INT32 = 2 ** 31 - 1;

let count = 0;

/** @type {(label: string, control: HTMLElement, hint?: HTMLElement) => HTMLElement} */
function labelled(label, control, hint) {
  const id = (control.id = `field-${++count}`);
  if (hint) control.setAttribute("aria-describedby", (hint.id = `${id}-hint`));
  return html("div", { class: "field" }, html("label", { for: id }, label), control, hint);
}

/** @type {(control: HTMLElement, reset: () => void) => Field["prepareReset"]} */
function resetUnlessEdited(control, reset) {
  let edits = 0;
  control.addEventListener("input", () => edits++);
  return () => {
    const editsThen = edits;
    return () => {
      if (edits !== editsThen) return;
      reset();
      control.dispatchEvent(new Event("input", { bubbles: true }));
    };
  };
}

/**
 * @param {string} label
 * @param {Attributes} attributes
 * @param {string} [hint]
 */
export function field(label, attributes = {}, hint) {
  const input = html("input", {
    autocomplete: "off",
    autocapitalize: "off",
    dir: "auto",
    ...attributes,
  });
  const text = () => input.value.trim() || undefined;
  // The browser takes a space for a value.
  input.addEventListener("input", () =>
    input.setCustomValidity(input.required && input.value && !text() ? "This is blank." : ""),
  );
  const hintLine = html("small", {}, hint);
  return {
    element: labelled(label, input, hintLine),
    prepareReset: resetUnlessEdited(input, () => (input.value = input.defaultValue)),
    input,
    hintLine,
    text,
    number: () => (text() === undefined ? undefined : input.valueAsNumber),
    /** As a Moment or a Duration, which the server reads. */
    time: () => (text() === undefined ? undefined : { text: text() }),
  };
}

/** @typedef {(label: string, attributes?: Attributes, hint?: string) => ReturnType<typeof field>} MakeField */

/** @type {MakeField} */
export const numberField = (label, attributes, hint) =>
  field(label, { type: "number", step: "any", ...attributes }, hint);

/** @type {MakeField} */
export function integerField(label, attributes, hint) {
  const made = numberField(
    label,
    { step: 1, min: -MOST_INT32, max: MOST_INT32, ...attributes },
    hint,
  );
  const { input } = made;
  input.addEventListener("input", () => {
    const { stepMismatch, rangeOverflow, rangeUnderflow } = input.validity;
    const [least, most] = [input.min, input.max].map((end) => Number(end).toLocaleString("en"));
    const isBad = stepMismatch || rangeOverflow || rangeUnderflow;
    input.setCustomValidity(isBad ? `Give a whole number from ${least} to ${most}.` : "");
  });
  return made;
}

/**
 * A field whose hint says, while a length is typed, how long that is on both clocks.
 * @param {"length" | "moment"} kind A moment holds a length only after a plus sign.
 * @param {string} label
 * @param {Attributes} attributes
 * @param {string} hint
 */
export function timeField(kind, label, attributes, hint) {
  const made = field(label, attributes, hint);
  made.element.classList.add("wide");
  const gameMs = () =>
    kind === "length" || made.text()?.startsWith("+") ? gameMsOf(made.input.value) : undefined;
  /** Call this when the clock's pace may have changed. */
  function explain() {
    const ms = gameMs();
    setText(made.hintLine, ms ? `${kind === "moment" ? "In " : ""}${bothLengths(ms)}` : hint);
  }
  made.input.addEventListener("input", explain);
  return { ...made, gameMs, explain };
}

/** @param {string} label */
export const momentField = (label) =>
  timeField("moment", label, { placeholder: "now" }, "dusk, +2h, +real:5m, or 2027-01-02T20:00Z");

/** @param {string} label */
export function checkbox(label) {
  const input = html("input", { type: "checkbox" });
  return {
    element: html("label", { class: "choice" }, input, label),
    prepareReset: resetUnlessEdited(input, () => (input.checked = false)),
    input,
  };
}

/**
 * For a setting that is plain to see, and is likely to be wanted again.
 * @type {<F extends Field>(field: F) => F}
 */
export const kept = (field) => ({ ...field, prepareReset: () => () => {} });

/**
 * It keeps what was chosen.
 * @param {string} label
 */
export function choice(label) {
  const select = html("select");
  return {
    element: labelled(label, select),
    prepareReset: () => () => {},
    select,
    /** @param {string[][]} options Each is a value and its label. */
    offer(options, preferred = "") {
      const wanted = select.value || preferred;
      update(select, options, () =>
        options.map(([value, text]) => html("option", { value }, text)),
      );
      select.selectedIndex = Math.max(
        0,
        options.findIndex(([value]) => value === wanted),
      );
    },
  };
}
