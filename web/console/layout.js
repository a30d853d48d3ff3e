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

/**
 * @param {string[]} headings
 * @param {Child[][]} rows
 * @param {string} [ifEmpty] Stands in for a table with no rows.
 */
export function table(headings, rows, ifEmpty) {
  if (rows.length === 0) return ifEmpty !== undefined && note(ifEmpty);
  const cellsOf = (/** @type {Child[]} */ cells) =>
    cells.map((cell, i) => html("td", { "data-label": headings[i] }, cell));
  return html(
    "table",
    { class: headings.length > 3 && "many" },
    html("thead", {}, html("tr", {}, ...headings.map((text) => html("th", {}, text)))),
    html("tbody", {}, ...rows.map((cells) => html("tr", {}, ...cellsOf(cells)))),
  );
}

/**
 * Steps through a list that the server gives in pages.
 * @param {() => unknown} onTurn
 */
export function pager(onTurn, [back, onward] = ["Previous", "Next"]) {
  const tokens = [""];
  const element = row();
  element.hidden = true;
  /** @param {() => unknown} step */
  const turn = (step) => () => {
    step();
    onTurn();
  };
  return {
    element,
    token: () => tokens[tokens.length - 1],
    /** @param {string} next The token of the page after the one that is shown. */
    offer(next) {
      const depth = tokens.length;
      element.hidden = depth === 1 && !next;
      update(element, [depth, next], () => [
        button(
          back,
          turn(() => tokens.splice(depth - 1)),
          { disabled: depth === 1, "data-key": back },
        ),
        button(
          onward,
          turn(() => (tokens[depth] = next)),
          { disabled: !next, "data-key": onward },
        ),
      ]);
    },
  };
}

/** @param {string} utcMs */
export const realTime = (utcMs) =>
  new Date(Number(utcMs)).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });
