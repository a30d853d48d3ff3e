import { html } from "../lib/dom.js";

/** The browser needs the address only until it has begun to save the file. */
const KEEP_MS = 60_000;

/** @type {(name: string, file: Blob) => void} */
export function download(name, file) {
  const href = URL.createObjectURL(file);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}
