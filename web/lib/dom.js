// Builds elements. Strings become text nodes, so nothing that a user typed is parsed as HTML.

/** @typedef {Node | string | false | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/**
 * Replaces an element's children, leaving out those that are empty.
 * @template {Element} E
 * @param {E} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => child || []));
  return parent;
}

/** @type {(element: Element, attributes: Attributes) => void} */
function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === false) continue;
    element.setAttribute(name, value === true ? "" : String(value));
  }
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function html(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  setAttributes(element, attributes);
  return fill(element, ...children);
}

/** @type {(tag: string, attributes: Attributes, ...children: Child[]) => SVGElement} */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(element, attributes);
  return fill(element, ...children);
}

/** @type {(label: Child, onClick: () => unknown, attributes?: Attributes) => HTMLButtonElement} */
export function button(label, onClick, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", onClick);
  return element;
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no element "${id}".`);
  return element;
}

/**
 * Leaves the same text alone, which keeps a selection and does not wake a screen reader.
 * @type {(element: Element, text: string) => void}
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * Rebuilds an element only if its data has changed, and keeps the keyboard's place in it. A control
 * is recognised again by its `data-key`.
 * @type {(parent: Element, data: unknown, build: () => Child[]) => void}
 */
export function update(parent, data, build) {
  const signature = JSON.stringify(data);
  if (shown.get(parent) === signature) return;
  shown.set(parent, signature);
  const focused = parent.querySelector(":focus")?.getAttribute("data-key");
  fill(parent, ...build());
  const again = focused && parent.querySelector(`[data-key="${CSS.escape(focused)}"]`);
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
}

/**
 * A list of labelled values.
 * @param {([label: string, value: Child, note?: Child] | false)[]} rows
 */
export function facts(rows) {
  const items = rows.map(
    (row) =>
      row &&
      html(
        "div",
        {},
        html("dt", {}, row[0]),
        html("dd", {}, row[1], row[2] && html("small", {}, row[2])),
      ),
  );
  return html("dl", { class: "facts" }, ...items);
}
