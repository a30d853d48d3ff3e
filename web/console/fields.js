// Labelled inputs. One that is left empty reads as undefined, so the server applies its default.
import { html, update } from "../lib/dom.js";

/** @typedef {import("../lib/dom.js").Attributes} Attributes */

let count = 0;

/** @type {(label: string, control: HTMLElement, hint?: string) => HTMLElement} */
function labelled(label, control, hint) {
  const id = (control.id = `field-${++count}`);
  if (hint) control.setAttribute("aria-describedby", `${id}-hint`);
  return html(
    "div",
    { class: "field" },
    html("label", { for: id }, label),
    control,
    hint && html("small", { id: `${id}-hint` }, hint),
  );
}

/**
 * @param {string} label
 * @param {Attributes} attributes
 * @param {string} [hint]
 */
export function field(label, attributes = {}, hint) {
  const input = html("input", { autocomplete: "off", autocapitalize: "off", ...attributes });
  const text = () => input.value.trim() || undefined;
  return {
    element: labelled(label, input, hint),
    input,
    text,
    number: () => (text() === undefined ? undefined : input.valueAsNumber),
    /** As a Moment or a Duration, which the server reads. */
    time: () => (text() === undefined ? undefined : { text: text() }),
  };
}

/** @type {(label: string, attributes?: Attributes, hint?: string) => ReturnType<typeof field>} */
export const numberField = (label, attributes, hint) =>
  field(label, { type: "number", step: "any", ...attributes }, hint);

/** @param {string} label */
export function checkbox(label) {
  const input = html("input", { type: "checkbox" });
  return { element: html("label", { class: "choice" }, input, label), input };
}

/** @param {string} label */
export function choice(label) {
  const select = html("select");
  return {
    element: labelled(label, select),
    select,
    /** @param {string[][]} options Each is a value and its label. */
    offer(options, preferred = "") {
      const wanted = select.value || preferred;
      update(select, options, () =>
        options.map(([value, text]) => html("option", { value, selected: value === wanted }, text)),
      );
    },
  };
}
