// Keeps right-to-left text from trading places with what stands beside it, and lets a text that
// mixes the two directions keep its own.
import { html } from "../lib/dom.js";

/** The blocks of Unicode that are set aside for right-to-left scripts. */
const RTL =
  "[\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc\\u{10800}-\\u{10fff}\\u{1e800}-\\u{1efff}]";
const HAS_RTL = new RegExp(RTL, "u");
const RTL_WORDS = new RegExp(`${RTL}(?:[ \\u200c\\u200d]*${RTL})*`, "gu");

/**
 * A user's text that stands alone. Copying it brings no hidden characters along.
 * @param {string} text
 */
export const typed = (text) => text && html("bdi", {}, text);

/**
 * A user's text that goes into a sentence.
 * @param {string} text
 */
export const isolated = (text) => (HAS_RTL.test(text) ? `\u2068${text}\u2069` : text);

/** @param {string[]} names */
export const nameList = (names) => names.map(isolated).join(", ");

/**
 * One of the server's sentences, in which nothing marks where a name begins and ends.
 * @param {string} sentence
 */
export const withNamesIsolated = (sentence) => sentence.replace(RTL_WORDS, isolated);
