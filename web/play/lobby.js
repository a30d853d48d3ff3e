// What the page shows until the player is in the game: the download, the invitation and the name.
import { ApiError, call, hasCode } from "../lib/api.js";
import { byId, setText } from "../lib/dom.js";
import {
  askForInvitation,
  joinSecret,
  noteAccepted,
  noteRefused,
  setUpGate,
  takeInvitationFromAddress,
} from "../lib/invitation.js";
import { remember, setting } from "../lib/settings.js";
import { offerToken } from "./profile.js";

const RETRY_MS = 2000;

export const field = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} text */
const sentence = (text) => text.replace(/^./, (first) => first.toUpperCase()).replace(/\.?$/, ".");

/** @type {(name: string, beside: string) => void} Set once the game has loaded. */
let join;
let isAdmitted = false;
let wantsToPlay = false;
let hasFailed = false;

function joinIfReady() {
  field("play").disabled = wantsToPlay;
  if (!wantsToPlay || !isAdmitted || !join) return;
  wantsToPlay = false;
  offerToken(field("token").value);
  showStatus("Joining…");
  join(field("name").value.trim(), field("beside").value.trim());
}

/** @param {string} text */
export const showStatus = (text) => setText(byId("status"), text);

/** @param {number} share */
export function showProgress(share) {
  /** @type {HTMLProgressElement} */ (byId("progress")).value = share;
  showStatus(`Loading the game… ${Math.floor(100 * share)}%`);
}

/** @param {string} why For what a reload might cure, and nothing on this page can. */
export function showFailure(why) {
  hasFailed = true;
  setText(byId("failure-text"), why);
  byId("lobby").hidden = byId("failure").hidden = false;
  byId("page").hidden = byId("gate").hidden = true;
}

/** @param {typeof join} joinGame */
export function noteLoaded(joinGame) {
  join = joinGame;
  byId("progress").hidden = true;
  showStatus("");
  joinIfReady();
}

/** @param {string} name */
export function noteJoined(name) {
  remember("player", name);
  field("name").value = name;
  field("token").value = "";
  setText(byId("error"), "");
  byId("lobby").hidden = true;
}

/**
 * Asks for a name again.
 * @param {string} [reason] The server's, if it has refused the player or removed them.
 * @param {string} [why]
 */
export function reopen(reason = "", why = "") {
  byId("lobby").hidden = false;
  field("play").disabled = false;
  showStatus("");
  if (reason === "unauthenticated") {
    wantsToPlay = true;
    return noteRefused(joinSecret());
  }
  setText(byId("error"), why && sentence(why));
  if (reason === "name_taken") /** @type {HTMLDetailsElement} */ (byId("more")).open = true;
  field("name").select();
}

async function enter() {
  const token = joinSecret();
  isAdmitted = false;
  try {
    /** @type {Api.GetWorldResponse} */
    const world = await call("WorldService/GetWorld", {}, { token });
    noteAccepted(token);
    if (hasFailed) return;
    document.title = world.name;
    setText(byId("world-name"), world.name);
    setText(byId("error"), "");
    byId("gate").hidden = true;
    byId("page").hidden = false;
    isAdmitted = true;
    joinIfReady();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (hasCode(error, "unauthenticated")) return noteRefused(token);
    setText(byId("error"), `${sentence(error.message)} Trying again…`);
    setTimeout(enter, RETRY_MS);
  }
}

export function openLobby() {
  takeInvitationFromAddress();
  const given = new URLSearchParams(location.hash.slice(1));
  const known = setting("player");
  field("name").value = given.get("name") ?? known;
  field("beside").value = given.get("beside") ?? "";
  field("name").focus();
  wantsToPlay = known !== "" && field("name").value === known;
  byId("page").addEventListener("submit", (event) => {
    event.preventDefault();
    wantsToPlay = true;
    joinIfReady();
  });
  setUpGate({
    onOffered: enter,
    onRefused: () => (joinSecret() ? enter() : hasFailed || askForInvitation()),
  });
  // A link that is pasted over this page's own changes only the fragment.
  addEventListener("hashchange", () => {
    takeInvitationFromAddress();
    location.reload();
  });
  enter();
}
