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

/** @typedef {(event: MouseEvent) => unknown} OnClick */

/** @type {WeakMap<Node, OnClick>} Kept apart from the buttons, so that `update` can hand one on. */
const clickHandlers = new WeakMap();

/** @type {(label: Child, onClick: OnClick, attributes?: Attributes) => HTMLButtonElement} */
export function button(label, onClick, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, label);
  clickHandlers.set(element, onClick);
  element.addEventListener("click", (event) => clickHandlers.get(element)?.(event));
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

/**
 * One node can stand in for another that has the same identity.
 * @param {Node} node
 */
function identityOf(node) {
  const key = node instanceof Element ? node.getAttribute("data-key") : null;
  return JSON.stringify([node.nodeName, key, clickHandlers.has(node)]);
}

/** @type {(live: Element, fresh: Element) => void} */
function patchAttributes(live, fresh) {
  for (const name of new Set([...live.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    // A button that is busy says so itself, and the data knows nothing of it.
    if (name === "aria-disabled" || value === live.getAttribute(name)) continue;
    if (value === null) live.removeAttribute(name);
    else if (name !== "style") live.setAttribute(name, value);
    // The content security policy forbids setting a style as an attribute.
    else /** @type {HTMLElement} */ (live).style.cssText = value;
  }
}

/** @type {(live: Node, fresh: Node) => Node} */
function patch(live, fresh) {
  if (live instanceof Element && fresh instanceof Element) {
    patchAttributes(live, fresh);
    patchChildren(live, [...fresh.childNodes]);
    const onClick = clickHandlers.get(fresh);
    if (onClick) clickHandlers.set(live, onClick);
  } else if (live.nodeValue !== fresh.nodeValue) live.nodeValue = fresh.nodeValue;
  return live;
}

/** @type {(parent: Element, fresh: Node[]) => void} */
function patchChildren(parent, fresh) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    const identity = identityOf(node);
    if (!spare.get(identity)?.push(node)) spare.set(identity, [node]);
  }
  const wanted = fresh.map((node) => {
    const live = spare.get(identityOf(node))?.shift();
    return live ? patch(live, node) : node;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * Brings an element's children up to date, if its data has changed. Only what differs is touched,
 * so a press, a selection and the keyboard's place all survive. Among siblings, an element is
 * recognised again by its `data-key`, or else by its order.
 *
 * What `build` returns is a pattern, and may never reach the page. So it must be new each time, and
 * may hold no canvas, and no listener but that of a `button`.
 * @type {(parent: Element, data: unknown, build: () => Child[]) => void}
 */
export function update(parent, data, build) {
  const signature = JSON.stringify(data);
  if (shown.get(parent) === signature) return;
  shown.set(parent, signature);
  const focused = parent.querySelector(":focus")?.getAttribute("data-key");
  patchChildren(parent, [...fill(html("div"), ...build()).childNodes]);
  // An element that has had to move has lost the focus.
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
        { "data-key": row[0] },
        html("dt", {}, row[0]),
        html("dd", {}, row[1], row[2] && html("small", {}, row[2])),
      ),
  );
  return html("dl", { class: "facts" }, ...items);
}
