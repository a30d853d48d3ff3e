// The console: signing in, the choice of page, and keeping that page up to date.
import { ApiError, hasCode, ignoreRefusal } from "../lib/api.js";
import { dateOf } from "../lib/calendar.js";
import { GameClock } from "../lib/clock.js";
import { byId, fill, html, setText } from "../lib/dom.js";
import { hourOf } from "../lib/format.js";
import { Refresher } from "../lib/refresher.js";
import { loadWorld } from "../lib/world.js";
import { actionEvents } from "./actions.js";
import { auditView } from "./audit.js";
import { backupsView, unfinishedBackup } from "./backups.js";
import { isolated } from "./bidi.js";
import { clockView, paceInBrief } from "./clock-view.js";
import { invitationsView } from "./invitations.js";
import { known, learn } from "./known.js";
import { overview } from "./overview.js";
import { playersView } from "./players.js";
import { rulesView } from "./rules.js";
import { ask, askWorld, author, isSignedIn, sessionEvents, signIn, signOut } from "./session.js";
import { settlementsView } from "./settlements.js";
import { weatherView } from "./weather-view.js";
import { webhooksView } from "./webhooks.js";

const POLL_MS = 2000;
const TICK_MS = 100;
/** Where the reason for a sign-out waits while the page loads again. */
const FAREWELL_KEY = "almanac:farewell";

const clock = new GameClock();
const refresher = new Refresher(refresh, POLL_MS);
const refreshSoon = () => refresher.soon();

const PAGES = [
  { id: "overview", title: "Overview", view: overview() },
  { id: "clock", title: "Clock", view: clockView() },
  { id: "weather", title: "Weather", view: weatherView(clock, refreshSoon) },
  { id: "players", title: "Players", view: playersView(refreshSoon) },
  { id: "invitations", title: "Invitations", view: invitationsView() },
  { id: "settlements", title: "Settlements", view: settlementsView(refreshSoon) },
  { id: "webhooks", title: "Webhooks", view: webhooksView() },
  { id: "rules", title: "Rules", view: rulesView() },
  { id: "backups", title: "Backups", view: backupsView() },
  { id: "audit", title: "Audit log", view: auditView(refreshSoon) },
].map((page) => ({ ...page, link: html("a", { href: `#${page.id}` }, page.title) }));

let page = PAGES[0];

/** @param {Api.GetStatusResponse} status */
function showStatus(status) {
  const { name, paused, waiting_for, store_error } = status;
  document.title = `${page.title} · ${isolated(name)} · Almanac console`;
  setText(byId("world-name"), name);
  setText(byId("author"), author() || "admin");
  setText(byId("pace"), paceInBrief(status));
  byId("pace").classList.toggle("good", !paused && !waiting_for);
  setText(byId("notice"), store_error && `The world cannot be saved: ${store_error}`);
  byId("gate").hidden = true;
  byId("page").hidden = false;
}

async function refresh() {
  try {
    const status = await ask("GetStatus", {});
    clock.set(status.time, status.game_ms_per_second, status.epoch);
    const last = known?.world;
    const world = last?.revision === status.revision ? last : await loadWorld(askWorld);
    const context = { status, world };
    learn(context);
    showStatus(status);
    await page.view.refresh(context);
  } catch (error) {
    if (error instanceof ApiError && isSignedIn()) {
      if (error.code === "unreachable") clock.freeze();
      setText(byId("notice"), `${error.message} What you see may be out of date. Reconnecting…`);
    }
    throw error;
  }
}

/** @param {string} why */
function showGate(why) {
  byId("gate").hidden = false;
  setText(byId("gate-error"), why);
}

/**
 * Loading the page again leaves nothing of the session on it, such as an invitation.
 * @param {string} why
 */
function leave(why) {
  sessionStorage.setItem(FAREWELL_KEY, `${why} ${unfinishedBackup()}`.trim());
  location.reload();
}

/** @param {string} code */
async function useLink(code) {
  history.replaceState(null, "", location.pathname + location.search);
  try {
    // Anything else could not be sent in a header.
    if (!/^[!-~]+$/.test(code)) throw new ApiError({ code: "unauthenticated" });
    await signIn(code);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const isSpent = hasCode(error, "unauthenticated") || hasCode(error, "permission_denied");
    if (!isSignedIn())
      showGate(isSpent ? "That link has been used, or has expired." : error.message);
  }
}

async function followAddress() {
  const code = new URLSearchParams(location.hash.slice(1)).get("code");
  if (code !== null) await useLink(code);
  else if (!isSignedIn()) showGate(sessionStorage.getItem(FAREWELL_KEY) ?? "");
  sessionStorage.removeItem(FAREWELL_KEY);
  page = PAGES.find(({ id }) => location.hash === `#${id}`) ?? PAGES[0];
  for (const each of PAGES) each.link.ariaCurrent = each === page ? "page" : null;
  setText(byId("title"), page.title);
  fill(byId("view"), page.view.element);
  byId("title").focus();
  // What is already known fills the page at once, so that its forms never lack the world.
  if (known) page.view.refresh(known).catch(ignoreRefusal);
  refreshSoon();
}

function tick() {
  if (!isSignedIn()) return;
  refresher.tick();
  const nowMs = clock.now();
  if (known) setText(byId("now"), `${dateOf(known.world.calendar, nowMs).text}, ${hourOf(nowMs)}`);
}

fill(byId("nav"), ...PAGES.map(({ link }) => link));
byId("sign-out").addEventListener("click", async () => {
  await signOut().catch(ignoreRefusal);
  leave("");
});
sessionEvents.addEventListener("end", () => {
  leave(
    "Your session has ended. A session lasts 12 hours, or until the server stops or its token is revoked.",
  );
});
actionEvents.addEventListener("done", refreshSoon);
addEventListener("hashchange", followAddress);
await followAddress();
setInterval(tick, TICK_MS);
