// The pieces of which the console's pages are made.
import { button, html, update } from "../lib/dom.js";

/** @typedef {import("../lib/dom.js").Child} Child */

/**
 * @typedef {object} Context What is known of the server.
 * @property {Api.GetStatusResponse} status
 * @property {import("../lib/world.js").World} world
 */

/**
 * @typedef {object} View One page of the console.
 * @property {HTMLElement} element
 * @property {(context: Context) => Promise<void>} refresh Called often while the page is shown.
 */

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
export const card = (title, ...children) =>
  html("section", { class: "card", "aria-label": title }, html("h2", {}, title), ...children);

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
export function wideCard(title, ...children) {
  const element = card(title, ...children);
  element.classList.add("wide");
  return element;
}

/** @param {...Child} children */
export const stack = (...children) => html("div", { class: "stack" }, ...children);

/** @param {...Child} children */
export const row = (...children) => html("div", { class: "row" }, ...children);

/** @param {...Child} children */
export const note = (...children) => html("p", { class: "faint" }, ...children);

/** @param {string} text */
export const warning = (text) => html("p", { class: "warning" }, text);

/** @type {(text: string, tone?: "good" | "bad") => HTMLElement} */
export const badge = (text, tone) => html("span", { class: `badge ${tone ?? ""}` }, text);

/** @type {(text: Child, detail: Child) => HTMLElement} */
export const withDetail = (text, detail) =>
  html("div", {}, text, detail && html("small", {}, detail));

/** @typedef {{key: string, cells: Child[]}} KeyedRow */

/**
 * A row that stays the same element, with its selection and focus, while others come and go.
 * @type {(key: string, cells: Child[]) => KeyedRow}
 */
export const keyed = (key, cells) => ({ key, cells });

/**
 * @param {string[]} headings
 * @param {(Child[] | KeyedRow)[]} rows
 * @param {string} [ifEmpty] Stands in for a table with no rows.
 */
export function table(headings, rows, ifEmpty) {
  if (rows.length === 0) return ifEmpty !== undefined && note(ifEmpty);
  /** @param {Child[] | KeyedRow} each */
  function rowOf(each) {
    const { key, cells } = Array.isArray(each) ? { key: undefined, cells: each } : each;
    const data = cells.map((cell, i) => html("td", { "data-label": headings[i] }, cell));
    return html("tr", { "data-key": key }, ...data);
  }
  return html(
    "table",
    { class: headings.length > 3 && "many", "data-key": headings[0] },
    html("thead", {}, html("tr", {}, ...headings.map((text) => html("th", {}, text)))),
    html("tbody", {}, ...rows.map(rowOf)),
  );
}

/**
 * @template Item
 * @typedef {[items: Item[], nextToken: string]} Page
 */

/**
 * A page of a list that is already here.
 * @type {<Item>(items: Item[], token: string, size: number) => Page<Item>}
 */
export function pageOf(items, token, size) {
  const end = Number(token) + size;
  return [items.slice(Number(token), end), end < items.length ? String(end) : ""];
}

/**
 * Steps through a list that comes in pages.
 * @param {() => unknown} onTurn
 */
export function pager(onTurn, [back, onward] = ["Previous", "Next"]) {
  /** The token of each page up to the one that is wanted. */
  let tokens = [""];
  const element = row();
  element.hidden = true;

  /** @param {string[]} wanted */
  function turnTo(wanted) {
    tokens = wanted;
    onTurn();
  }

  /** @type {<Item>(getPage: (token: string) => Promise<Page<Item>>) => Promise<Item[]>} */
  async function load(getPage) {
    const shown = tokens;
    const [items, next] = await getPage(shown[shown.length - 1]);
    // The operator has turned the page meanwhile, and the next call will fetch that one.
    if (shown !== tokens) return items;
    if (items.length === 0 && shown.length > 1) {
      tokens = shown.slice(0, -1);
      return load(getPage);
    }
    element.hidden = shown.length === 1 && !next;
    update(element, [shown, next], () => [
      button(back, () => turnTo(shown.slice(0, -1)), { disabled: shown.length === 1 }),
      button(onward, () => turnTo([...shown, next]), { disabled: !next }),
    ]);
    return items;
  }

  return { element, load, rewind: () => turnTo([""]) };
}
