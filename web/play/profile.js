// What the browser keeps for a player: their token, whom they have muted, and their settings.
import { remember, setting } from "../lib/settings.js";

/** A token from another device. It replaces the stored one only once the server has accepted it. */
let pasted = "";
let inUse = { key: "", token: "" };

/** @param {string} token Empty for none. */
export function offerToken(token) {
  pasted = token.trim();
}

/** Stores the token with which the player has joined. False if the browser will not keep it. */
export function keepToken() {
  pasted = "";
  return remember(inUse.key, inUse.token);
}

export const tokenInUse = () => inUse.token;

function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(32));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @type {Pick<import("./game.js").Page, "token" | `${"read" | "write"}${"Muted" | "Choices"}`>} */
export const profile = {
  token(player) {
    const key = `token:${player}`;
    if (!pasted && !setting(key)) remember(key, newToken());
    inUse = { key, token: pasted || setting(key) };
    return inUse.token;
  },
  readMuted: (player) => setting(`muted:${player}`),
  writeMuted: (player, lines) => remember(`muted:${player}`, lines),
  readChoices: () => setting("choices"),
  writeChoices: (choices) => remember("choices", choices),
};
