// The join secret of a world that is open only to those who are invited. A new secret replaces the
// stored one only once the server has accepted it, so a link that no longer works costs nothing.
import { byId } from "./dom.js";
import { remember, setting } from "./settings.js";

/**
 * A secret that the server has not judged yet. It is no longer in the address, so the tab keeps it
 * through a reload.
 */
let offered = setting("offered_secret", "sessionStorage");
const keepOffer = (/** @type {string} */ secret) =>
  remember("offered_secret", secret, "sessionStorage");

/** @type {Set<string>} */
const refused = new Set();
let onRefused = () => {};

/** The best secret that is left to try, or "". */
export const joinSecret = () =>
  [offered, setting("join_secret")].find((secret) => secret && !refused.has(secret)) ?? "";

/** Whether the server has refused the secret that the visitor gave last. */
export const isOfferRefused = () => refused.has(offered);

/**
 * Takes the secret of an invitation, of a link to this page, or that is given bare.
 * @param {string} text
 * @returns {boolean} False if the text holds nothing that could be a secret.
 */
function offerInvitation(text) {
  const found = /(?:join_secret=([\w.~-]+))|(?:^|\/)([\w.~-]+)\/?$/.exec(text.trim());
  if (!found) return false;
  offered = found[1] ?? found[2];
  // A relay refuses a new invitation until it is given a copy, so a second try may succeed.
  refused.delete(offered);
  keepOffer(offered);
  // With nothing to lose, it is stored for other tabs at once.
  if (!setting("join_secret")) remember("join_secret", offered);
  return true;
}

/**
 * Offers the secret in the page's address, and removes it, so that sharing the address does not
 * share the invitation.
 * @returns {boolean} Whether there was one.
 */
export function takeInvitationFromAddress() {
  const url = new URL(location.href);
  const given = new URLSearchParams(url.hash.slice(1));
  const secret = given.get("join_secret");
  if (secret === null) return false;
  given.delete("join_secret");
  url.hash = given.toString();
  history.replaceState(null, "", url);
  return offerInvitation(secret);
}

/** @param {string} secret */
export function noteAccepted(secret) {
  if (!secret || secret !== offered) return;
  remember("join_secret", secret);
  offered = "";
  keepOffer("");
}

/** @param {string} secret */
export function noteRefused(secret) {
  // Several calls carry one secret, and only the first refusal is news.
  if (secret !== joinSecret()) return;
  if (secret) refused.add(secret);
  if (secret === offered) keepOffer("");
  onRefused();
}

/** @param {{onOffered: () => void, onRefused: () => void}} listeners */
export function setUpGate(listeners) {
  onRefused = listeners.onRefused;
  const input = /** @type {HTMLInputElement} */ (byId("invitation"));
  byId("gate").addEventListener("submit", (event) => {
    event.preventDefault();
    const isSecret = offerInvitation(input.value);
    byId("gate-error").textContent = isSecret ? "" : "That does not look like an invitation.";
    if (isSecret) listeners.onOffered();
  });
}

export function askForInvitation() {
  byId("page").hidden = true;
  byId("gate").hidden = false;
  byId("gate-error").textContent =
    refused.size > 0
      ? "The server does not accept your invitation. It may have been renewed or revoked."
      : "";
  byId("invitation").focus();
}
