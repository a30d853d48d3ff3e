// The message in the corner that tells how an action ended.
import { byId } from "../lib/dom.js";

const TOAST_MS = 8000;

const element = byId("toast");
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

export function dismiss() {
  byId("toast-text").textContent = "";
  byId("toast-dismiss").hidden = true;
}

function dismissLater() {
  clearTimeout(timer);
  if (element.classList.contains("failed")) return;
  // If it went from under the pointer, a click that was meant for it would press something else.
  timer = setTimeout(() => (element.matches(":hover") ? dismissLater() : dismiss()), TOAST_MS);
}

/**
 * @param {string} text
 * @param {boolean} failed A failure stays until it is dismissed or replaced.
 */
export function toast(text, failed = false) {
  byId("toast-text").textContent = text;
  byId("toast-dismiss").hidden = false;
  element.classList.toggle("failed", failed);
  dismissLater();
}

byId("toast-dismiss").addEventListener("click", dismiss);
