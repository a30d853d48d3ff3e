// The join secret of a world that is open only to those who are invited.
import { byId } from "../lib/dom.js";
import { remember, setting } from "./settings.js";

export const joinSecret = () => setting("join_secret");

/**
 * Keeps the secret of an invitation, of a link to this page, or that is given bare.
 * @param {string} text
 * @returns {boolean} False if the text holds nothing that could be a secret.
 */
export function acceptInvitation(text) {
  const secret = /(?:join_secret=([\w.~-]+))|(?:^|\/)([\w.~-]+)\/?$/.exec(text.trim());
  if (secret) remember("join_secret", secret[1] ?? secret[2]);
  return secret !== null;
}

/** @param {() => void} onAccepted */
export function setUpGate(onAccepted) {
  const input = /** @type {HTMLInputElement} */ (byId("invitation"));
  byId("gate").addEventListener("submit", (event) => {
    event.preventDefault();
    const isAccepted = acceptInvitation(input.value);
    byId("gate-error").textContent = isAccepted ? "" : "That does not look like an invitation.";
    if (isAccepted) onAccepted();
  });
}

export function askForInvitation() {
  byId("page").hidden = true;
  byId("gate").hidden = false;
  byId("gate-error").textContent = joinSecret()
    ? "The server does not accept that invitation. It may have been revoked."
    : "";
  byId("invitation").focus();
}
